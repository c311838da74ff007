"""Keyboards and buttons, through a game on the KMS host: cases I1, I3, I4, I6 and S1."""

import time
from pathlib import Path

import pytest

import console
from guest import host, run, wait_until
from input_rig import bare_rig, keys, rig  # noqa: F401
from uinput_devices import Device, Keyboard, Mouse, Pad, TouchScreen, code


def typed(events):
    return "".join(line.removeprefix("text ") for line in events if line.startswith("text "))


@pytest.fixture
def built_in_devices_on_another_seat():
    def retag(rules):
        file.write_text(rules)
        run("udevadm", "control", "--reload")
        run("udevadm", "trigger", "--settle", "--subsystem-match=input", "--sysname-match=event*")

    file = Path("/run/udev/rules.d/99-other-seat.rules")
    file.parent.mkdir(exist_ok=True)
    retag('SUBSYSTEM=="input", DEVPATH!="/devices/virtual/*", ENV{ID_SEAT}="seat1"\n')
    yield
    retag("")


def test_i1_a_game_starts_with_no_device_and_takes_one_that_comes(
        built_in_devices_on_another_seat, bare_rig):
    bare_rig.start()
    assert "/dev/input" not in run("ls", "-l", f"/proc/{bare_rig.game.pid}/fd")
    bare_rig.wait_until_open(bare_rig.add_marker())
    host("key", "x")
    wait_until(lambda: bare_rig.marker.tap("KEY_F24") or "sync" in bare_rig.game.lines,
               "the game sees the new key")
    assert set(bare_rig.game.lines) == {"ready", "sync"}


def test_i1_unplugging_a_keyboard_releases_the_keys_that_it_alone_held(rig):
    one, two = rig.add(Keyboard()), rig.add(Keyboard())
    rig.start()
    one.send("KEY_LEFTSHIFT=1", "KEY_LEFT=1", "KEY_UP=1")
    assert rig.sync() == keys("+KEY_LEFTSHIFT +KEY_LEFT +KEY_UP")
    two.send("KEY_LEFT=1")
    assert rig.sync() == []

    rig.unplug(one)
    assert sorted(rig.sync()) == sorted(keys("-KEY_LEFTSHIFT -KEY_UP"))
    assert rig.held == [f"key={code('KEY_LEFT')}"]
    two.send("KEY_LEFT=0")
    assert rig.sync() == keys("-KEY_LEFT")
    rig.plug(Keyboard()).tap("KEY_A")
    assert typed(rig.sync()) == "a"


def test_i1_a_keyboard_that_returns_under_its_old_name_during_a_stall_works(rig):
    """As when a USB hub resets while a level loads. The seat knows a device only by its node."""
    old = rig.add(Keyboard())
    rig.start()
    old.send("KEY_LEFT=1")
    assert rig.sync() == keys("+KEY_LEFT")
    with rig.stalled():
        rig.unplug(old)
        new = rig.add(Keyboard())
        run("udevadm", "settle")
    assert new.path == old.path
    rig.wait_until_open(new)
    assert rig.sync() == keys("-KEY_LEFT")
    new.tap("KEY_UP")
    assert rig.sync() == keys("+KEY_UP -KEY_UP")


def test_what_was_down_before_the_game_started_sends_nothing(rig):
    keyboard, buttons, pad = rig.add(Keyboard()), rig.add(Device("BTN_0")), rig.add(Pad())
    keyboard.send("KEY_ENTER=1")
    buttons.send("BTN_0=1")
    pad.send("BTN_A=1")
    rig.start()
    keyboard.send("KEY_ENTER=2", "KEY_ENTER=0")
    buttons.send("BTN_0=2", "BTN_0=0")
    pad.send("ABS_X=100", "BTN_A=0")
    assert rig.sync() == ["+pad 0"]


def test_i3_gpio_buttons_are_keys_whatever_their_codes(rig):
    devices = {"KEY_UP": rig.add(Device("KEY_UP KEY_DOWN")),
               "BTN_1": rig.add(Device("BTN_0 BTN_1")),
               "BTN_2": rig.add(Device("BTN_2 KEY_ENTER"))}
    rig.start()
    for name, device in devices.items():
        device.tap(name)
        assert rig.sync() == keys(f"+{name} -{name}")
    devices["BTN_1"].send("BTN_0=1")
    assert rig.sync() == keys("+BTN_0")
    rig.unplug(devices["BTN_1"])
    assert rig.sync() == keys("-BTN_0")


@pytest.fixture
def french_system():
    file = Path("/etc/default/keyboard")
    file.write_text('XKBMODEL="pc105"\nXKBLAYOUT="fr"\n')
    yield
    file.unlink()


