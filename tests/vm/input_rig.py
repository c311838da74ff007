"""A game, the devices plugged into it, and what it made of them."""

import ctypes
import fcntl
import os
import signal
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Callable, Iterator, TypeVar

import pytest

from guest import Program, run, wait_until
from screen import Screen
from uinput_devices import Device, code

EVIOCREVOKE = 0x40044591

AnyDevice = TypeVar("AnyDevice", bound=Device)


def keys(script: str) -> list[str]:
    """keys("+KEY_A -KEY_A") is the lines that input-game prints for a press and a release."""
    return [f"{word[0]}key {code(word[1:])}" for word in script.split()]


class Rig:
    game: Program
    marker: Device

    def __init__(self, build: Path, start: Callable[..., Program]) -> None:
        self._build, self._start = build, start
        self.scanout = Screen(build, "vkms").scanout
        self._devices: list[Device] = []
        self._read = 0
        self.held: list[str] = []  # the polled state at the last sync

    def start(self, *flags: object, program: str = "tests/vm/input-game", ready: str = "^ready",
              wrapper: tuple[str, ...] = (), **environment: str) -> None:
        run("udevadm", "settle")
        self.game = self._start(*wrapper, self._build / program, "--backend", "kms", *flags,
                                env=os.environ | environment)
        self._read = 0
        if ready:
            self.game.expect(ready)

    def add(self, device: AnyDevice) -> AnyDevice:
        """Takes care of a device that the game need not have opened yet."""
        self._devices.append(device)
        return device

    def add_marker(self) -> Device:
        """The key that `sync` presses."""
        self.marker = self.add(Device("KEY_F24"))
        return self.marker

    def descriptors(self, device: Device) -> list[int]:
        found = []
        for fd in Path(f"/proc/{self.game.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                if os.readlink(fd) == device.path:
                    found.append(int(fd.name))
        return found

    def revoke(self, device: Device) -> None:
        """Does to the game's descriptor what the seat does just before a console switch."""
        process = os.pidfd_open(self.game.pid)
        fd = ctypes.CDLL(None).pidfd_getfd(process, self.descriptors(device)[0], 0)
        fcntl.ioctl(fd, EVIOCREVOKE, 0)
        os.close(fd)
        os.close(process)

    def wait_until_open(self, device: Device) -> None:
        wait_until(lambda: self.descriptors(device), f"the game opens {device.path}")

    def plug(self, device: AnyDevice) -> AnyDevice:
        self.wait_until_open(self.add(device))
        self._catch_up()  # libinput discards what comes while it sets a device up
        return device

    def unplug(self, device: Device) -> None:
        device.unplug()
        run("udevadm", "settle")

    def _catch_up(self) -> int:
        self.marker.tap("KEY_F24")
        self.held = self.game.expect("^sync(.*)")[1].split()
        return len(self.game.lines)

    def sync(self) -> list[str]:
        """The events since the last call, of all that has been sent. Repeats and their text are
        left out, since they depend on the machine's load."""
        end = self._catch_up()
        lines, self._read = self.game.lines[self._read:end], end
        return [line for before, line in zip(["", *lines], lines)
                if not line.startswith(("sync", "ready", "tap", "tearless:", "*key"))
                and not (before.startswith("*key") and line.startswith("text"))]

    @contextmanager
    def stalled(self) -> Iterator[None]:
        os.kill(self.game.pid, signal.SIGSTOP)
        status = Path(f"/proc/{self.game.pid}/status")
        wait_until(lambda: "(stopped)" in status.read_text(), "the game stops")
        try:
            yield
        finally:
            os.kill(self.game.pid, signal.SIGCONT)

    def clean_up(self) -> None:
        for device in self._devices:
            device.unplug()


@pytest.fixture
def bare_rig(build: Path, start: Callable[..., Program]) -> Iterator[Rig]:
    made = Rig(build, start)
    yield made
    made.clean_up()


@pytest.fixture
def rig(bare_rig: Rig) -> Rig:
    bare_rig.add_marker()
    return bare_rig
