"""The manual names only what exists."""
import re

from conftest import SOURCE, run

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]

SHEET_VARIABLES = """int argc, char **argv, tl_app *app, tl_canvas *canvas, int game, float dt,
    bool (*start)(tl_app *, void *), void (*update)(tl_app *, void *, float),
    void (*draw)(tl_canvas *, void *), void (*stop)(tl_app *, void *), float seconds, float angle,
    tl_vec2 at, tl_rect rect, tl_color color, tl_image *image, tl_font *font, tl_sheet *sheet,
    tl_animation animation, tl_timer timer, tl_tween tween, tl_map *map, int layer,
    tl_camera camera, tl_shape shape, tl_space *space, tl_body body, tl_slide slide,
    const tl_contact *contacts, tl_path_grid *grid, tl_cell cell, tl_cell *cells, tl_flow *flow,
    tl_ui *ui, tl_sound *sound, tl_ui_layout rows"""


def test_the_cheat_sheet_compiles(tmp_path):
    code = (SOURCE / "docs/cheat-sheet.md").read_text().split("```c")[1].split("```")[0]
    (tmp_path / "sheet.c").write_text("#include <tearless/audio.h>\n#include <tearless/tearless.h>\n"
                                      f"int f({SHEET_VARIABLES}) {{{code}}}")
    run("cc", "-fsyntax-only", "-Werror", "-I", SOURCE / "engine/include", "sheet.c")


def test_every_name_in_the_manual_is_in_a_header():
    def names(text):
        return set(re.findall(r"\b(?:tl|TL)_\w*[A-Za-z0-9]\b(?![_.]{2})", re.sub(r"tl_(draw_)?x\w*", "", text)))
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
