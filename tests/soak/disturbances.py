"""What befalls the daemon. Each does its harm, yields, and then does what would end it."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Callable, Iterator, Sequence

import console
from kiosk import DEVICES, GAMES, Kiosk

Disturbance = Callable[[Kiosk, Random], Iterator[None]]


def signal_game(kiosk: Kiosk, number: int) -> int:
    """Returns the pid of the game in front, which is 0 if another disturbance has just ended it."""
    pid = int(kiosk.status()["pid"])
    with suppress(ProcessLookupError):
        if pid:
            os.kill(pid, number)
    return pid


def switch_console(kiosk: Kiosk, random: Random) -> Iterator[None]:
    if "keyboard" in kiosk.devices and random.random() < 0.5:
        kiosk.devices["keyboard"].send("KEY_LEFTCTRL=1", "KEY_LEFTALT=1", "KEY_F2=1",
                                       "KEY_F2=0", "KEY_LEFTALT=0", "KEY_LEFTCTRL=0")
        # Once it has answered, it has read the keys: no switch is still to come.
        kiosk.status()
    console.switch_to(2)
    yield
    console.switch_to(1)


def unplug_monitor(kiosk: Kiosk, random: Random) -> Iterator[None]:
    kiosk.screen.plug(False)
    yield
    kiosk.screen.plug(True)


def unplug_devices(kiosk: Kiosk, random: Random) -> Iterator[None]:
    names = random.sample(list(DEVICES), random.randint(1, len(DEVICES)))
    for name in names:
        kiosk.devices.pop(name).unplug()
    yield
    for name in names:
        kiosk.devices[name] = DEVICES[name][0]()


def kill_game(kiosk: Kiosk, random: Random) -> Iterator[None]:
    signal_game(kiosk, random.choice([signal.SIGKILL, signal.SIGSEGV, signal.SIGTERM]))
    yield


def stall_game(kiosk: Kiosk, random: Random) -> Iterator[None]:
    pid = signal_game(kiosk, signal.SIGSTOP)
    yield
    with suppress(ProcessLookupError):
        if pid:
            os.kill(pid, signal.SIGCONT)


def hang_game(kiosk: Kiosk, random: Random) -> Iterator[None]:
    pid = signal_game(kiosk, signal.SIGSTOP)
    yield
    status = Path(f"/proc/{pid}/status")

    def is_over() -> bool:
        with suppress(FileNotFoundError, ProcessLookupError):
            return "(stopped)" not in status.read_text()
        return True
    kiosk.wait_until(is_over, "the game that hangs is ended")


def lock(kiosk: Kiosk, random: Random) -> Iterator[None]:
    if not kiosk.status()["locked"] and random.random() < 0.5:
        kiosk.ctl("calibrate")  # which the lock ends
    kiosk.ctl("lock", f"Back in {random.randint(1, 999)} minutes")
    yield
    kiosk.ctl("unlock")


def blank(kiosk: Kiosk, random: Random) -> Iterator[None]:
    kiosk.ctl("blank")
    yield
    kiosk.ctl("wake")


def show_message(kiosk: Kiosk, random: Random) -> Iterator[None]:
    kiosk.ctl("message", f"Ticket {random.randint(1, 999)}, please", "--seconds", "1")
    yield


def change_game(kiosk: Kiosk, random: Random) -> Iterator[None]:
    kiosk.ctl(*random.choice([["restart"], ["logoff"], ["run", "launcher"],
                              *(["run", name] for name in GAMES)]))
    yield


def reload(kiosk: Kiosk, random: Random) -> Iterator[None]:
    kiosk.configure(edition=random.randint(0, 1))
    kiosk.ctl("reload")
    yield


def ask(kiosk: Kiosk, random: Random) -> Iterator[None]:
    number = str(random.randint(0, 100))
    kiosk.ctl(*random.choice([["metrics"], ["screenshot", "/run/soak.png"], ["volume", number],
                              ["send", "score", number]]))
    yield


ALL: list[Disturbance] = [switch_console, unplug_monitor, unplug_devices, kill_game, stall_game,
                          hang_game, lock, blank, show_message, change_game, reload, ask]


def pick(random: Random) -> list[Disturbance]:
    return random.sample(ALL, random.choice([1, 1, 2, 3, 4]))


def weather(kiosk: Kiosk, random: Random, disturbances: Sequence[Disturbance]) -> None:
    """With controls held, begins them all and ends them in any order. Then all must be well."""
    held = random.sample(list(DEVICES), random.randint(0, len(DEVICES)))
    if held:
        kiosk.wait_until_heard(held[0])
    for name in held[1:]:
        kiosk.hold(name)

    def let_go() -> Iterator[None]:
        yield
        for name in held:
            kiosk.release(name)

    going = [let_go(), *(disturbance(kiosk, random) for disturbance in disturbances)]
    for steps in [*going, *random.sample(going, len(going))]:
        next(steps, None)
        time.sleep(random.choice([0, 0, 0.02, 0.3]))
    kiosk.check_input()
    kiosk.check_screen()
