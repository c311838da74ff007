import os
import re
import shutil
from pathlib import Path

import pytest
from conftest import DEMOS, SOURCE, run


def compiler_flags(prefix, name="tearless"):
    package = next(prefix.rglob(f"{name}.pc"))
    flags = run("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs", name,
                env=os.environ | {"PKG_CONFIG_PATH": str(package.parent)})
    return [*flags.stdout.split(), f"-Wl,-rpath,{package.parents[1]}"]


@pytest.mark.parametrize("name", DEMOS)
def test_an_installed_demo_finds_its_library_and_assets(prefix, name):
    run(prefix / "bin" / f"tearless-{name}", "--frames", 3, "--screenshot", "shot.png")
    assert os.path.getsize("shot.png") > 0


def test_the_readmes_example_is_hello_and_builds_against_the_install(prefix):
    example = re.search(r"```c\n(.*?)```", (SOURCE / "README.md").read_text(), re.DOTALL)[1]
    assert example == (SOURCE / "demos/hello/hello.c").read_text()
    Path("game.c").write_text(example)
    run("cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", "game.c", "-o", "game",
        *compiler_flags(prefix, "tearless-audio"))
    assert "ship.png: no such asset" in run("./game", "--frames", 1, status=1).stderr
    shutil.copytree(SOURCE / "demos/hello/assets", ".", dirs_exist_ok=True)
    run("./game", "--frames", 1)


def every_header(prefix):
    return "".join(f"#include <tearless/{path.name}>\n" for path in prefix.glob("include/tearless/*.h"))


def test_the_library_exports_just_what_the_headers_declare(prefix):
    has_3d = any(prefix.rglob("libtearless-3d.so"))
    headers = "".join(text for path in prefix.glob("include/tearless/*.h")
                      if "Part of libtearless-3d" not in (text := path.read_text()) or has_3d)
    declared = set(re.findall(r"^TL_API [^(;]*?(\w+)\(", headers, re.MULTILINE))
    symbols = run("nm", "-D", "--defined-only", *prefix.rglob("libtearless*.so")).stdout
    assert set(re.findall(r" [TDBR] (?!tearless_private_)(\w+)", symbols)) == declared


def test_no_options_struct_ends_in_padding_where_a_later_field_could_hide(prefix):
    Path("all.c").write_text(every_header(prefix))
    warnings = run("cc", "-Wpadded", "-fsyntax-only", f"-I{prefix}/include", "all.c").stderr
    headers = "".join(path.read_text() for path in prefix.glob("include/tearless/*.h"))
    sized = set(re.findall(r"(tl_\w+) \*(\w+),\s+size_t \2_size", headers))
    padded = re.findall(r"padding struct size.*\n.*\} (\w+);", warnings)
    assert len(sized) > 10 and [name for name, _ in sized if name in padded] == []


def test_the_headers_compile_as_cpp(prefix):
    Path("game.cpp").write_text(every_header(prefix) + "int main() { return *tl_version() == 0; }\n")
    run("c++", "-Wall", "-Wpedantic", "-Werror", "game.cpp", "-o", "game", *compiler_flags(prefix))
    run("./game")


def test_a_silent_game_loads_no_sound_library(prefix):
    Path("game.c").write_text("#include <tearless/tearless.h>\nint main(void) { return !tl_version(); }")
    run("cc", "game.c", "-o", "game", "-Wl,--no-as-needed", *compiler_flags(prefix))
    loaded = run("ldd", "game").stdout
    assert "libtearless.so" in loaded and not re.search("audio|asound|sndfile", loaded)


def test_the_library_has_a_soname_and_its_companions(prefix):
    library = next(prefix.rglob("libtearless.so"))
    assert re.search(r"SONAME +libtearless\.so\.\d+\n", run("objdump", "-p", library).stdout)
    assert {"console-guard", "game-keeper"} <= set(os.listdir(library.parent / "tearless"))


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is absent")


def shown(prefix, page):
    text = run("mandoc", "-T", "utf8", "-O", "width=400", next(prefix.glob(f"share/man/*/{page}")))
    return re.sub(".\b", "", text.stdout)


def helps(prefix):
    tool = prefix / "bin/tearless"
    names = re.findall(r'\{ "([a-z]+)",', (SOURCE / "engine/cli/main.c").read_text())
    assert len(names) > 10
    return {name: run(tool, name, "--help").stdout for name in names}


@needs("mandoc")
def test_the_man_pages_are_sound_and_have_every_command_flag_and_key(prefix):
    run("mandoc", "-T", "lint", "-W", "warning", *prefix.glob("share/man/*/*"))
    tool, game = shown(prefix, "tearless.1"), shown(prefix, "tearless-game.7")
    sections = dict(re.findall(r"^   (\w+)\n(.*?)(?=^ {0,3}\S)", tool, re.DOTALL | re.MULTILINE))
    for name, text in helps(prefix).items():
        flags = set(re.findall(r"--[a-z-]+", text))
        assert flags <= set(re.findall(r"--[a-z-]+", sections[name] + game)), name
    for name in DEMOS:
        assert f"tearless-{name} [FLAGS]" in shown(prefix, f"tearless-{name}.6")
    keys = re.findall(r'"([a-z_]+)"[,)]', (SOURCE / "engine/daemon/config/keys.c").read_text())
    assert set(keys) <= set(re.findall(r"\w+", shown(prefix, "kiosk.ini.5")))


def bash_offers(prefix, line):
    script = """source "$0"; compopt() { :; }
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _tearless; echo "${COMPREPLY[@]}" """
    file = prefix / "share/bash-completion/completions/tearless"
    return run("bash", "-c", script, file, *line.split(" ")).stdout.split()


def fish_offers(prefix, line):
    offered = run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                  prefix / "share/fish/vendor_completions.d/tearless.fish", line)
    assert offered.stderr == ""
    return [offer.split("\t")[0] for offer in offered.stdout.splitlines()]


def zsh_offers(prefix, line):
    """Types the line and a Tab into a terminal of its own. It sees only what Tab fills in."""
    script = r"""zmodload zsh/zpty; zpty shell zsh -f -i
        zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
        zpty -w shell 'show() { print -r -- "<<$BUFFER>>" }; zle -N show; bindkey ^T show'
        zpty -w shell 'print ready$?'; zpty -r shell text '*ready0*'
        zpty -wn shell "$2"$'\t\C-t'; zpty -r shell text '*<<*>>*'; print -r -- $text"""
    typed = run("zsh", "-fc", script, "zsh", prefix / "share/zsh/site-functions", line).stdout
    return re.search("<<(.*)>>", typed)[1].split()[-1:]


@pytest.mark.parametrize("offers", [bash_offers, pytest.param(fish_offers, marks=needs("fish")),
                                    pytest.param(zsh_offers, marks=needs("zsh"))])
def test_the_shells_complete_commands_flags_and_values(prefix, offers, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for line, word in [("tearless resc", "rescue"), ("tearless test --upd", "--update"),
                       ("tearless ctl calib", "calibrate"), ("tearless ctl status --js", "--json"),
                       ("tearless view --backend he", "headless")]:
        assert offers(prefix, line) == [word]
