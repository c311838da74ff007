"""Switching consoles, and what is left of ours when the game has gone."""

import fcntl
import os
import re
import select
import signal
import termios
import time
import tty

import pytest

import console
from guest import host, run, wait_until
from screen import (APIS_IF_FULL, GAME, environment, headless_picture, wait_for_picture,
                    wait_for_ticks)

STARFIELD = "demos/starfield/tearless-starfield"
TEARLESS = "engine/cli/tearless"
AS_BOOTED = (console.KD_TEXT, console.K_UNICODE, console.VT_AUTO)
TIOCL_BLANKSCREEN, TIOCL_SETVESABLANK, VESA_POWERDOWN = 14, 10, 3


@pytest.fixture
def shell():
    """Stands for the shell on tty1. Calling it returns what it has been sent since last time."""
    with console.terminal() as fd:
        settings = termios.tcgetattr(fd)
        tty.setraw(fd)
        yield lambda: os.read(fd, 256) if select.select([fd], [], [], 0)[0] else b""
        termios.tcsetattr(fd, termios.TCSAFLUSH, settings)


def assert_console_is_back(shell, vkms):
    wait_until(lambda: console.state() == AS_BOOTED, "the console is as it was")
    wait_until(vkms.shows_console, "the console is on the screen")
    host("key", "z")
    assert wait_until(shell, "the console takes a key") == b"z"
    wait_until(lambda: not re.search("console-guard|tearless-starfi|display-game",
                                     run("ps", "-eo", "comm")), "no helper is left")


@pytest.mark.parametrize("api", APIS_IF_FULL)
def test_a_game_pauses_while_away_and_repaints_on_its_return(start, build, vkms, api):
    game = start(GAME, "--kms-api", api, "--mode", "800x600")
    wait_for_ticks(game)
    host("down", "a")
    game.expect("^down 30")
    host("key", "ctrl-alt-f2")
    host("up", "a")
    wait_until(lambda: console.active() == 2 and vkms.shows_console(), "tty2 is on the screen")
    game.skip_output()
    lines = len(game.lines)
    time.sleep(1)
    assert len(game.lines) == lines

    host("key", "alt-f1")
    game.expect("^back")
    wait_for_picture(vkms.scanout, headless_picture(build, "800x600"))
    assert "up 30" in game.lines
    host("key", "b")
    game.expect("^down 48")


def test_a_game_that_asks_keeps_updating_while_away_and_does_not_draw(start, vkms):
    game = start(GAME, "--scene", "dot", env=environment(GAME_UPDATES_WHEN_AWAY="1"))
    wait_for_ticks(game)
    console.switch_to(2)
    game.expect("^away")
    wait_for_ticks(game)
    assert vkms.shows_console() and vkms.watch(0.3)["flips"] == "0"
    console.switch_to(1)
    game.expect("^back")
    vkms.wait_for_flips("it flips again")


def test_a_flipping_game_survives_switches_that_it_is_told_of_too_late(start, vkms):
    game = start(GAME, "--scene", "colours", "--mode", "640x480")
    wait_for_ticks(game)
    for _ in range(5):
        console.switch_to(2)
        wait_until(vkms.shows_console, "tty2 is on the screen")
        console.switch_to(1)
    vkms.wait_for_flips("it flips again")
    assert game.stop() == 0


def test_a_game_that_hears_of_a_return_and_a_departure_at_once_still_comes_back(start, vkms):
    game = start(GAME, "--scene", "colours", "--mode", "640x480")
    wait_for_ticks(game)
    console.switch_to(2)
    wait_until(vkms.shows_console, "tty2 is on the screen")
    time.sleep(2)  # for it to acknowledge; if it has not, this test is only weaker
    os.kill(game.pid, signal.SIGSTOP)
    console.switch_to(1)
    console.switch_to(2)
    os.kill(game.pid, signal.SIGCONT)
    console.switch_to(1)
    vkms.wait_for_flips("it flips again")
    assert game.stop() == 0


