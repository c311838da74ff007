"""Gamepads, through a game on the KMS host: cases I1, I2 and I3."""

import ctypes
import math
import os
import random

import pytest

from guest import wait_until
from input_rig import bare_rig, keys, rig  # noqa: F401
from uinput_devices import Device, Pad, RumblePad, code, code_range


def test_i2_a_pad_is_read_once_and_its_motion_sensors_not_at_all(rig):
    axes = dict.fromkeys(["ABS_X", "ABS_Y", "ABS_Z", "ABS_RX"], (-99, 99, 0))
    sensors = rig.add(Device(axes=axes, input_props=[code("INPUT_PROP_ACCELEROMETER")]))
    pad = rig.add(Pad(codes="KEY_RECORD"))
    rig.start()
    assert rig.sync() == ["+pad 0"]
    assert (len(rig.descriptors(pad)), rig.descriptors(sensors)) == (1, [])

    pad.send("ABS_X=4000 ABS_Y=-4000 ABS_Z=8")
    assert rig.sync() == []
    pad.send("BTN_X=1 ABS_X=-19661 ABS_Y=0 ABS_RY=32767 ABS_RZ=255 ABS_HAT0Y=-1")
    rig.sync()
    assert rig.held == ["0:west=1", "0:r2=1", "0:d-up=1", "0:left=0.5", "0:r-down=1"]
    pad.tap("KEY_RECORD")
    assert rig.sync() == keys("+KEY_RECORD -KEY_RECORD")


def test_i2_the_state_is_right_after_the_kernel_drops_events(rig):
    pad = rig.add(Pad())
    rig.start()
    pad.send("BTN_A=1 ABS_HAT0X=1")
    rig.sync()
    with rig.stalled():
        pad.send("BTN_A=0 BTN_B=1 ABS_HAT0X=0 ABS_Z=255", "BTN_TL=1", "BTN_TL=0")
        pad.send(*["ABS_X=1", "ABS_X=2"] * 500)
    assert "control 0:l1=1" not in rig.sync(), "the kernel's buffer should have overflowed"
    assert rig.held == ["0:east=1", "0:l2=1"]
    pad.send("BTN_B=0")
    assert rig.sync() == ["control 0:east=0"]


def test_i1_a_pad_that_returns_is_the_same_player(rig):
    rig.start()
    first, second = rig.plug(Pad("usb-1")), rig.plug(Pad("usb-2"))
    second.send("BTN_A=1")
    assert rig.sync() == ["+pad 0", "+pad 1", "control 1:south=1"]
    first.unplug()
    rig.game.expect("-pad 0")
    rig.unplug(second)
    assert rig.sync() == ["-pad 0", "control 1:south=0", "-pad 1"]

    second = rig.plug(Pad("usb-2"))
    assert rig.sync() == ["+pad 1"]
    stranger = rig.plug(Pad("usb-3", product=0x02EA))
    assert rig.sync() == ["+pad 0"]

    stranger.unplug()
    rig.unplug(second)
    rig.sync()
    rig.plug(Pad("usb-4")).send("BTN_B=1")
    assert rig.sync() == ["+pad 1", "control 1:east=1"]


def test_rumble_reaches_the_players_own_pad_and_stops(rig):
    rig.start()
    first, second = rig.plug(RumblePad("usb-1")), rig.plug(RumblePad("usb-2"))
    effect = (65535, 16384, 1500)
    for felt, button in enumerate(["BTN_START", "BTN_SELECT", "BTN_THUMBR"]):
        second.tap(button)
        wait_until(lambda: len(second.felt) > felt, "the pad is told")
    assert second.felt == [effect, "stop", (65535, 0, 30000)]
    rig.game.stop()
    wait_until(lambda: second.felt[-1] == "stop", "the motors stop with the game")
    assert first.felt == []


def test_i3_an_arcade_encoder_works_as_it_is_and_as_a_mapping_says(rig, tmp_path):
    def encoder(product):
        # As on real ones, the axes are in a corner until the first report.
        return Device(keys=code_range("BTN_TRIGGER", "BTN_BASE6"), vendor=0x1234, product=product,
                      axes=dict.fromkeys(["ABS_X", "ABS_Y"], (0, 255, 0)))

    file = tmp_path / "tearless/gamecontrollerdb.txt"
    file.parent.mkdir()
    file.write_text("oops\r\n03000000341200000200000000000000,Mine,y:b0,dpleft:-a0\r\n")
    rig.start(XDG_CONFIG_HOME=str(tmp_path))
    plain, mapped = rig.plug(encoder(1)), rig.plug(encoder(2))
    assert rig.sync() == ["+pad 0", "+pad 1"]
    assert f"{file}:1: line skipped" in rig.game.output

    for device in plain, mapped:
        device.send("BTN_TRIGGER=1 ABS_Y=128")
    rig.sync()
    assert rig.held == ["0:south=1", "0:left=1", "1:north=1", "1:d-left=1"]


