"""A short form of `./dev soak demos`, and proof that each of its checks can fail."""

import importlib
import os
import sys

import pytest
from conftest import BUILD, DEMOS, SOURCE, run

pytestmark = pytest.mark.skipif("TEST_FULL" not in os.environ,
                                reason="slow: ./dev test --full runs it")


def test_every_demo_outlasts_a_minute_of_random_input():
    done = run(sys.executable, SOURCE / "tests/soak/demos.py", BUILD, "--ticks", 4000, "--out", ".")
    assert [line.split()[:2] for line in done.stdout.splitlines()[-len(DEMOS):]] == [
        [f"{name}:", "4000"] for name in DEMOS]


@pytest.mark.parametrize("fault, verdict", [
    ("none", ""), ("quit", ""), ("heap", "heap_kb grew"), ("memory", "memory_kb grew"),
    ("mapping", "mappings grew"), ("descriptor", "descriptors grew"), ("thread", "threads grew"),
    ("child", "children grew"), ("crash", "status -9"), ("failure", "status 1"),
    ("network", "status 1"),
])
def test_the_soak_notices_a_fault_and_lets_no_game_quit(monkeypatch, fault, verdict):
    monkeypatch.syspath_prepend(SOURCE / "tests/soak")
    demos = importlib.import_module("demos")
    command = [BUILD / "tests/soak/faulty-game", "--backend", "headless", "--fault", fault,
               "--frames", str(4 * demos.SAMPLES)]
    with open("log", "w") as log:
        played = demos.play(command, BUILD / demos.PROBE, 4, log)
    found = "; ".join(demos.judge(*played, demos.ALLOWED))
    assert verdict in found and bool(found) == bool(verdict)
