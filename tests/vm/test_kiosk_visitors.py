"""The service with people at it, and with none: input, locks, idleness and opening hours."""

import calendar
import re
import time

import pytest

from guest import host, run, wait_until
from input_rig import bare_rig
from kiosk_rig import CONFIG, ctl, game, installed, is_alive, log_of, serve, status, wait_for
from uinput_devices import Keyboard, Pad, code

pytestmark = [pytest.mark.machine("systemd"), pytest.mark.usefixtures("installed"),
              pytest.mark.full]


def press(key):
    """Returns once the daemon has had it."""
    before = status()
    host("key", key)
    wait_until(lambda: (status()["last_input"] or 0) > before["now"], "the daemon has the key")


def keys_heard(name):
    return [int(number) for number in re.findall(r"^down (\d+)", log_of(name), re.MULTILINE)]


def test_a_lock_passes_no_input_and_neither_does_the_key_that_wakes_the_screen(vkms):
    serve(game("a"))
    press("a")
    wait_until(vkms.shows_game, "the game is seen")
    played = vkms.scanout()
    ctl("lock", "Back at two")
    wait_until(lambda: vkms.scanout() != played, "the lock is seen")
    press("b")
    host("click", 0.5, 0.5)
    assert status()["locked"]
    ctl("unlock")
    ctl("blank")
    press("c")
    wait_for(state="running")
    press("d")
    wait_until(lambda: code("KEY_D") in keys_heard("a"), "the game hears the last key")
    assert keys_heard("a") == [code("KEY_A"), code("KEY_D")]


def choose_from_the_launcher():
    wait_for(state="running", game="launcher")
    wait_until(lambda: host("key", "ret") or status()["game"] != "launcher", "a game is chosen")
    return wait_for(state="running", game="first")["pid"]


def test_a_visitor_chooses_a_game_and_logoff_or_idleness_ends_it_despite_a_stuck_key(bare_rig):
    games = game("first") + game("second") + game("show", "hidden = yes")
    keyboard, pad = bare_rig.add(Keyboard()), bare_rig.add(Pad())
    run("udevadm", "settle")
    assert serve("[kiosk]\nattract = show\nidle = never\n" + games)["game"] == "show"
    press("a")
    pid = choose_from_the_launcher()
    assert keys_heard("show") == [] and status()["visits"] == 1
    ctl("logoff")
    wait_until(lambda: not is_alive(pid), "the visitor's game has ended")

    pid = choose_from_the_launcher()
    keyboard.send("KEY_X=1")
    wait_until(lambda: code("KEY_X") in keys_heard("first"), "the key is down")
    CONFIG.write_text("[kiosk]\nattract = show\nidle = 3\n" + games)
    ctl("reload")

    def drifts_until_idle():
        pad.send("ABS_X=9000", "ABS_X=14000")
        return status()["game"] == "show"

    wait_until(drifts_until_idle, "the attract game is back")
    wait_until(lambda: not is_alive(pid), "the visitor's game has ended")
    assert not wait_for(state="running")["visitor"]


def set_clock(year, hour):
    time.clock_settime(time.CLOCK_REALTIME, calendar.timegm((year, 1, 14, hour, 0, 0)))


def set_zone(name):
    run("ln", "-sfn", f"/usr/share/zoneinfo/{name}", "/etc/localtime")


@pytest.fixture
def clock_put_back():
    offset = time.time() - time.monotonic()
    yield
    time.clock_settime(time.CLOCK_REALTIME, offset + time.monotonic())


def test_opening_hours_follow_clock_and_zone_and_no_jump_upsets_a_timer(vkms, clock_put_back):
    def wait_for_power(state):
        wait_until(lambda: (vkms.connector / "dpms").read_text().strip() == state, f"it is {state}")

    set_zone("UTC")
    set_clock(1970, 3)
    pid = serve("[kiosk]\nhours = 9:00-17:00\nsleep = 1h\n" + game("a"))["pid"]
    ctl("message", "still here", "--seconds", "3000")
    set_clock(2031, 3)
    wait_for(blanked_by="hours", open=False)
    wait_for_power("Off")
    set_zone("Asia/Tokyo")
    wait_for(state="running")
    wait_for_power("On")
    set_clock(2030, 12)
    wait_for(blanked_by="hours")
    set_zone("UTC")
    seen = wait_for(state="running")
    assert (seen["pid"], seen["restarts"], seen["message"]) == (pid, 0, "still here")
    assert 0 < seen["now"] - seen["started"] < 3000
