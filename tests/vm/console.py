"""The guest's virtual terminals, as the kernel reports them."""

import fcntl
import os
import struct
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from guest import require_guest, wait_until

# From linux/kd.h and linux/vt.h.
KDSETMODE, KDGETMODE, KDGKBMODE, KDSKBMODE = 0x4B3A, 0x4B3B, 0x4B44, 0x4B45
VT_GETMODE, VT_SETMODE, VT_RELDISP, VT_ACTIVATE = 0x5601, 0x5602, 0x5605, 0x5606
KD_TEXT, KD_GRAPHICS = 0, 1
K_XLATE, K_UNICODE, K_OFF = 1, 3, 4
VT_AUTO, VT_PROCESS = 0, 1


@contextmanager
def terminal(number: int = 1) -> Iterator[int]:
    require_guest()
    fd = os.open(f"/dev/tty{number}", os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    try:
        yield fd
    finally:
        os.close(fd)


def active() -> int:
    return int(Path("/sys/class/tty/tty0/active").read_text().removeprefix("tty"))


def state(number: int = 1) -> tuple[int, int, int]:
    """The display mode, the keyboard mode and the switching mode."""
    with terminal(number) as fd:
        display, keyboard, switching = (fcntl.ioctl(fd, request, bytes(8))[0]
                                        for request in (KDGETMODE, KDGKBMODE, VT_GETMODE))
    return display, keyboard, switching


def is_text(number: int = 1) -> bool:
    return state(number)[:2] == (KD_TEXT, K_UNICODE)


def set_state(number: int, display: int, keyboard: int, switching: int) -> None:
    with terminal(number) as fd:
        fcntl.ioctl(fd, KDSETMODE, display)
        fcntl.ioctl(fd, KDSKBMODE, keyboard)
        fcntl.ioctl(fd, VT_SETMODE, struct.pack("bbhhh", switching, 0, 0, 0, 0))


def switch_to(number: int) -> None:
    def has_switched() -> bool:
        # Asked again and again: a seat manager drops a request that meets it mid-switch.
        fcntl.ioctl(fd, VT_ACTIVATE, number)
        return active() == number

    with terminal(number) as fd:
        wait_until(has_switched, f"tty{number} is in front")


def reset() -> None:
    for number in {1, active()}:
        set_state(number, KD_TEXT, K_UNICODE, VT_AUTO)
    switch_to(1)
