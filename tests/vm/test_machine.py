"""The machine itself, so that a fault in it is not taken for one in the engine."""

from pathlib import Path

import console
from guest import host, wait_until


def test_emulated_keys_reach_the_kernels_console():
    host("key", "ctrl-alt-f2")
    wait_until(lambda: console.active() == 2, "tty2 is in front")
    console.switch_to(1)


def test_the_kernel_avoids_the_instruction_that_qemu_gets_wrong():
    flags = Path("/proc/cpuinfo").read_text().split()
    assert "cx8" in flags and "cx16" not in flags


def test_with_no_game_the_console_is_on_the_screen(start):
    watch = start("tests/vm/kms-watch", "/dev/dri/card0", 0.2)
    watch.expect(r"buffers=1 flips=0 .* console=[1-9]")
    assert watch.wait() == 0
