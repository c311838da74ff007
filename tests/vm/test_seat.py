"""Who may have the display, and what the others are told."""

import fcntl
import os
import re
import signal
import struct
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import console
from guest import host, run, wait_until
from screen import GAME, environment, headless_picture, wait_for_picture, wait_for_ticks

TEARLESS = "engine/cli/tearless"
SIZE_ON_THE_KERNELS_COMMAND_LINE = "128x96"  # of the tiny machine


def assert_playable(game, build, vkms, vt, size="1024x768"):
    """It draws, hears keys, goes away and comes back."""
    expected = headless_picture(build, size)
    wait_for_ticks(game)
    wait_for_picture(vkms.scanout, expected)
    host("key", "ctrl-alt-f2")
    wait_until(lambda: console.active() == 2 and vkms.shows_console(), "tty2 is on the screen")
    host("key", f"alt-f{vt}")
    game.expect("^back")
    wait_for_picture(vkms.scanout, expected)
    host("key", "b")
    game.expect("^down 48")


@pytest.fixture
def seatd(start):
    socket = Path("/run/seatd.sock")
    daemon = start("/usr/bin/env", "seatd", "-g", "video", "-l", "info")
    daemon.expect("seatd started")
    yield daemon
    daemon.stop()
    socket.unlink(missing_ok=True)


def test_a_user_in_seatds_group_plays_without_root(start, build, vkms, player, seatd):
    game = start(GAME, user=player, group=player, extra_groups=["video"])
    assert_playable(game, build, vkms, 1)
    os.killpg(game.pid, signal.SIGKILL)
    wait_until(lambda: console.is_text() and vkms.shows_console(), "the console is back")


def test_a_user_outside_seatds_group_is_told_which_to_join(start, player, seatd):
    for program in ((GAME,), (TEARLESS, "probe")):
        refused = start(*program, user=player, group=player, extra_groups=[])
        assert refused.wait() == 1
        assert "usermod -aG video" in refused.output


@pytest.mark.full
def test_a_game_ends_with_a_message_when_seatd_dies(start, seatd):
    game = start(GAME)
    wait_for_ticks(game)
    seatd.stop(signal.SIGKILL)
    assert game.wait() == 1
    assert "the seat manager has gone" in game.output
    assert console.is_text()


def test_over_ssh_root_plays_and_others_are_told_what_is_missing(start, player):
    ssh = environment(SSH_CONNECTION="192.0.2.1 50000 192.0.2.2 22")
    refused = start(GAME, user=player, group=player, extra_groups=["video"], env=ssh)
    assert refused.wait() == 1
    assert re.search(r"ssh has no seat[\s\S]*run as root[\s\S]*seatd", refused.output)
    assert console.is_text()
    assert start(GAME, "--frames", 2, env=ssh).wait() == 0


def test_a_second_game_names_the_first_and_leaves_it_unharmed(start, build, vkms):
    first = start(GAME)
    wait_for_ticks(first)
    second = start("demos/hello/tearless-hello")
    assert second.wait() == 1
    assert re.search(rf"card0: another program holds the display \(display-game, process "
                     rf"{first.pid}\b[\s\S]*Ctrl\+Alt\+F3", second.output)
    assert console.state() == (console.KD_GRAPHICS, console.K_OFF, console.VT_PROCESS)
    assert_playable(first, build, vkms, 1)


@pytest.mark.full
def test_two_games_on_two_consoles_take_turns(start, build, vkms):
    first = start(GAME, "--mode", "800x600")
    wait_for_ticks(first)
    console.switch_to(2)
    wait_for_ticks(start(GAME, "--mode", "640x480"))
    for number, mode in ((1, "800x600"), (2, "640x480")):
        console.switch_to(number)
        wait_for_picture(vkms.scanout, headless_picture(build, mode))


def test_probe_lists_the_machine_and_says_that_a_game_can_run(start):
    probe = start(TEARLESS, "probe")
    assert probe.wait() == 0
    for fact in ("/dev/dri/card0: vkms, atomic", "Virtual-1: connected", "default: 1024x768@60.00",
                 "640x480@59.94", "XR24", "RG16", "seat0: manager built-in, console tty1",
                 '"QEMU Virtio Keyboard" keys', "A game can run on /dev/dri/card0."):
        assert fact in probe.output
    assert console.state() == (console.KD_TEXT, console.K_UNICODE, console.VT_AUTO)


