"""virtio-gpu at 1366x768: no vblank, and a host that shows only what it is sent."""

import re
import time

import pytest

from guest import host, wait_until
from screen import (APIS, APIS_IF_FULL, GAME, headless_picture, photograph, wait_for_picture,
                    wait_for_ticks)

pytestmark = pytest.mark.machine("virtio")


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_the_monitor_shows_the_right_picture_as_it_changes(start, build, api):
    game = start(GAME, "--kms-api", api, "--scene", "keys")
    game.expect("size 1366x768")
    expected = headless_picture(build, "1366x768")
    for presses in range(3):
        with_square = expected.copy()
        left = 100 + 150 * presses
        with_square.paste((255, 255, 255), (left, 300, left + 8, 308))
        wait_for_picture(photograph, with_square)
        wait_for_ticks(game)
        host("key", "spc")


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_without_a_vblank_the_game_neither_flips_nor_runs_faster_than_60_hz(start, api):
    game = start(GAME, "--kms-api", api, "--scene", "dot", "--mode", "1366x768@75", "--stats")
    game.expect("^size")
    began = time.monotonic()
    game.expect("^tick 180")
    assert game.stop() == 0
    # The clock starts late by however long the first line took to be read.
    most = (time.monotonic() - began + 0.25) * 60
    stats = dict(re.findall(r"(\w+)=(\S+)", game.output))
    assert int(re.findall(r"tick (\d+)", game.output)[-1]) <= most
    assert 10 < int(stats["flips"]) <= int(stats["frames"]) <= most
    assert float(stats["fps"]) <= 60.5


@pytest.mark.parametrize("api", APIS)
def test_the_kernel_is_told_the_damage_and_little_more(start, virtio, api):
    wait_for_ticks(start(GAME, "--kms-api", api, "--scene", "dot"))

    def read_clips():
        return [tuple(map(int, clip))
                for clip in re.findall(r"\((\d+),(\d+),(\d+),(\d+)\)", virtio.state())]

    clips = wait_until(read_clips, "the plane has FB_DAMAGE_CLIPS")
    for x, y in ((200, 300), (207, 300), (200, 307), (207, 307)):
        assert any(x0 <= x < x1 and y0 <= y < y1 for x0, y0, x1, y1 in clips)
    assert sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in clips) < 1366 * 768 / 20
