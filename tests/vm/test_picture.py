"""What reaches the screen on vkms, which has a vblank."""

import re
import time

import pytest

from guest import wait_until
from screen import (APIS_IF_FULL, GAME, environment, headless_picture, wait_for_picture,
                    wait_for_ticks)


def test_starfield_alternates_between_exactly_two_buffers(start, vkms):
    game = start("demos/starfield/tearless-starfield", "--mode", "640x480")
    wait_until(vkms.shows_game, "the game is on the screen")

    def watch_some_flips():
        seen = vkms.watch(2)
        assert int(seen["buffers"]) <= 2 and seen["console"] == "0"
        return seen if int(seen["flips"]) >= 4 else None

    seen = wait_until(watch_some_flips, "it flips")
    assert (seen["buffers"], seen["size"]) == ("2", "640x480")
    assert int(seen["colours"]) > 50
    assert game.stop() == 0


@pytest.mark.parametrize("mode, flags", [
    ("800x600", "--kms-api legacy"),
    ("1366x768", "--rotate 90"),
    ("640x480", "--rotate 180 --margin 24"),
    ("1366x768", "--pixel-format rgb565"),
    pytest.param("640x480", "--rotate 270 --pixel-format rgb565 --kms-api legacy",
                 marks=pytest.mark.full),
])
def test_the_scanout_equals_the_headless_screenshot(start, build, vkms, mode, flags):
    small = environment(GAME_SMALL="1")
    start(GAME, "--mode", mode, *flags.split(), env=small)
    wait_for_picture(vkms.scanout, headless_picture(build, mode, *flags.split(), env=small))
    assert vkms.watch(0)["format"] == ("RG16" if "rgb565" in flags else "XR24")


def test_a_still_scene_in_the_preferred_mode_is_not_flipped_again(start, build, vkms):
    game = start(GAME)
    game.expect("size 1024x768")
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))
    assert vkms.watch(0.5)["flips"] == "0"


def test_a_game_whose_name_starts_with_x_is_not_refused_atomic_as_xorg_is(start, build, tmp_path):
    (tmp_path / "Xenon").symlink_to(build / GAME)
    assert start(tmp_path / "Xenon", "--kms-api", "atomic", "--frames", 1).wait() == 0


@pytest.mark.parametrize("mode", [
    "800x600@56.25", pytest.param("800x600@60.32", marks=pytest.mark.full)])
def test_the_game_runs_no_faster_at_another_refresh_rate(start, mode):
    began = time.monotonic()
    game = start(GAME, "--mode", mode, "--scene", "dot", "--stats", "--frames", 90)
    assert game.wait() == 0
    assert float(re.search(r"fps=(\S+)", game.output)[1]) < float(mode.split("@")[1]) * 1.03
    assert int(re.findall(r"tick (\d+)", game.output)[-1]) <= (time.monotonic() - began) * 60


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_leftover_planes_and_colours_are_reset_and_the_picture_is_put_back(start, vkms, api):
    start("tests/vm/card-state", vkms.card, "litter").expect("littered")
    before = vkms.state()
    assert "gamma=1" in before and "primary=1 rotation=4" in before and "primary=0" in before

    game = start(GAME, "--kms-api", api, "--mode", "800x600")
    wait_for_ticks(game)
    during = vkms.state()
    assert "mode=800x600 gamma=0" in during and "primary=1 rotation=1" in during
    assert "primary=0" not in during

    assert game.stop() == 0
    assert vkms.shows_console()
    assert vkms.state().splitlines()[0] == before.splitlines()[0]


@pytest.mark.parametrize("flags, message", [
    ("--mode 123x456", r"Virtual-1 has no mode 123x456\. For --mode, it has:.* 800x600@60\.32"),
    ("--connector HDMI-A-9", r"no display connector called HDMI-A-9[\s\S]*card0: Virtual-1"),
    ("--device /dev/dri/card7", r"no display at /dev/dri/card7[\s\S]*card0: Virtual-1"),
], ids=["mode", "connector", "device"])
def test_a_request_that_cannot_be_met_lists_the_choices(start, vkms, flags, message):
    game = start(GAME, *flags.split())
    assert game.wait() == 1
    assert re.search(message, game.output)
    assert vkms.shows_console()
