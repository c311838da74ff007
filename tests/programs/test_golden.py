import os
import re
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import BUILD, run
from PIL import Image

TEARLESS = BUILD / "engine/cli/tearless"
WITNESS = BUILD / "tests/replay/witness"
MARK = (255, 0, 64)


def check(*options, game=(), replay="tests/walk.replay", status=0):
    return run(TEARLESS, "test", replay, *options, "--", WITNESS, *game, status=status)


def pictures():
    return {str(path): path.read_bytes() for path in Path().rglob("*.png")}


@pytest.fixture(autouse=True)
def walk(headless_in_a_scratch_folder):
    Path("tests").mkdir()
    Path("tests/walk.replay").write_text("5 key right for 20\n10 check\n30 check far off\n")


def test_a_missing_golden_fails_until_update_makes_it_from_one_run():
    assert "there is no golden picture tests/walk-10.png" in check(status=1).stdout
    done = check("--update")
    assert done.stderr.count("runs 0") == 1
    assert set(pictures()) == {"tests/walk-10.png", "tests/walk-far off.png"}
    assert check().stdout == "ok    walk-10\nok    walk-far off\n2 passed, 0 failed\n"
    run(WITNESS, "--replay", "tests/walk.replay", "--frames", 30, "--screenshot", "30.png")
    assert Path("30.png").read_bytes() == Path("tests/walk-far off.png").read_bytes()


