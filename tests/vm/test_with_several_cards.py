"""Choosing a card, and cards that come and go.

Unplugging costs virtio its 75 Hz mode, which test_virtio.py wants, so this file's name sorts later.
"""

from pathlib import Path

import pytest

from guest import host, run
from screen import GAME, Screen, headless_picture, wait_for_picture, wait_for_ticks
from test_panel_daemon import kiosk, wait_for_power  # noqa: F401

pytestmark = pytest.mark.machine("virtio")

BOCHS = Path("/sys/bus/pci/drivers/bochs-drm")


def test_the_card_with_a_monitor_is_taken_though_it_is_not_the_first(start, build, virtio, vkms):
    assert virtio.card < vkms.card
    virtio.plug(False)
    start(GAME).expect("size 1024x768")
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))


@pytest.mark.parametrize("flag", ["--device", "--connector"])
def test_a_flag_chooses_another_card(start, virtio, vkms, flag):
    link = Path("/run/link-to-card")
    link.unlink(missing_ok=True)
    link.symlink_to(vkms.card)
    wait_for_ticks(start(GAME, flag, link if flag == "--device" else vkms.connector_name.lower()))
    assert vkms.shows_game() and not virtio.shows_game()


@pytest.fixture
def others_unplugged(virtio, vkms):
    """Leaves only the bochs card, whose driver is not loaded at boot."""
    virtio.plug(False)
    vkms.plug(False)
    yield
    remove_bochs()


def add_bochs(build):
    if BOCHS.exists():
        cards = Path("/sys/bus/pci/devices").iterdir()
        slot = next(card for card in cards if (card / "vendor").read_text().strip() == "0x1234")
        (BOCHS / "bind").write_text(slot.name)
    else:
        run("modprobe", "bochs")
    return Screen(build, "bochs")


def remove_bochs():
    for slot in BOCHS.glob("0000:*"):
        (BOCHS / "unbind").write_text(slot.name)


def test_the_game_moves_to_a_card_that_comes_late_and_on_when_that_vanishes(
        start, build, vkms, others_unplugged):
    game = start(GAME, "--scene", "dot")
    game.expect("no monitor is connected")
    bochs = add_bochs(build)
    game.expect("size 1366x768")
    bochs.wait_for_flips("it flips on the new card")

    vkms.plug(True)
    wait_for_ticks(game)
    assert bochs.shows_game()
    remove_bochs()
    game.expect("size 1024x768")
    vkms.wait_for_flips("it flips on the other card")
    host("key", "ctrl-c")
    assert game.wait() == 0


def test_a_monitor_that_returns_with_other_modes_gets_one_of_those(start, build, others_unplugged):
    """Once unplugged, bochs forgets its EDID and offers the standard modes at 60 Hz."""
    bochs = add_bochs(build)
    game = start(GAME, "--mode", "1366x768@75")
    game.expect("size 1366x768")
    bochs.plug(False)
    game.expect("no monitor is connected")
    bochs.plug(True)
    game.expect("lacks the mode of --mode")
    game.expect("size 1024x768")
    wait_for_picture(bochs.scanout, headless_picture(build, "1024x768"))
    assert game.stop() == 0


@pytest.mark.full
def test_d12_a_card_that_comes_while_the_screen_is_off_is_off_too(kiosk, build, vkms,
                                                                  others_unplugged):
    kiosk.start(GAME).expect("no monitor is connected")
    kiosk.ctl("blank")
    bochs = add_bochs(build)
    run("udevadm", "settle")
    wait_for_power(bochs, False)
    kiosk.ctl("wake")
    wait_for_picture(bochs.scanout, headless_picture(build, "1366x768"))
    remove_bochs()
    vkms.plug(True)
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))
