"""The guest's displays, seen from outside the game."""

import functools
import os
import re
from itertools import accumulate, count
from pathlib import Path
from typing import Any, Callable

import pytest
from PIL import Image, ImageChops

from guest import OUT, Program, host, run, wait_until

GAME = "tests/vm/display-game"
APIS = ["atomic", "legacy"]
APIS_IF_FULL = ["atomic", pytest.param("legacy", marks=pytest.mark.full)]
DRM = Path("/sys/class/drm")


def environment(**variables: str) -> dict[str, str]:
    return {**os.environ, **variables}


def wait_for_ticks(game: Program) -> int:
    """Waits for proof that it is running now, and returns the tick."""
    game.skip_output()
    game.expect(r"^tick ")
    return int(game.expect(r"^tick (\d+)")[1])


class Screen:
    """The first monitor of the card that has this driver."""

    def __init__(self, build: Path, driver: str) -> None:
        self.build = build
        names = Path("/sys/kernel/debug/dri").glob("[0-9]/name")
        number = next(name.parent.name for name in names if name.read_text().startswith(driver))
        self.card = f"/dev/dri/card{number}"
        self.connector = next(DRM.glob(f"card{number}-Virtual-*"))
        self.connector_name = self.connector.name.split("-", 1)[1]

    def watch(self, seconds: float, *save_to: Path) -> dict[str, str]:
        line = run(self.build / "tests/vm/kms-watch", self.card, str(seconds), *save_to)
        return dict(re.findall(r"(\w+)=(\S+)", line))

    def wait_for_flips(self, what: str) -> None:
        """Counted over as many looks as it takes, since a busy guest draws slowly."""
        totals = accumulate(int(self.watch(0.5)["flips"]) for _ in count())
        wait_until(lambda: next(totals) > 1, what)

    def state(self) -> str:
        return run(self.build / "tests/vm/card-state", self.card)

    def shows_console(self) -> bool:
        seen = self.watch(0)
        return seen["console"] != "0" and seen["buffers"] == "1"

    def shows_game(self) -> bool:
        return self.watch(0)["console"] == "0"

    def scanout(self) -> Any:
        path = Path("/tmp/scanout.ppm")
        path.unlink(missing_ok=True)
        self.watch(0, path)
        return Image.open(path).convert("RGB") if path.exists() else None

    def plug(self, connected: bool) -> None:
        (self.connector / "status").write_text("detect" if connected else "off")
        run("udevadm", "trigger", "--settle", "-c", "change", self.card)


def photograph() -> Any:
    """What QEMU's own monitor shows, which is what the virtio driver has sent it."""
    host("shot", "monitor")
    return Image.open(OUT / "monitor.png").convert("RGB")


def headless_picture(build: Path, mode: str, *flags: object,
                     env: dict[str, str] | None = None) -> Any:
    if flags or env:
        return draw_headless(build, mode, *flags, env=env)
    return usual_picture(build, mode).copy()


@functools.cache
def usual_picture(build: Path, mode: str) -> Any:
    return draw_headless(build, mode)


def draw_headless(build: Path, mode: str, *flags: object, env: dict[str, str] | None = None) -> Any:
    path = "/tmp/headless.png"
    game = Program([build / GAME, "--backend", "headless", "--mode", mode, "--frames", 1,
                    "--screenshot", path, *flags], env=env)
    assert game.wait() == 0, game.output
    return Image.open(path).convert("RGB")


def wait_for_picture(look: Callable[[], Any], expected: Any) -> None:
    seen = None

    def matches() -> bool:
        nonlocal seen
        seen = look()
        return bool(seen and seen.size == expected.size
                    and not ImageChops.difference(seen, expected).getbbox())

    assert len(expected.getcolors(1 << 24)) > 8, "a blank picture would prove nothing"
    try:
        wait_until(matches, "the screen shows the expected picture (both are kept in vm-out)")
    except AssertionError:
        test = re.sub(r"\W+", "-", os.environ["PYTEST_CURRENT_TEST"])
        for name, picture in (("expected", expected), ("seen", seen)):
            if picture:
                picture.save(OUT / f"{test}{name}.png")
        raise