@pytest.mark.parametrize("mode", ["160x90", "1920x1080"])
def test_one_changed_pixel_of_a_sprite_fails_with_a_picture_that_shows_it(monkeypatch, mode):
    monkeypatch.setenv("WITNESS_SIZELESS", "1")
    sprite, game = Image.new("RGB", (4, 4), (9, 9, 9)), ("sprite.png", "--mode", mode)
    sprite.save("sprite.png")
    check("--update", "--capture", 1, game=game)
    sprite.putpixel((2, 1), (9, 10, 9))
    sprite.save("sprite.png")
    said = check("--capture", 1, "--out", "out", game=game, status=1).stdout
    assert "1 pixel differs, at 22,11: it is #090a09, and should be #090909" in said
    assert Image.open("out/walk-1.actual.png").getpixel((22, 11)) == (9, 10, 9)
    sheet = Image.open("out/walk-1.diff.png").convert("RGB")
    for half in 0, 1:
        part = sheet.crop((0, half * sheet.height // 2, sheet.width, (half + 1) * sheet.height // 2))
        assert MARK in {color for _, color in part.getcolors(1 << 24)}

    assert "replaced" in check("--update", "--capture", 1, "--out", "out", game=game).stdout
    assert not list(Path("out").iterdir())


def test_many_pixels_another_size_and_a_broken_golden_are_each_told():
    check("--update")
    golden = Image.open("tests/walk-10.png")
    golden.paste("red", (3, 4, 8, 6))
    golden.save("tests/walk-10.png")
    Path("tests/walk-far off.png").write_text("not a picture")
    said = check(status=1).stdout
    assert "10 pixels differ, from 3,4 to 7,5" in said and "0 passed, 2 failed" in said
    assert "the frame is 320x180, and should be 160x90" in check(game=("--mode", "320x180"),
                                                                 status=1).stdout


def test_with_no_check_the_last_frame_is_compared_and_frames_may_be_past_the_end():
    Path("short.replay").write_text("9 key escape")
    check("--update", "--golden", "gold", replay="short.replay")
    Path("still.replay").write_text("")
    check("--update", "--golden", "gold", "--capture", "500,2", replay="still.replay")
    assert set(pictures()) == {"gold/short-last.png", "gold/still-2.png", "gold/still-500.png"}


@pytest.mark.parametrize("flags, complaint", [
    (("--crash", 20), "frame 30 never came: the game crashed, with signal 9"),
    (("--hang", 20), "frame 30 never came: the game was still running after 3 s"),
    (("--quit", 20), "frame 30 never came: the game quit before it"),
    (("--fail", 20), "frame 30 never came: the game ended with status 1"),
    (("--crash", 50), "after its last checked frame, the game crashed"),
])
def test_a_run_that_goes_wrong_fails_with_the_reason(flags, complaint):
    check("--update")
    said = check("--timeout", 3 if "--hang" in flags else 60, game=flags, status=1).stdout
    assert said.startswith("ok    walk-10\n") and complaint in said


def test_update_takes_no_picture_from_a_run_that_crashed():
    check("--update")
    before = pictures()
    check("--update", game=("--crash", 50, "--seed", 3), status=1)
    assert before.items() <= pictures().items()


def test_any_program_can_be_the_game_and_inherits_no_tearless_variable(monkeypatch):
    check("--update")
    for name, value in ("SEED", "3"), ("REPLAY", "other"), ("RECORD", "leak"), ("FRAMES", "1"):
        monkeypatch.setenv(f"TEARLESS_{name}", value)
    run(TEARLESS, "test", "tests/walk.replay", "--", "sh", "-c", 'cd tests && "$0"', WITNESS)
    assert not list(Path().rglob("leak"))
    assert "cannot be run" in run(TEARLESS, "test", "tests/walk.replay", "--", "./absent",
                                  status=1).stdout


def test_an_interrupt_ends_the_game_and_leaves_no_folder(tmp_path):
    with subprocess.Popen([TEARLESS, "test", "tests/walk.replay", "--", WITNESS, "--hang", "0"],
                          stderr=subprocess.PIPE, text=True,
                          env=os.environ | {"TMPDIR": str(tmp_path)}) as test:
        game = next(line for line in test.stderr if "hanging" in line).split()[-1]
        test.terminate()
    assert test.returncode == -signal.SIGTERM
    assert not Path("/proc", game).exists() and os.listdir() == ["tests"]


def test_names_stay_text_in_tap_and_junit():
    name = "a # SKIP\nok 9 <b>&\"\x1b\udcff"
    Path(name + ".replay").write_text("1 check")
    Path("bad.replay").write_text("1 jump")
    check("--update")
    tap = check(name + ".replay", "bad.replay", "--tap", "--junit", "j.xml", status=1).stdout
    assert [line for line in tap.splitlines() if not line.startswith("# ")] == [
        "TAP version 13", "ok 1 - walk-10", "ok 2 - walk-far off",
        'not ok 3 - a \\x23 SKIP?ok 9 <b>&"??-1', "not ok 4 - bad", "1..4"]
    suite = ElementTree.parse("j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "2")
    assert suite[2].get("name") == 'a # SKIP?ok 9 <b>&"??-1'
    assert re.match(r"bad.replay:1: expected key", suite[3].find("failure").get("message"))


def test_two_checks_cannot_share_a_picture():
    Path("twice.replay").write_text("1 check a\n2 check a")
    assert "would both be twice-a.png" in check("--update", replay="twice.replay", status=1).stdout
    Path("walk.replay").write_text("10 check")
    assert "Rename one" in check("walk.replay", "--update", "--golden", "g", status=1).stdout


def test_a_check_past_the_limit_is_refused_before_the_game_runs():
    Path("many.replay").write_text("".join(f"{tick} check\n" for tick in range(1, 1002)))
    assert "at most 1000 frames" in check("--update", replay="many.replay", status=1).stdout
    assert not pictures()


def test_a_wrong_command_line_gives_status_2():
    assert "REPLAY -- GAME" in run(TEARLESS, "test", "tests/walk.replay", WITNESS, status=2).stderr
    for options in ("--capture", "0"), ("--capture", "1,"), ("--timeout", "soon"), ("--timeout", "86401"), ("--seed", "1"):
        assert "tearless test --help" in check(*options, status=2).stderr


@pytest.mark.parametrize("words", [("--up",), ("--gold", "g"), ("--time=5",)])
def test_a_flag_cannot_be_abbreviated(words):
    assert f'does not take "{words[0]}"' in check(*words, status=2).stderr
