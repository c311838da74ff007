"""Writes replays of random input. The same seed gives the same replay."""

import random
import string
from typing import Callable, Iterator

Size = tuple[int, int]

HOME_SCREEN = (800, 600)
SCREENS = [(320, 240), (480, 800), (640, 480), (1024, 768), (1366, 768), (1920, 1080)]
ROTATIONS = [0, 0, 0, 90, 180, 270]
SCALINGS = ["", "", "scaling integer", "scaling native"]
# Longer than any demo waits before it plays itself.
LONGEST_QUIET_TICKS = 150 * 60
# Before each sample, for the screen to be the same in all of them.
SETTLING_TICKS = 120

PLAYING_KEYS = "left right up down w a s d space enter f g h j k l".split()
OTHER_KEYS = [*string.ascii_lowercase, "escape", "tab", "backspace", "page-up", "page-down", "home",
              "end", "minus", "equal", "left-shift", "left-ctrl", "1", "f1", "code 183"]
PAD_DIRECTIONS = [f"{part}-{way}" for part in ("dpad", "left-stick", "right-stick")
                  for way in ("left", "right", "up", "down")]
PAD_BUTTONS = ("south east west north left-shoulder right-shoulder left-trigger right-trigger "
               "left-stick-click right-stick-click start back guide").split()
LETTERS = string.ascii_letters + string.digits + " éßЖ中ب🙂"


class Monkey:
    """`canvas` is the game's size, or None if that is the screen's."""

    def __init__(self, seed: str, canvas: Size | None) -> None:
        self.random = random.Random(seed)
        self.canvas = canvas
        self.screen = HOME_SCREEN
        # Few, and chosen once: each new size of text adds to the glyph cache, as a leak would.
        odd = [(self.random.randint(16, most), self.random.randint(16, most))
               for most in (60, 300, 900, 900, 900, 1500)]
        self.screens = [(size, self.random.choice(ROTATIONS), self.random.choice(SCALINGS))
                        for size in SCREENS + odd]

    def point(self) -> str:
        """Often near the middle, where the menus are."""
        draws: list[Callable[[int, int], float]] = [self.random.uniform, self.random.triangular]
        draw = self.random.choice(draws)
        return " ".join(f"{draw(0, side - 1):.1f}" for side in self.canvas or self.screen)

    def hold(self) -> str:
        return f"for {self.random.choice([1, 2, 5, 12, 30, 90])}"

    def key(self) -> str:
        keys = PLAYING_KEYS if self.random.random() < 0.8 else OTHER_KEYS
        name = self.random.choice(keys)
        return f"key {name} {self.random.choice([self.hold()] * 9 + ['repeat'])}"

    def text(self) -> str:
        return f'text "{"".join(self.random.choices(LETTERS, k=self.random.randint(1, 6)))}"'

    def pad(self) -> str:
        player = self.random.choice([0] * 16 + [1] * 4 + list(range(8)))
        what, = self.random.choices([
            f"{self.random.choice(PAD_DIRECTIONS)} {self.random.random():.2f} {self.hold()}",
            f"{self.random.choice(PAD_DIRECTIONS + PAD_BUTTONS)} {self.hold()}",
            f"south {self.hold()}", "added", "removed"], [30, 50, 18, 1, 1])
        return f"pad {player} {what}"

    def mouse(self) -> str:
        button = self.random.choice(["left"] * 6 + ["right", "middle", "back", "forward"])
        return self.random.choice([
            f"mouse move {self.point()}", f"click {self.point()} {button} {self.hold()}",
            f"drag {self.point()} to {self.point()}", f"wheel 0 {self.random.randint(-3, 3)}"])

    def finger(self) -> str:
        number = self.random.choice([0] * 20 + list(range(10)))
        return f"finger {number} " + self.random.choice([
            f"tap {self.point()} {self.hold()}", f"drag {self.point()} to {self.point()}"] * 5
            + ["cancel"])

    def resize(self) -> str:
        (width, height), rotation, scaling = self.random.choice(self.screens)
        self.screen = (height, width) if rotation % 180 else (width, height)
        return f"screen {width}x{height} rotate {rotation} {scaling}"

    def visit(self, tick: int, end: int) -> Iterator[str]:
        """Somebody with a pace and a few devices of their own."""
        devices = self.random.sample([self.key, self.text, self.pad, self.mouse, self.finger],
                                     self.random.choice([1, 2, 2, 5]))
        longest_gap = self.random.choice([4, 15, 40])
        while tick < end:
            luck = self.random.random()
            if luck < 0.003:
                yield f"{tick} {self.resize()}"
            elif luck < 0.006:
                yield f"{tick} away"
                yield f"{tick + self.random.randint(0, 100)} back"
            elif luck < 0.007:
                yield f"{tick} idle {self.random.choice([1, 60, 3600])}"
            else:
                yield f"{tick} {self.random.choice(devices)()}"
            tick += self.random.randint(0, longest_gap)

    def stretch(self, tick: int, end: int) -> Iterator[str]:
        end -= SETTLING_TICKS
        while tick < end:
            leaves = min(tick + self.random.randint(60, 6000), end)
            yield from self.visit(tick, leaves)
            quiet = self.random.random() < 0.3
            tick = leaves + quiet * self.random.randint(0, LONGEST_QUIET_TICKS)
        self.screen = HOME_SCREEN
        yield f"{end} screen {HOME_SCREEN[0]}x{HOME_SCREEN[1]}"

    def replay(self, stretches: int, ticks_each: int, laps: int) -> str:
        """Each lap has the same input."""
        lines = [f"seed {self.random.getrandbits(32)}",
                 f"screen {HOME_SCREEN[0]}x{HOME_SCREEN[1]}"]
        at_first = self.random.getstate()
        for number in range(stretches * laps):
            if number % stretches == 0:
                self.random.setstate(at_first)
            lines += self.stretch(number * ticks_each, (number + 1) * ticks_each)
        return "\n".join([*lines, f"{stretches * ticks_each * laps} end\n"])