class SdlPad:
    """SDL's reading of the only pad, in input-game's words and with the documented dead zones."""

    BUTTONS = ("south east west north back guide start l3 r3 l1 r1 "
               "d-up d-down d-left d-right").split()

    def __init__(self, sdl, mappings):
        self.sdl = sdl
        sdl.SDL_GameControllerOpen.restype = ctypes.c_void_p
        sdl.SDL_GameControllerGetAxis.restype = ctypes.c_int16
        sdl.SDL_GameControllerGetButton.restype = ctypes.c_uint8
        for line in mappings:
            assert sdl.SDL_GameControllerAddMapping(line.encode()) >= 0
        self.pad = ctypes.c_void_p(sdl.SDL_GameControllerOpen(0))
        assert self.pad

    def read(self):
        self.sdl.SDL_GameControllerUpdate()
        values = {name: self.sdl.SDL_GameControllerGetButton(self.pad, index)
                  for index, name in enumerate(self.BUTTONS)}
        axes = [self.sdl.SDL_GameControllerGetAxis(self.pad, index) / 32767 for index in range(6)]
        values |= {"l2": (axes[4] - 0.05) / 0.95, "r2": (axes[5] - 0.05) / 0.95}
        for stick, x, y in ("", *axes[0:2]), ("r-", *axes[2:4]):
            length = math.hypot(x, y)
            scale = min((length - 0.2) / 0.8, 1) / length if length > 0.2 else 0
            for way, value in {"left": -x, "right": x, "up": -y, "down": y}.items():
                values[stick + way] = value * scale
        return {name: max(value, 0) for name, value in values.items()}


@pytest.fixture
def sdl():
    try:
        library = ctypes.CDLL("libSDL2-2.0.so.0")
    except OSError:
        pytest.skip("SDL is the oracle: install libsdl2-2.0-0")
    library.SDL_SetHint(b"SDL_JOYSTICK_HIDAPI", b"0")
    library.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    yield library
    library.SDL_Quit()


@pytest.mark.parametrize("identity, guids", [
    ({"vendor": 0x1234, "product": 0x5678, "version": 0x111},
     ["03000000341200007856000011010000", "03003dbb341200007856000011010000"]),
    pytest.param({"vendor": 0, "product": 0, "bustype": 0x19},
                 ["19000000313233343536370000000000", "19000000313233343536373839000000"],
                 marks=pytest.mark.full),
], ids=["by ids and crc", "by name"])
def test_i3_a_mapping_means_what_it_means_to_sdl(rig, sdl, tmp_path, identity, guids):
    buttons = "KEY_BACK BTN_1 BTN_TRIGGER BTN_TOP BTN_BASE BTN_C BTN_TRIGGER_HAPPY3".split()
    axes = {"ABS_X": (0, 255, 128), "ABS_Y": (-512, 511, 0), "ABS_RZ": (0, 1023, 512),
            "ABS_THROTTLE": (0, 255, 128), "ABS_MISC": (-100, 100, 0), "ABS_HAT0X": (-1, 1, 0),
            "ABS_HAT0Y": (-1, 1, 0), "ABS_HAT2X": (-1, 1, 0), "ABS_HAT2Y": (-1, 1, 0)}
    mappings = [f"{guids[0]},Decoy,a:b1,b:b0,",
                f"{guids[1]},Odd,a:b0,b:b6,x:b5,y:b4,back:b3,start:h1.1,guide:h1.4,dpup:h0.1,"
                "dpdown:h0.4,dpleft:-a4,dpright:+a4,leftx:a1,lefty:a0~,lefttrigger:a3~,"
                "righttrigger:b2,-rightx:h0.8,+rightx:h0.2,+righty:-a2,leftshoulder:h1.8,"]
    file = tmp_path / "pads.txt"
    file.write_text(os.linesep.join(mappings))
    pad = rig.add(Device(" ".join(buttons), axes=axes, name="123456789", **identity))
    rig.start(TEARLESS_GAMECONTROLLERDB=str(file))
    init_game_controller = 0x2000
    assert sdl.SDL_Init(init_game_controller) == 0
    oracle = SdlPad(sdl, mappings)

    chance, seen = random.Random(1), set()
    for _ in range(25):
        pad.send(" ".join([f"{name}={chance.randint(0, 1)}" for name in buttons] +
                          [f"{name}={chance.randint(*axes[name][:2])}" for name in axes]))
        rig.sync()
        ours = {name: float(value) for name, value in (word[2:].split("=") for word in rig.held)}
        theirs = oracle.read()
        assert dict.fromkeys(theirs, 0) | ours == pytest.approx(theirs, abs=0.02)
        seen |= set(ours)
    assert len(seen) == 21, "every control of the mapping should have been tried"
