"""`tearless test --vkms`. The golden pictures always come from a headless run."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

import console
from guest import run

TEARLESS = "engine/cli/tearless"
WITNESS = "tests/replay/witness"
GOLDEN = Path(__file__).resolve().parents[1] / "demos/golden"

# The witness's picture depends on every bit of every event.
EVERYTHING = r"""
seed 9
save runs 4
0 key right for 30
1 key caps-lock
2 key left-shift down
3 text "aZ ~\\\"é€😀"
3 key right repeat
4 key scroll-lock
4 text 0
5 key ctrl for 3
5 key alt for 3
6 key f2
6 key delete
9 key c up
9 key code 183
9 key code 352
10 click 100.3 80.7
11 click 100.3 80.7 right for 0
12 drag 0 0 to 159.9 89.9 for 3
17 mouse by -7.25 -3
17 mouse back up
18 wheel up
18 wheel -2 3
19 check pointer
20 finger 3 drag 10 10 to 20.5 33 for 2
20 tap -5 200
21 finger 9 tap 80 45 for 0
22 finger 1 down 30 30
23 finger 1 cancel
24 finger 1 tap 40 40 for 0
24 finger 5 up
25 pad 2 left-stick-right 0.6
25 pad 2 left-stick-up 1 for 2
25 pad 0 west
26 pad 2 right-trigger 0.013
26 pad 0 right-stick-left 0.00001
27 pad 2 dpad-left down
28 pad 2 removed
29 pad 2 north
30 away
31 back
32 check
33 screen 700x500 rotate 90 margin 9 scaling native
34 tap 30 30
36 check turned
37 screen 101x77
38 check small
39 check still
"""


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(build):
    def check(*words, status=0):
        done = subprocess.run([build / TEARLESS, "test", *words], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert done.returncode == status, done.stdout
        return done.stdout
    return check


def test_a_demo_matches_its_golden_picture_and_not_one_with_a_changed_pixel(build, check):
    Path("sokoban.replay").write_text((GOLDEN / "sokoban.replay").read_text() + "+0 check spoilt\n")
    shutil.copy(GOLDEN / "sokoban-won.png", ".")
    picture = Image.open("sokoban-won.png").convert("RGB")
    red, green, blue = picture.getpixel((319, 239))
    picture.putpixel((319, 239), (red, green, blue ^ 1))
    picture.save("sokoban-spoilt.png")

    said = check("--vkms", "sokoban.replay", "--", build / "demos/sokoban/tearless-sokoban",
                 status=1)
    assert "ok    sokoban-won" in said and "1 passed, 1 failed" in said
    assert "sokoban-spoilt: 1 pixel differs, at 319,239" in said
    assert Path("sokoban-spoilt.diff.png").exists() and console.is_text()


@pytest.mark.full
def test_every_kind_of_input_comes_through_and_reaches_no_other_reader(build, check):
    Path("all.replay").write_text(EVERYTHING)
    Path("plain.replay").write_text("3 key a\n")
    check("--update", "all.replay", "plain.replay", "--", build / WITNESS)
    eavesdrop = """for device in $(grep -l 'Tearless test' /sys/class/input/event*/device/name); do
                       exec 9</dev/input/$(echo $device | cut -d/ -f5)
                       cat <&9 >>heard & echo $device >>listened
                   done; "$@" """
    said = check("--vkms", "all.replay", "plain.replay", "--", "bash", "-c", eavesdrop, "-",
                 build / WITNESS)
    assert "6 passed, 0 failed" in said and "tearless:" not in said
    assert len(Path("listened").read_text().split()) == 4 and not Path("heard").read_bytes()
    assert console.active() == 1
    assert "Tearless" not in Path("/proc/bus/input/devices").read_text()


@pytest.mark.full
def test_the_games_own_screen_and_pixel_format_give_the_headless_picture(build, check):
    Path("walk.replay").write_text("1 key right for 5\n2 click 8 9\n4 check\n")
    game = [build / WITNESS, "--mode", "333x601", "--rotate", "270", "--pixel-format", "rgb565",
            "--kms-api", "legacy"]
    check("--update", "walk.replay", "--", *game)
    check("--vkms", "walk.replay", "--", *game)


@pytest.mark.full
def test_a_touch_that_libinput_moves_fails(build, check):
    """So it does go through the device."""
    Path("tap.replay").write_text("1 tap 40 40\n3 check\n")
    rule = Path("/run/udev/rules.d/99-askew.rules")
    rule.parent.mkdir(exist_ok=True)
    rule.write_text('ATTRS{name}=="Tearless test touch screen", '
                    'ENV{LIBINPUT_CALIBRATION_MATRIX}="1 0 0.01 0 1 0"\n')
    try:
        run("udevadm", "control", "--reload")
        said = check("--vkms", "--update", "tap.replay", "--", build / WITNESS, status=1)
    finally:
        rule.unlink()
        run("udevadm", "control", "--reload")
    assert "an event of tick 1 was changed on its way" in said


@pytest.mark.full
def test_what_no_device_can_do_is_refused_with_its_tick(build, check):
    lines = {'text "a\\n"': "no control character", "wheel 0 0.5": "whole notches",
             "pad 0 south 0.5": "0 or 1", "key code 256": "no keyboard has",
             "screen 8000x8000": "no mode that holds 8000x8000"}
    for number, line in enumerate(lines):
        Path(f"{number}.replay").write_text(f"7 {line}\n9 check\n")
    said = check("--vkms", *sorted(os.listdir()), "--", build / WITNESS, status=1)
    assert all(reason in said for reason in lines.values()) and said.count("for tick 7") == 4


@pytest.mark.full
def test_a_game_that_crashes_or_never_takes_the_display_fails(build, check, vkms):
    Path("walk.replay").write_text("1 key right down\n4 check\n")
    check("--update", "walk.replay", "--", build / WITNESS)
    assert "never asked for the display" in check(
        "--vkms", "walk.replay", "--", "env", "-u", "TEARLESS_LOCKSTEP", build / WITNESS, status=1)
    assert "crashed" in check("--vkms", "walk.replay", "--", build / WITNESS, "--crash", "2",
                              status=1)
    assert console.is_text() and vkms.shows_console()


@pytest.mark.full
@pytest.mark.machine("virtio")
def test_it_takes_vkms_and_leaves_a_game_on_another_card_running(build, check, start, virtio):
    other = start("tests/vm/display-game", "--device", virtio.card)
    other.expect("^tick ")
    Path("quit.replay").write_text("1 key q\n2 key ctrl down\n2 key c\n3 key escape\n4 check\n")
    check("--update", "quit.replay", "--", build / WITNESS)
    check("--vkms", "quit.replay", "--", build / WITNESS)
    assert other.running and virtio.shows_game()
