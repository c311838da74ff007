"""The machine itself, so that a fault in it is not taken for one in the engine."""

import console
from guest import host, wait_until


def test_emulated_keys_reach_the_kernels_console():
    host("key", "ctrl-alt-f2")
    wait_until(lambda: console.active() == 2, "tty2 is in front")
    console.switch_to(1)


def test_with_no_game_the_console_is_on_the_screen(start):
    watch = start("tests/vm/kms-watch", "/dev/dri/card0", 0.2)
    watch.expect(r"buffers=1 flips=0 .* console=[1-9]")
    assert watch.wait() == 0
