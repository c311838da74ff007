"""The manual names only what exists."""
import re
import runpy

import pytest

from conftest import SOURCE, run

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]

SHEET_VARIABLES = """int argc, char **argv, tl_app *app, tl_canvas *canvas, int game, float dt,
    bool (*start)(tl_app *, void *), void (*update)(tl_app *, void *, float),
    void (*draw)(tl_canvas *, void *), void (*stop)(tl_app *, void *), float seconds, float angle,
    tl_vec2 at, tl_rect rect, tl_color color, tl_image *image, tl_font *font, tl_sheet *sheet,
    tl_animation animation, tl_timer timer, tl_tween tween, tl_map *map, int layer,
    tl_camera camera, tl_shape shape, tl_space *space, tl_body body, tl_slide slide,
    const tl_contact *contacts, tl_path_grid *grid, tl_cell cell, tl_cell *cells, tl_flow *flow,
    tl_ui *ui, tl_sound *sound, tl_ui_layout rows, tl_emitter *emitter, int level"""

# What each page's samples take for granted, beside `app`, `canvas` and `dt`.
SURROUNDINGS = {
    "3d": "",
    "camera": "struct { tl_camera camera; tl_vec2 at; tl_image *hills; tl_scene *scene; } *game;",
    "collision": """struct game { tl_map *map; tl_space *space; tl_body hero, lift; tl_slide slide;
        float lift_speed; }; enum { HERO, COIN }; tl_space *space; tl_image *picture;
        tl_shape ball, bat, hero_shape; tl_vec2 at, bat_at, blast_at, hero_at;""",
    "drawing": """tl_image *image; tl_vec2 at, corner, player, torch; tl_rect button; float heading;
        tl_wall *walls; int wall_count;
        void draw_level(tl_canvas *), draw_flames(tl_canvas *), draw_minimap(tl_canvas *);""",
    "games": """struct { tl_vec2 was_at, at; int page; tl_image *photo; tl_loader *loader; } *game;
        enum { TITLE }; tl_image *ship; tl_ui *ui;""",
    "images": "struct { tl_loader *loader; tl_image *cave; tl_font *font; int state; } *game; void *frame;",
    "input": "void *game, shoot(void *, int), erase(void *); int player;",
    "light-maps": "",
    "live-data": "struct sign { char text[99]; }; const tl_live_event *live; int pipe_fd; double age;",
    "maps": "void *game, add_ghost(void *, tl_vec2); tl_image *hero; tl_vec2 feet; double seconds;",
    "models": "tl_model *knight, *sword, *level; tl_pass *pass; tl_mat4 place; tl_pose pose;",
    "netplay": "struct world { int x[8]; } world; bool hosting;",
    "particles": "struct { tl_emitter *fire; tl_vec2 torch; } *game; tl_vec2 where;",
    "paths": """struct road { int from, to; float length; } *roads; enum { ROAD_COUNT, TOWN_COUNT };
        struct { tl_cell cell; tl_vec2 at; } *ghost; tl_cell from, to, player, *goals;
        int goal_count; tl_map *map;""",
    "picking": """struct { tl_camera camera; tl_scene *scene; tl_id chosen; tl_image *lamp; tl_vec2 at;
        bool lit; } *game; tl_vec2 pointer;""",
    "saves": """struct { int best, score; struct progress { int level; } progress; tl_map *map;
        const char *notice; } *game;""",
    "sound": "tl_sound *sound; tl_vec3 eye;",
    "sprites": """struct { tl_sheet *sheet; tl_animation animation; tl_scene *scene; tl_image *lamp;
        tl_vec2 at, spark; tl_id hero, foe; tl_timer spawn; tl_tween door; int footsteps, foes;
        bool moving, faces_left; } *game;""",
    "text": "const char *speech;",
    "video": "struct { tl_video *film; } *g;",
    "widgets": "tl_rect rect; int selected, count; const char **names; tl_image **icons; void play(int);",
    "workbench": """struct { tl_map *map; tl_space *space; tl_flow *to_market; } *game;
        tl_canvas *world; void start_level(void *);""",
}
INCLUDES = ["math.h", "stdio.h", "string.h",
            *(f"tearless/{name}.h" for name in ("audio", "level", "rollback", "tearless", "video"))]