def test_probe_names_a_running_game_and_does_not_disturb_it(start, build, vkms):
    game = start(GAME)
    wait_for_picture(vkms.scanout, headless_picture(build, "1024x768"))
    before = vkms.state(), console.state()
    probe = start(TEARLESS, "probe")
    assert probe.wait() == 1
    assert f"(display-game, process {game.pid}," in probe.output
    wait_for_ticks(game)
    assert (vkms.state(), console.state()) == before
    assert "tearless:" not in game.output


def test_with_no_card_nothing_opens_a_console(start, build):
    """The cards are hidden from these programs alone, in a mount namespace."""
    hide = 'mount -t tmpfs none /sys/class/drm && exec "$@"'
    console.set_state(1, console.KD_GRAPHICS, console.K_OFF, console.VT_AUTO)
    for program in ([GAME], [TEARLESS, "probe"], [TEARLESS, "rescue"]):
        refused = start("/usr/bin/unshare", "-m", "sh", "-c", hide, "sh", build / program[0],
                        *program[1:])
        assert refused.wait() == 1
        assert "no display" in refused.output
        assert ("--console N" if "rescue" in program else "--backend headless") in refused.output
        assert console.state() == (console.KD_GRAPHICS, console.K_OFF, console.VT_AUTO)


@contextmanager
def slow_to_leave(number):
    """Holds up the next switch from this console for two seconds, as a desktop might."""
    asked = []
    before = signal.signal(signal.SIGUSR1, lambda *_: asked.append(True))
    with console.terminal(number) as fd:
        fcntl.ioctl(fd, console.VT_SETMODE,
                    struct.pack("bbhhh", console.VT_PROCESS, 0, signal.SIGUSR1, 0, 0))
        yield
        wait_until(lambda: asked, "a switch is asked for")
        time.sleep(2)
        fcntl.ioctl(fd, console.VT_RELDISP, 1)
    console.set_state(number, console.KD_TEXT, console.K_UNICODE, console.VT_AUTO)
    signal.signal(signal.SIGUSR1, before)


@pytest.fixture
def as_service(start, build):
    yield lambda *properties: start(
        "/usr/bin/systemd-run", "--quiet", "--pipe", "--wait", "--collect", "--unit=game",
        *(f"--property={line}" for line in properties), build / GAME)
    start("/bin/systemctl", "stop", "game").wait()


@pytest.mark.machine("tiny")
def test_a_service_without_a_seat_is_told_what_its_unit_needs(as_service, player):
    game = as_service(f"User={player}")
    assert game.wait() == 1
    assert "PAMName=login and TTYPath=/dev/tty7" in game.output


@pytest.mark.machine("tiny")
def test_a_logind_session_plays_without_root(as_service, build, vkms, player):
    with slow_to_leave(1):
        game = as_service(f"User={player}", "PAMName=login", "TTYPath=/dev/tty7")
    assert_playable(game, build, vkms, 7, SIZE_ON_THE_KERNELS_COMMAND_LINE)
    assert run("ps", "-C", "display-game", "-o", "user:32=").split() == [player]

    vkms.plug(False)
    game.expect("no monitor is connected")
    console.switch_to(2)
    console.switch_to(7)
    game.expect("^back")
    vkms.plug(True)
    wait_until(vkms.shows_game, "the game is on the screen")

    run("pkill", "-9", "display-game")
    wait_until(lambda: console.is_text(7) and vkms.shows_console(), "the console is back")


@pytest.mark.machine("tiny")
@pytest.mark.full
def test_a_service_that_runs_as_root_needs_no_session(as_service, build, vkms):
    game = as_service()
    assert_playable(game, build, vkms, 1, SIZE_ON_THE_KERNELS_COMMAND_LINE)
    host("key", "ctrl-c")
    assert game.wait() == 0
    assert console.is_text()
