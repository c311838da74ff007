"""Each frame is one of eight flat colours, so any other CRC is that of a torn frame."""

import re
import struct
import zlib

import pytest

from screen import APIS_IF_FULL, GAME, environment, wait_for_ticks

pytestmark = pytest.mark.machine("tiny")

# The kernel's command line adds this mode: emulated, vkms cannot read a larger one in a refresh.
WIDTH, HEIGHT = 128, 96
LIMIT_SECONDS = 300


def flat_crc(colour):
    """As vkms has it: CRC-32, with no inversions, of pixels as 16-bit alpha, red, green, blue."""
    pixel = struct.pack("<4H", 0xffff, *(0xffff * (colour >> bit & 1) for bit in range(3)))
    return f"{zlib.crc32(pixel * WIDTH * HEIGHT, 0xffffffff) ^ 0xffffffff:08x}"


WHOLE_FRAMES = {flat_crc(colour) for colour in range(8)}


def crcs_of(start, program, api, vblanks, **variables):
    game = start(program, "--scene", "colours", "--mode", f"{WIDTH}x{HEIGHT}", "--kms-api", api,
                 env=environment(**variables))
    wait_for_ticks(game)
    watch = start("tests/vm/crc-watch", vblanks)
    watch.process.wait(LIMIT_SECONDS)
    assert watch.wait() == 0
    assert game.stop() == 0
    crcs = re.findall(r"crc (\w+)", watch.output)
    assert len(crcs) == vblanks
    print(f"{len(watch.lines) - vblanks} more were read too late to count")
    return crcs


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_every_one_of_600_vblanks_shows_a_whole_frame(start, api):
    assert set(crcs_of(start, GAME, api, 600)) == WHOLE_FRAMES


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_a_buffer_that_takes_longer_than_a_refresh_to_fill_is_never_seen(start, api):
    crcs = set(crcs_of(start, "tests/vm/slow-painter", api, 120))
    assert crcs <= WHOLE_FRAMES and len(crcs) > 1


def test_drawing_into_the_visible_buffer_is_caught(start):
    crcs = set(crcs_of(start, "tests/vm/slow-painter", "atomic", 120, PAINT_VISIBLE="1"))
    assert crcs - WHOLE_FRAMES
