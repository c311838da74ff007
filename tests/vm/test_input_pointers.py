"""Mice, touchpads, pens and touch screens, through a game on the KMS host: case I5."""

import time

import pytest
from PIL import Image, ImageChops

from guest import host, wait_until
from input_rig import bare_rig, rig  # noqa: F401
from uinput_devices import Device, Mouse, TouchScreen, code

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
SQUARES = {RED: (40, 30), GREEN: (270, 120)}  # their centres, in input-game's 320x180


def numbers(line):
    return tuple(float(word) for word in line.split()[-2:])


def kinds(events):
    return [" ".join(line.split()[:2]) for line in events]


def box_of(picture, colour):
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, colour))
    return difference.convert("L").point(lambda level: 255 * (level == 0)).getbbox()


def place_of(picture, colour):
    """As fractions of the screen."""
    left, top, right, bottom = box_of(picture, colour)
    return (left + right) / 2 / picture.width, (top + bottom) / 2 / picture.height


def wait_for_picture(rig):
    return wait_until(lambda: (picture := rig.scanout()) and box_of(picture, GREEN) and picture,
                      "the game is on the screen")


@pytest.mark.parametrize("flags", [
    "--rotate 0",
    "--rotate 90 --margin 60",
    pytest.param("--rotate 180 --margin 35", marks=pytest.mark.full),
    pytest.param("--rotate 270", marks=pytest.mark.full),
])
def test_i5_a_touch_or_click_lands_on_what_is_shown_there(rig, flags):
    screen = rig.add(TouchScreen())
    rig.start("--mode", "640x480", *flags.split())
    picture = wait_for_picture(rig)
    assert box_of(picture, BLUE) != (0, 0, *picture.size), "there should be black bars"

    for colour, centre in SQUARES.items():
        screen.send(screen.at(0, *place_of(picture, colour)), screen.lifted(0))
        down, up = rig.sync()
        assert numbers(down) == numbers(up) == pytest.approx(centre, abs=0.75)

    host("click", *place_of(picture, GREEN))
    rig.game.expect("-button 0")
    *_, move, down, up = rig.sync()
    assert (down, up) == ("+button 0", "-button 0")
    assert numbers(move) == pytest.approx(SQUARES[GREEN], abs=0.75)


def test_i5_there_is_no_cursor_until_a_mouse_moves(rig):
    screen, mouse = rig.add(TouchScreen()), rig.add(Mouse())
    rig.start("--mode", "640x480")
    before = wait_for_picture(rig)
    assert (255, 255, 255) not in {colour for _, colour in before.getcolors(4096)}
    screen.send(screen.at(0, 0.5, 0.5), screen.at(0, 0.6, 0.5), screen.lifted(0))
    rig.sync()
    assert rig.scanout() == before

    mouse.send("REL_X=20 REL_Y=10")
    x, y = numbers(rig.sync()[-1])
    assert x > 160 and y > 90
    cursor = wait_until(lambda: ImageChops.difference(rig.scanout(), before).getbbox(),
                        "a cursor shows")
    left, top, right, _ = box_of(before, BLUE)
    scale = (right - left) / 320
    assert cursor[:2] == pytest.approx((left + x * scale, top + y * scale), abs=2 * scale)


def test_i5_fingers_on_two_screens_keep_their_numbers(rig):
    one, two = rig.add(TouchScreen()), rig.add(TouchScreen())
    rig.start()
    one.send(one.at(3, 0.2, 0.5), one.at(7, 0.4, 0.5))
    assert kinds(rig.sync()) == ["+finger 0", "+finger 1"]
    two.send(two.at(3, 0.6, 0.5))
    assert kinds(rig.sync()) == ["+finger 2"]
    one.send(one.lifted(3), one.at(7, 0.75, 0.5))
    events = rig.sync()
    assert kinds(events) == ["-finger 0", "~finger 1"]
    assert numbers(events[1]) == pytest.approx((240, 90), abs=0.5)

    palm = 2  # libinput cancels a touch that turns out to be one
    one.send(f"ABS_MT_SLOT=7 ABS_MT_TOOL_TYPE={palm}")
    assert kinds(rig.sync()) == ["!finger 1"]
    rig.unplug(two)
    assert kinds(rig.sync()) == ["!finger 2"]
    assert rig.held == []


def test_a_mouse_has_five_buttons_and_two_fine_wheels(rig):
    mouse = rig.add(Mouse())
    rig.start()
    mouse.send("REL_WHEEL=-1 REL_WHEEL_HI_RES=-120", "REL_WHEEL_HI_RES=-30")
    assert [sum(axis) for axis in zip(*map(numbers, rig.sync()))] == [0, 1.25]
    mouse.send("REL_HWHEEL=1 REL_HWHEEL_HI_RES=120")
    assert rig.sync() == ["wheel 1 0"]

    for number, name in enumerate(["LEFT", "RIGHT", "MIDDLE", "SIDE", "EXTRA"]):
        mouse.send(f"BTN_{name}=1")
        rig.game.expect(rf"\+button {number}")
    rig.unplug(mouse)
    rig.sync()
    assert rig.held == []


def test_a_touchpad_taps_to_click_and_scrolls_with_two_fingers(rig):
    pad = rig.add(TouchScreen("BTN_LEFT BTN_TOOL_FINGER BTN_TOOL_DOUBLETAP", "INPUT_PROP_POINTER"))
    rig.start()
    pad.send(f"{pad.at(0, 0.5, 0.5)} BTN_TOUCH=1 BTN_TOOL_FINGER=1",
             f"{pad.lifted(0)} BTN_TOUCH=0 BTN_TOOL_FINGER=0")
    rig.game.expect("-button 0")
    assert rig.sync() == ["+button 0", "-button 0"]

    for step in range(30):
        y = 0.3 + step / 100
        pad.send(f"{pad.at(0, 0.4, y)} {pad.at(1, 0.55, y)} BTN_TOUCH=1 BTN_TOOL_DOUBLETAP=1")
        time.sleep(0.01)  # libinput discards a finger that moves faster than a hand can
    assert float(rig.game.expect(r"wheel 0 (\S+)")[1]) > 0


def test_a_pen_is_a_mouse(rig):
    pen = rig.add(Device("BTN_TOOL_PEN BTN_TOUCH BTN_STYLUS", resolution=50,
                         axes=dict.fromkeys(["ABS_X", "ABS_Y"], (0, 9999, 0)),
                         input_props=[code("INPUT_PROP_DIRECT")]))
    rig.start()
    pen.send("BTN_TOOL_PEN=1 ABS_X=2500 ABS_Y=5000", "BTN_TOUCH=1", "BTN_STYLUS=1",
             "BTN_TOUCH=0 BTN_STYLUS=0", "BTN_TOOL_PEN=0")
    events = rig.sync()
    assert numbers(events[0]) == pytest.approx((80, 90), abs=0.5)
    assert [line for line in events if line[0] == "+"] == ["+button 0", "+button 1"]
    assert rig.held == []
