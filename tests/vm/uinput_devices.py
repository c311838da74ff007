"""Input devices that the guest's kernel, udev and libinput cannot tell from real ones."""

import fcntl
import os
import select
import struct
import threading
from pathlib import Path
from typing import Any, Iterable

from evdev import UInput, ecodes  # type: ignore

from guest import require_guest

EVENT = struct.Struct("llHHi")
TOUCH_RANGE = 10000

# From linux/uinput.h, for 64 bits. An upload is a request, a result and two struct ff_effect.
UI_GET_SYSNAME = 0x8040552C
UI_BEGIN_FF_UPLOAD, UI_END_FF_UPLOAD = 0xC06855C8, 0x406855C9
UI_BEGIN_FF_ERASE, UI_END_FF_ERASE = 0xC00C55CA, 0x400C55CB
UPLOAD = struct.Struct("Ii10xH4xHH76x")

Axes = dict[str, tuple[int, int, int]]  # minimum, maximum, value at rest


def code(name: str) -> int:
    return int(ecodes.ecodes[name])


def code_range(first: str, last: str) -> range:
    return range(code(first), code(last) + 1)


def type_of(name: str) -> int:
    return code("EV_" + name.split("_")[0].replace("BTN", "KEY"))


class QuickUInput(UInput):  # type: ignore[misc]
    def _find_device(self) -> None:
        """The base class would sleep, then open every device in search of this one's name."""


class Device:
    def __init__(self, codes: str = "", keys: Iterable[int] = (), axes: Axes | None = None,
                 resolution: int = 0, **identity: Any) -> None:
        require_guest()
        events: dict[int, list[Any]] = {ecodes.EV_KEY: list(keys)}
        for name in codes.split():
            events.setdefault(type_of(name), []).append(code(name))
        for name, (low, high, rest) in (axes or {}).items():
            events.setdefault(ecodes.EV_ABS, []).append(
                (code(name), (rest, low, high, 0, 0, resolution)))
        self._uinput = QuickUInput(events, **identity)
        self.fd: int = self._uinput.fd
        sysname = fcntl.ioctl(self.fd, UI_GET_SYSNAME, bytes(64)).rstrip(b"\0").decode()
        self.sysfs = Path("/sys/class/input", sysname)
        self.path = "/dev/input/" + next(self.sysfs.glob("event*")).name

    def send(self, *reports: str) -> None:
        """Each report is words such as "KEY_A=1". All reach the kernel in one write."""
        data = b""
        for report in reports:
            for name, value in (word.split("=") for word in f"{report} SYN_REPORT=0".split()):
                data += EVENT.pack(0, 0, type_of(name), code(name), int(value))
        os.write(self.fd, data)

    def tap(self, *names: str) -> None:
        self.send(*(f"{name}={value}" for name in names for value in (1, 0)))

    def unplug(self) -> None:
        self._uinput.close()


class Keyboard(Device):
    def __init__(self) -> None:
        super().__init__("LED_NUML LED_CAPSL LED_SCROLLL", code_range("KEY_ESC", "KEY_COMPOSE"))

    def is_lit(self, light: str) -> bool:
        return next(self.sysfs.glob(f"*::{light}/brightness")).read_text().strip() != "0"


class Mouse(Device):
    def __init__(self) -> None:
        super().__init__("REL_X REL_Y REL_WHEEL REL_HWHEEL REL_WHEEL_HI_RES REL_HWHEEL_HI_RES",
                         code_range("BTN_LEFT", "BTN_EXTRA"))


class TouchScreen(Device):
    """Positions are fractions of its width and height."""

    def __init__(self, codes: str = "", kind: str = "INPUT_PROP_DIRECT") -> None:
        axes = dict.fromkeys(["ABS_X", "ABS_Y", "ABS_MT_POSITION_X", "ABS_MT_POSITION_Y"],
                             (0, TOUCH_RANGE - 1, 0))
        axes |= {"ABS_MT_SLOT": (0, 9, 0), "ABS_MT_TRACKING_ID": (0, 65535, 0),
                 "ABS_MT_TOOL_TYPE": (0, 2, 0)}
        super().__init__(f"BTN_TOUCH {codes}", axes=axes, resolution=100, input_props=[code(kind)])

    @staticmethod
    def at(slot: int, x: float, y: float) -> str:
        """The report that puts a finger down, or moves it."""
        return (f"ABS_MT_SLOT={slot} ABS_MT_TRACKING_ID={slot} "
                f"ABS_MT_POSITION_X={int(x * TOUCH_RANGE)} "
                f"ABS_MT_POSITION_Y={int(y * TOUCH_RANGE)}")

    @staticmethod
    def lifted(slot: int) -> str:
        return f"ABS_MT_SLOT={slot} ABS_MT_TRACKING_ID=-1"


class Pad(Device):
    """An Xbox 360 pad, as xpad declares it."""

    def __init__(self, port: str = "usb-1", codes: str = "", product: int = 0x028E) -> None:
        axes = dict.fromkeys(["ABS_X", "ABS_Y", "ABS_RX", "ABS_RY"], (-32768, 32767, 0))
        axes |= dict.fromkeys(["ABS_Z", "ABS_RZ"], (0, 255, 0))
        axes |= dict.fromkeys(["ABS_HAT0X", "ABS_HAT0Y"], (-1, 1, 0))
        super().__init__(f"BTN_A BTN_B BTN_X BTN_Y BTN_TL BTN_TR {codes}",
                         code_range("BTN_SELECT", "BTN_THUMBR"), axes, name="Test pad",
                         vendor=0x045E, product=product, phys=port)


class RumblePad(Pad):
    """`felt` has (heavy, light, milliseconds) for each effect played, and "stop" for each stop."""

    def __init__(self, port: str) -> None:
        super().__init__(port, "FF_RUMBLE")
        self.felt: list[tuple[int, int, int] | str] = []
        self._effect = (0, 0, 0)
        self._plugged = True
        self._motor = threading.Thread(target=self._serve)
        self._motor.start()

    def _serve(self) -> None:
        while self._plugged:
            if select.select([self.fd], [], [], 0.1)[0]:
                self._answer(*EVENT.unpack(os.read(self.fd, EVENT.size))[2:])

    def _answer(self, kind: int, what: int, value: int) -> None:
        if kind == ecodes.EV_FF:
            self.felt.append(self._effect if value else "stop")
        elif (kind, what) == (ecodes.EV_UINPUT, ecodes.UI_FF_UPLOAD):
            upload = fcntl.ioctl(self.fd, UI_BEGIN_FF_UPLOAD, UPLOAD.pack(value, 0, 0, 0, 0))
            _, _, milliseconds, heavy, light = UPLOAD.unpack(upload)
            self._effect = (heavy, light, milliseconds)
            fcntl.ioctl(self.fd, UI_END_FF_UPLOAD, upload)
        elif (kind, what) == (ecodes.EV_UINPUT, ecodes.UI_FF_ERASE):
            erase = fcntl.ioctl(self.fd, UI_BEGIN_FF_ERASE, struct.pack("IiI", value, 0, 0))
            fcntl.ioctl(self.fd, UI_END_FF_ERASE, erase)

    def unplug(self) -> None:
        self._plugged = False
        self._motor.join()
        super().unplug()
