"""Plays each demo headless on random input, and fails if one crashes or grows.

The replay, the samples and the last frame of each are kept in BUILD/soak.
"""

import argparse
import os
import resource
import struct
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

import footprint
from footprint import Footprint
from monkey import Monkey, Size

PROBE = "tests/soak/libsoak-probe.so"
SAMPLES = 20
HEADLESS_SCREEN = (1920, 1080)
LONGEST_RUN_SECONDS = 2 * 3600
# Caches fill, and the allocator keeps some of what is freed. The heap's count is of what is in use.
ALLOWED = {"heap_kb": 256, "memory_kb": 4096, "mappings": 8}
# In a shorter run the caches are still filling, so memory cannot be judged.
FEWEST_TICKS_FOR_MEMORY = 1_000_000


def command_of(build: Path, name: str) -> list[str | Path]:
    return [build / "demos" / name / f"tearless-{name}", "--backend", "headless"]


def environment(**variables: str) -> dict[str, str]:
    return {name: value for name, value in os.environ.items()
            if not name.startswith("TEARLESS_")} | variables


def canvas_of(command: list[str | Path], picture: Path) -> Size | None:
    subprocess.run([*command, "--frames", "1", "--screenshot", picture], env=environment(),
                   check=True, stdout=subprocess.DEVNULL)
    width, height = struct.unpack_from(">II", picture.read_bytes(), 16)
    return None if (width, height) == HEADLESS_SCREEN else (width, height)


def play(command: list[str | Path], probe: Path, every: int,
         log: IO[str]) -> tuple[int, list[Footprint]]:
    """Returns its status, and a sample for each time that the probe stopped it."""
    samples = []
    # By its name alone, as LD_PRELOAD cannot hold a path that has a space.
    variables = environment(LD_PRELOAD=probe.name, LD_LIBRARY_PATH=str(probe.parent),
                            SOAK_EVERY=str(every))
    with subprocess.Popen(command, env=variables, text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=log) as game:
        assert game.stdin and game.stdout
        watchdog = threading.Timer(LONGEST_RUN_SECONDS, game.kill)
        watchdog.daemon = True
        watchdog.start()
        for line in game.stdout:
            if line.startswith("soak: "):
                ticks, heap_bytes = map(int, line.split()[1:])
                samples.append({"heap_kb": heap_bytes // 1024} | footprint.measure(game.pid))
                print(f"tick={ticks}", footprint.describe(samples[-1]), file=log, flush=True)
                print(file=game.stdin, flush=True)
        watchdog.cancel()
    return game.returncode, samples


def judge(status: int, samples: list[Footprint], allowed: dict[str, int]) -> list[str]:
    """A cache fills and empties. Only a leak keeps the last quarter above all of the first half."""
    if status or len(samples) != SAMPLES:
        return [f"it ended with status {status}, after {len(samples)} of {SAMPLES} samples"]
    return footprint.growth(footprint.most(samples[:SAMPLES // 2]),
                            footprint.least(samples[-SAMPLES // 4:]), allowed)


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def soak(build: Path, name: str, out: Path, ticks: int, seed: int, laps: int = 1) -> bool:
    replay, picture, log = (out / f"{name}.{ending}" for ending in ("replay", "png", "log"))
    command, every, began = command_of(build, name), ticks // SAMPLES * laps, cpu_seconds()
    monkey = Monkey(f"{name} {seed}", canvas_of(command, picture))
    replay.write_text(monkey.replay(SAMPLES, every // laps, laps), encoding="utf-8")
    command += ["--replay", replay, "--fps", "1", "--threads", "2", "--screenshot", picture]
    with log.open("w") as file:
        status, samples = play(command, build / PROBE, every, file)

    allowed = ALLOWED if ticks >= FEWEST_TICKS_FOR_MEMORY else dict.fromkeys(ALLOWED, sys.maxsize)
    faults = judge(status, samples, allowed)
    if laps == 1 and faults and all(fault.startswith(("heap_kb", "memory_kb")) for fault in faults):
        # A cache that is still filling finds nothing new in a second lap, but a leak goes on.
        print(f"{name}: {'; '.join(faults)}. Playing that input twice over", flush=True)
        return soak(build, name, out, ticks, seed, laps=2)
    if faults:
        print(f"{name}: FAILED: {'; '.join(faults)}. See {log}", flush=True)
    else:
        print(f"{name}: {every * SAMPLES} ticks in {cpu_seconds() - began:.0f} s of CPU;",
              footprint.describe(samples[-1]), flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: every demo")
    parser.add_argument("--ticks", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="in place of BUILD/soak")
    args = parser.parse_intermixed_args()
    build = args.build.resolve()
    built = sorted(path.parent.name for path in build.glob("demos/*/tearless-*") if path.is_file())
    if not built or not set(args.names) <= set(built):
        parser.error(f"the demos in {build} are: {' '.join(built) or 'none'}")
    if args.ticks < 200 * SAMPLES:
        parser.error(f"--ticks takes {200 * SAMPLES} or more")
    if args.ticks < FEWEST_TICKS_FOR_MEMORY:
        print(f"With fewer than {FEWEST_TICKS_FOR_MEMORY} ticks, memory is not judged.")
    out = args.out or build / "soak"
    out.mkdir(parents=True, exist_ok=True)
    passed = [soak(build, name, out, args.ticks, args.seed) for name in args.names or built]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
