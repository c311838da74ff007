"""The daemon that is being soaked in the VM, and the checks that it is well."""

import json
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable

import footprint
from footprint import Footprint
from guest import PATIENCE_SECONDS, Program, run, wait_until
from screen import Screen, environment
from uinput_devices import Device, Keyboard, Mouse, Pad, TouchScreen

GAMES = ["one", "two"]
SOCKET = "/run/soak-control"
REPLY_HEADER_BYTES = 12
# Else the C library keeps freed buffers and the stacks of ended threads, which would hide a leak.
KEEP_NOTHING = ":".join(["glibc.malloc.mmap_threshold=65536", "glibc.malloc.trim_threshold=65536",
                         "glibc.malloc.arena_max=1", "glibc.pthread.stack_cache_size=0"])
CONFIG = """[kiosk]
user = {user}
socket = {socket}
state_folder = /run/soak
metrics_file = /run/soak-metrics
vt_switching = yes
idle = never
healthy = 1s
retry = 1s
[display]
mode = 640x480
fps = 10
"""
GAME = """[game {name}]
command = {program}
environment = EDITION={edition}
hang_time = 3s
start_time = 2 min
"""

# How to make a device, a report that holds something down on it, and one that lets go.
DEVICES: dict[str, tuple[Callable[[], Device], str, str]] = {
    "keyboard": (Keyboard, "KEY_LEFTSHIFT=1 KEY_A=1", "KEY_A=0 KEY_LEFTSHIFT=0"),
    "mouse": (Mouse, "REL_X=3 BTN_LEFT=1", "BTN_LEFT=0"),
    "panel": (TouchScreen, TouchScreen.at(0, 0.5, 0.5), TouchScreen.lifted(0)),
    "pad": (Pad, "BTN_A=1 ABS_X=30000", "BTN_A=0 ABS_X=0"),
}


class Kiosk:
    def __init__(self, build: Path, start: Callable[..., Program], user: str,
                 screen: Screen) -> None:
        self.build, self.user, self.screen = build, user, screen
        self.devices = {name: make() for name, (make, _, _) in DEVICES.items()}
        self.marker = Device("KEY_F24")
        self.config = Path("/run/soak.ini")
        self.configure(edition=0)
        run("udevadm", "settle")
        self.daemon = start("engine/cli/tearless", "daemon", "--config", self.config,
                            env=environment(GLIBC_TUNABLES=KEEP_NOTHING))
        self.daemon.expect("starting launcher")

    def close(self) -> None:
        for device in [self.marker, *self.devices.values()]:
            device.unplug()

    def configure(self, edition: int) -> None:
        """A reload restarts the games if the edition has changed."""
        program = self.build / "tests/soak/held-game"
        self.config.write_text(CONFIG.format(user=self.user, socket=SOCKET) + "".join(
            GAME.format(name=name, program=program, edition=edition) for name in GAMES))

    def check_alive(self) -> None:
        assert self.daemon.running, f"the daemon died: {self.daemon.process.returncode}"

    def wait_until(self, condition: Callable[[], Any], what: str) -> Any:
        def while_alive() -> Any:
            self.check_alive()
            return condition()
        return wait_until(while_alive, what)

    def ctl(self, *words: str) -> str:
        self.check_alive()
        return run(self.build / "engine/cli/tearless", "ctl", "--socket", SOCKET, *words)

    def status(self) -> dict[str, Any]:
        """By the protocol itself, as starting `tearless ctl` would take most of the time."""
        self.check_alive()
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as line:
            line.settimeout(PATIENCE_SECONDS)
            line.connect(SOCKET)
            line.send(b"1\0status\0--json\0")
            return dict(json.loads(line.recv(1 << 16)[REPLY_HEADER_BYTES:].rstrip(b"\0")))

    def in_front(self) -> dict[str, int]:
        """The gauges and the pid of the game that is being played, or nothing."""
        status = self.status()
        if status["state"] != "running":
            return {}
        if status["game"] == "launcher":
            self.ctl("run", GAMES[0])
        return next(({"pid": game["pid"]} | game["gauges"] for game in status["games"]
                     if game["name"] == status["game"] and "marks" in game["gauges"]), {})

    def hold(self, name: str) -> None:
        self.devices[name].send(DEVICES[name][1])

    def release(self, name: str) -> None:
        if name in self.devices:
            self.devices[name].send(DEVICES[name][2])

    def wait_until_heard(self, name: str) -> None:
        """Leaves it held."""
        def is_heard() -> bool:
            if self.in_front().get("held"):
                return True
            # A game that has only just started is not told of what was down before.
            self.release(name)
            self.hold(name)
            return False
        self.hold(name)
        self.wait_until(is_heard, f"the game hears the {name}")

    def check_nothing_is_held(self) -> None:
        self.wait_until(lambda: self.in_front().get("held") == 0, "no key is stuck")

    def check_input(self) -> None:
        before = self.wait_until(self.in_front, "a game runs")

        def marked() -> dict[str, int]:
            self.marker.tap("KEY_F24")
            now = self.in_front()
            earlier = before["marks"] if now.get("pid") == before["pid"] else 0
            return now if now.get("marks", 0) > earlier else {}

        if self.wait_until(marked, "the game hears a key")["held"]:
            self.check_nothing_is_held()

    def check_screen(self) -> None:
        def flips() -> bool:
            seen = self.screen.watch(0.25)
            return (int(seen["flips"]) > 0 and seen["console"] == "0" and int(seen["colours"]) > 1
                    and (self.screen.connector / "dpms").read_text() == "On\n")
        self.wait_until(flips, "the screen is lit and flips")

    def has_every_device(self) -> bool:
        held = set()
        for fd in Path(f"/proc/{self.daemon.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                held.add(os.readlink(fd))
        return all(device.path in held for device in self.devices.values())

    def settle(self) -> None:
        """The same state each time: no banner, and the launcher and both games running."""
        self.ctl("message", "")
        for name in ["launcher", *reversed(GAMES)]:
            self.ctl("run", name)
            self.wait_until(lambda: {"game": name, "state": "running"}.items()
                            <= self.status().items(), f"{name} runs")
        self.wait_until(self.has_every_device, "it has opened every device")
        self.check_screen()

    def footprint(self) -> Footprint:
        return footprint.measure(self.daemon.pid)