@pytest.mark.parametrize("command, status", [
    pytest.param("kill -TERM {pid}", 0, marks=pytest.mark.full),
    ("kill -HUP -- -{pid}", 0),
    ("kill -SEGV {pid}", -signal.SIGSEGV),
    ("kill -9 {pid}", -9),
    pytest.param("kill -9 -- -{pid}", -9, marks=pytest.mark.full),
    ("pkill -9 tearless", -9),
    pytest.param("pkill -9 -f 'tearless-[s]tarfield'", -9, marks=pytest.mark.full),
    pytest.param("killall -9 tearless-starfield", -9, marks=pytest.mark.full),
    pytest.param("kill -9 $(pidof tearless-starfield)", -9, marks=pytest.mark.full),
    pytest.param("kill -INT -- -{pid}", 0, marks=pytest.mark.full),
    pytest.param("pkill -9 tearless-starfi", -9, marks=pytest.mark.full),
    pytest.param("killall -9 $(readlink /proc/{pid}/exe)", -9, marks=pytest.mark.full),
    pytest.param("pkill -9 --session {pid}", -9, marks=pytest.mark.full),
])
def test_the_console_comes_back_however_the_game_ends(start, vkms, shell, command, status):
    game = start(STARFIELD, "--mode", "640x480")
    vkms.wait_for_flips("the game is running")
    assert console.state()[:2] == (console.KD_GRAPHICS, console.K_OFF)
    run("bash", "-c", command.format(pid=game.pid))
    assert game.wait() == status
    assert_console_is_back(shell, vkms)


def test_a_game_killed_while_away_leaves_both_consoles_working(start, vkms, shell):
    game = start(GAME)
    wait_for_ticks(game)
    console.switch_to(2)
    os.killpg(game.pid, signal.SIGKILL)
    game.wait()
    wait_until(console.is_text, "tty1 is mended")
    assert console.active() == 2 and console.is_text(2)
    host("key", "alt-f1")
    wait_until(lambda: console.active() == 1, "tty1 is in front")
    assert_console_is_back(shell, vkms)


@pytest.mark.full
def test_an_8_bit_keyboard_is_put_back_as_one(start):
    console.set_state(1, console.KD_TEXT, console.K_XLATE, console.VT_AUTO)
    assert start(GAME, "--frames", 1).wait() == 0
    assert console.state() == (console.KD_TEXT, console.K_XLATE, console.VT_AUTO)


def test_no_key_reaches_the_shell_and_ctrl_c_quits(start, vkms, shell):
    host("key", "l", "s", "ret")
    game = start(GAME)
    wait_for_ticks(game)
    host("key", "r", "m", "ret")
    game.expect("^down 28")
    assert shell() == b""
    host("key", "ctrl-c")
    assert game.wait() == 0
    assert_console_is_back(shell, vkms)


def test_a_game_can_take_ctrl_c_as_two_keys(start):
    game = start(GAME, env=environment(GAME_IGNORES_CTRL_C="1"))
    wait_for_ticks(game)
    host("key", "ctrl-c")
    game.expect("^up 46")
    wait_for_ticks(game)


def test_a_console_that_has_blanked_is_lit_for_the_game(start, vkms):
    with console.terminal() as fd:
        fcntl.ioctl(fd, termios.TIOCLINUX, bytes([TIOCL_SETVESABLANK, VESA_POWERDOWN]))
        fcntl.ioctl(fd, termios.TIOCLINUX, bytes([TIOCL_BLANKSCREEN]))
    wait_until(lambda: "crtc" not in vkms.state(), "the screen is off")
    wait_for_ticks(start(GAME))
    assert "crtc" in vkms.state() and vkms.shows_game()


@pytest.mark.full
def test_the_blanking_timer_does_not_turn_a_game_off(start, vkms):
    with console.terminal() as fd:
        os.write(fd, b"\033[9;1]")  # one minute, which is the least
        try:
            game = start(GAME)
            wait_for_ticks(game)
            time.sleep(65)
            assert "crtc" in vkms.state() and vkms.shows_game()
        finally:
            os.write(fd, b"\033[9;0]")


def test_rescue_mends_a_console_that_was_left_dead(start, vkms, shell):
    console.set_state(1, console.KD_GRAPHICS, console.K_OFF, console.VT_PROCESS)
    rescue = start(TEARLESS, "rescue")
    assert rescue.wait() == 0 and "tty1 is now in text mode" in rescue.output
    assert console.state() == AS_BOOTED
    host("key", "z", "ret")
    assert wait_until(shell, "the console takes a line") == b"z\n"


def test_rescue_leaves_a_running_game_alone_unless_forced(start):
    wait_for_ticks(start(GAME))
    rescue = start(TEARLESS, "rescue")
    assert rescue.wait() == 1 and "--force" in rescue.output
    assert not console.is_text()
    assert start(TEARLESS, "rescue", "--force").wait() == 0
    assert console.is_text()


@pytest.mark.full
def test_rescue_mends_the_console_that_is_named(start):
    console.set_state(2, console.KD_GRAPHICS, console.K_OFF, console.VT_AUTO)
    assert start(TEARLESS, "rescue", "--console", 2).wait() == 0
    assert console.state(2) == AS_BOOTED
