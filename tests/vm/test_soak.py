"""The daemon under random disturbances. `./dev soak daemon` runs the first test for 30 minutes."""

import os
import signal
import time
from pathlib import Path
from random import Random

import pytest

import disturbances
import footprint
import guest
from kiosk import Kiosk
from uinput_devices import Keyboard

pytestmark = pytest.mark.full

# The allocator keeps some of what is freed.
ALLOWED = {"memory_kb": 256}
SECONDS_A_SAMPLE = 60
WARMING_SHARE = 1 / 4  # of the run, in which the heap finds its size


@pytest.fixture
def kiosk(build, start, player, vkms):
    made = Kiosk(build, start, player, vkms)
    yield made
    made.close()


def settled_footprint(kiosk):
    kiosk.settle()
    samples = []
    for _ in range(3):
        time.sleep(0.1)
        samples.append(kiosk.footprint())
    return footprint.least(samples)


def check_growth(kiosk, early):
    """A process that is on its way out may linger, so this waits for the growth to go."""
    def grown():
        return footprint.growth(early, kiosk.footprint(), ALLOWED)

    def has_shrunk():
        if grown():
            kiosk.settle()
        return not grown()

    try:
        kiosk.wait_until(has_shrunk, "it holds no more than it did")
    except AssertionError as error:
        raise AssertionError(f"{error}: {grown()}") from error


def test_the_daemon_outlasts_random_disturbances_and_does_not_grow(kiosk, pytestconfig):
    random, history = Random(pytestconfig.option.soak_seed), []

    def weather(chosen):
        history.append([each.__name__ for each in chosen])
        try:
            disturbances.weather(kiosk, random, chosen)
        except Exception:
            print(f"round {len(history)} failed. The last were:", *history[-3:], sep="\n  ")
            print(*kiosk.daemon.lines[-60:], sep="\n")
            print(kiosk.daemon.running and kiosk.status())
            raise

    # Each once, so that what is loaded on first use is there before the first sample.
    for third in range(3):
        weather(disturbances.ALL[third::3])
    early, began = settled_footprint(kiosk), time.monotonic()
    print("\nat first:", footprint.describe(early), flush=True)

    end = began + pytestconfig.option.soak_seconds
    while time.monotonic() < end:
        sample_at = min(time.monotonic() + SECONDS_A_SAMPLE, end)
        while time.monotonic() < sample_at:
            weather(disturbances.pick(random))
        sample, seconds = settled_footprint(kiosk), time.monotonic() - began
        print(f"{seconds:.0f} s, {len(history)} rounds:", footprint.describe(sample), flush=True)
        if seconds < pytestconfig.option.soak_seconds * WARMING_SHARE:
            early["memory_kb"] = max(early["memory_kb"], sample["memory_kb"])
    check_growth(kiosk, early)
    print("exits:", kiosk.status()["exits"])
    assert kiosk.daemon.stop() == 0


def test_the_soak_notices_a_stuck_key_a_dark_or_frozen_screen_growth_and_death(kiosk, monkeypatch):
    def fails(words, check, *arguments):
        with monkeypatch.context() as patch, pytest.raises(AssertionError, match=words):
            patch.setattr(guest, "PATIENCE_SECONDS", 1)
            check(*arguments)

    early = settled_footprint(kiosk)
    kiosk.wait_until_heard("keyboard")
    fails("no key is stuck", kiosk.check_nothing_is_held)
    kiosk.release("keyboard")

    kiosk.ctl("blank")
    fails("lit and flips", kiosk.check_screen)
    kiosk.ctl("wake")
    kiosk.check_screen()
    os.kill(kiosk.daemon.pid, signal.SIGSTOP)
    state = Path(f"/proc/{kiosk.daemon.pid}/status")
    kiosk.wait_until(lambda: "(stopped)" in state.read_text(), "the daemon stops")
    fails("lit and flips", kiosk.check_screen)
    os.kill(kiosk.daemon.pid, signal.SIGCONT)

    kiosk.devices["another"] = Keyboard()
    kiosk.settle()
    fails("descriptors grew", check_growth, kiosk, early)

    kiosk.daemon.stop(signal.SIGKILL)
    fails("the daemon died", kiosk.check_input)
