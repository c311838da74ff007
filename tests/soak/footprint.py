"""What a process holds, as /proc tells it, and whether that has grown."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Mapping, Sequence

Footprint = dict[str, int]


def descendants(pid: int) -> list[int]:
    """Zombies too."""
    found = []
    with suppress(FileNotFoundError, ProcessLookupError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in map(int, (task / "children").read_text().split()):
                found += [child, *descendants(child)]
    return found


def measure(pid: int) -> Footprint:
    folder = Path(f"/proc/{pid}")
    status = {name: int(value) for name, value in
              re.findall(r"^(\w+):\s+(\d+)", (folder / "status").read_text(), re.MULTILINE)}
    return {
        "memory_kb": status["RssAnon"] + status["VmSwap"],
        "descriptors": len(os.listdir(folder / "fd")),
        "mappings": (folder / "maps").read_text().count("\n"),
        "threads": status["Threads"],
        "children": len(descendants(pid)),
    }


def least(footprints: Sequence[Footprint]) -> Footprint:
    """What passes leaves the least alone; a leak raises it."""
    return {name: min(each[name] for each in footprints) for name in footprints[0]}


def most(footprints: Sequence[Footprint]) -> Footprint:
    return {name: max(each[name] for each in footprints) for name in footprints[0]}


def growth(early: Footprint, late: Footprint, allowed: Mapping[str, int]) -> list[str]:
    return [f"{name} grew from {early[name]} to {late[name]}" for name in early
            if late[name] > early[name] + allowed.get(name, 0)]


def describe(footprint: Footprint) -> str:
    return " ".join(f"{name}={value}" for name, value in footprint.items())