def test_the_cheat_sheet_compiles(tmp_path):
    code = (SOURCE / "docs/cheat-sheet.md").read_text().split("```c")[1].split("```")[0]
    (tmp_path / "sheet.c").write_text("#include <tearless/audio.h>\n#include <tearless/tearless.h>\n"
                                      f"int f({SHEET_VARIABLES}) {{{code}}}")
    run("cc", "-fsyntax-only", "-Werror", "-I", SOURCE / "engine/include", "sheet.c")


@pytest.mark.parametrize("page", [page for page in PAGES[1:] if "```c\n" in page.read_text()
                                  and page.stem not in ("cheat-sheet", "demos")],
                         ids=lambda page: page.stem)
def test_a_pages_samples_compile(page, tmp_path):
    """Loose statements go in one function, each sample in a scope within that of the one before."""
    samples = re.findall(r"```c\n(.*?)```", page.read_text().replace("\n...\n", "\n"), re.DOTALL)
    functions = [sample for sample in samples if "\n{\n" in sample]
    loose = [sample for sample in samples if sample not in functions]
    (tmp_path / "page.c").write_text("\n".join([
        *(f"#include <{name}>" for name in INCLUDES), SURROUNDINGS[page.stem], *functions,
        "bool f(tl_app *app, tl_canvas *canvas, float dt) {", *("{\n" + sample for sample in loose),
        "}" * len(loose), "return true; }"]))
    run("cc", "-fsyntax-only", "-Wall", "-Wno-unused", "-Werror", "-I", SOURCE / "engine/include", "page.c")


def test_every_file_that_the_manual_names_is_in_the_tree():
    named = {path for page in PAGES for path in re.findall(
        r"`((?:engine|drm|input|demos|\.ci|tests/[\w-]+)/[\w./-]*)`", page.read_text())}
    assert named and [path for path in named if not (SOURCE / path).exists()] == []


def test_the_table_of_folders_has_the_layers_that_lint_holds_them_to():
    rows = re.findall(r"^\| `(?:engine/)?(\w+)/` \|.*\|(.*)\|$",
                      (SOURCE / "docs/architecture.md").read_text().partition("\n## ")[0], re.M)
    layers = runpy.run_path(SOURCE / "tests/lint/layers.py")["STANDS_ON"]
    assert {folder: re.findall(r"\w+", below) for folder, below in rows} == layers


def test_every_name_in_the_manual_is_in_a_header():
    def names(text):
        return set(re.findall(r"\b(?:tl|TL)_\w*[A-Za-z0-9]\b(?![_.]{2})", re.sub(r"\btl_(draw_)?x(_\w+)?\b", "", text)))
    known = names("".join(path.read_text() for path in SOURCE.glob("engine/include/tearless/*.h")))
    assert {page.name: unknown for page in PAGES if (unknown := names(page.read_text()) - known)} == {}


def test_every_link_leads_somewhere_and_every_page_is_linked():
    reached = set()
    for page in PAGES:
        for target, heading in re.findall(r"\]\((?!\w+:)([^)#\s]*)(?:#([\w-]+))?\)", page.read_text()):
            path = (page.parent / target).resolve() if target else page
            assert path.exists(), f"{page.name} links to {target}"
            reached.add(path)
            if heading:
                headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
                assert heading in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], \
                    f"{page.name} links to {target}#{heading}"
    assert set(PAGES[1:]) - reached == set()


def test_every_test_that_a_field_case_cites_exists():
    tests = "".join(path.read_text() for kind in ("c", "py") for path in SOURCE.glob(f"tests/**/*.{kind}"))
    rows = [line.split("|") for line in (SOURCE / "docs/field-cases.md").read_text().splitlines()]
    cited = {row[1]: re.findall(r"`(\w+)`", row[4]) for row in rows if row[1:] and re.search(r"\d", row[1])}
    assert all(cited.values())
    assert [name for names in cited.values() for name in names if f"{name}(" not in tests] == []