def test_i4_keys_play_by_place_and_type_by_the_systems_layout(french_system, rig):
    rig.start(LANG="C", LC_ALL="")
    host("key", "q")
    rig.game.expect(keys("-KEY_Q")[0])
    assert rig.sync() == [*keys("+KEY_Q"), "text a", *keys("-KEY_Q")]
    rig.plug(Keyboard()).tap("KEY_LEFTBRACE", "KEY_E", "KEY_2")
    assert typed(rig.sync()) == "êé"


def test_i4_a_held_key_repeats_but_not_in_a_burst_after_a_stall(rig):
    keyboard = rig.add(Keyboard())
    rig.start()

    def repeats():
        return rig.game.lines.count(keys("*KEY_A")[0])

    pressed_at = time.monotonic()
    keyboard.send("KEY_A=1")
    wait_until(lambda: repeats() >= 3, "the key repeats")
    with rig.stalled():
        stalled_at = time.monotonic()
        time.sleep(1.5)
        pressed_at += time.monotonic() - stalled_at
    seen = repeats()
    wait_until(lambda: repeats() > seen, "the key repeats again")
    keyboard.send("KEY_A=0")
    rig.sync()
    assert repeats() <= (time.monotonic() - pressed_at - 0.4) * 25 + 3
    assert rig.game.lines.count("text a") == repeats() + 1

    seen = repeats()
    time.sleep(0.2)
    assert (rig.sync(), repeats()) == ([], seen)


def test_caps_lock_lights_every_keyboard_until_the_game_ends(rig):
    one = rig.add(Keyboard())
    rig.start()
    one.tap("KEY_CAPSLOCK")
    wait_until(lambda: one.is_lit("capslock"), "the light is on")
    two = rig.plug(Keyboard())
    assert two.is_lit("capslock")
    two.tap("KEY_A")
    assert typed(rig.sync()) == "A"
    rig.game.stop()
    assert not one.is_lit("capslock")


def test_i6_a_press_and_release_within_one_tick_is_seen(rig):
    keyboard, pad, screen = rig.add(Keyboard()), rig.add(Pad()), rig.add(TouchScreen())
    rig.start()
    with rig.stalled():
        keyboard.tap("KEY_LEFT")
        pad.tap("BTN_A")
        screen.send(screen.at(0, 0.5, 0.5), screen.lifted(0))
    rig.sync()
    assert {line for line in rig.game.lines if line.startswith("tap")} == {
        f"tap key {code('KEY_LEFT')}", "tap action", "tap pad", "tap finger"}
    assert rig.held == []


def test_s1_nothing_stays_held_or_changes_player_across_a_console_switch(rig):
    keyboard, mouse, screen = rig.add(Keyboard()), rig.add(Mouse()), rig.add(TouchScreen())
    rig.start(XKB_DEFAULT_LAYOUT="klingon")
    assert 'no keyboard layout "klingon"' in rig.game.output
    first, second = rig.plug(Pad("usb-1")), rig.plug(Pad("usb-2"))
    second.send("BTN_A=1")
    mouse.send("BTN_LEFT=1")
    screen.send(screen.at(0, 0.5, 0.5))
    keyboard.send("KEY_LEFT=1")
    rig.sync()
    assert len(rig.held) == 4

    keyboard.send("KEY_LEFTCTRL=1", "KEY_LEFTALT=1", "KEY_F2=1")
    wait_until(lambda: console.active() == 2, "tty2 is in front")
    keyboard.send("KEY_F2=0", "KEY_LEFTALT=0", "KEY_LEFTCTRL=0", "KEY_LEFT=0", "KEY_B=1", "KEY_B=0")
    rig.unplug(first)
    console.switch_to(1)
    rig.game.expect("^back")
    events = rig.sync()
    assert rig.held == []
    assert [line for line in events if "pad" in line] == ["-pad 0"]
    assert not set(events) & set(keys("+KEY_F2 +KEY_B"))

    keyboard.tap("KEY_C")
    second.send("BTN_A=0", "BTN_B=1")
    assert typed(rig.sync()) == "c"
    assert rig.held == ["1:east=1"]


def test_s1_a_pad_that_is_revoked_before_the_game_is_told_stays_connected(rig):
    first, second = rig.add(Pad("usb-1")), rig.add(Pad("usb-2"))
    rig.start()
    rig.sync()
    rig.revoke(second)
    rig.unplug(first)
    assert len([line for line in rig.sync() if line.startswith("-pad")]) == 1


def test_with_no_udevd_keys_and_pads_work_and_the_log_says_why_no_more_does(rig):
    keyboard, pad = rig.add(Keyboard()), rig.add(Pad())
    rig.start(wrapper=("/usr/bin/unshare", "--mount", "sh", "-c",
                       'mount -t tmpfs empty /run/udev && exec "$@"', "sh"))
    assert rig.game.output.count("udevd has not seen") == 1
    keyboard.tap("KEY_A")
    pad.send("BTN_A=1")
    rig.game.expect("control 0:south=1")
    assert typed(rig.sync()) == "a"
