"""Checks that includes point one way, and that no public header shows a dependency."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]

# What each folder stands on. It may include those, and whatever they may.
STANDS_ON: dict[str, list[str]] = {
    "drm": [],
    "input": [],
    "base": [],
    "raster": ["base"],
    "render": ["raster"],
    "world": ["render"],
    "assets": ["world"],
    "ui": ["render"],
    "host": ["raster", "drm", "input"],
    "loop": ["host", "assets", "ui"],
    "audio": ["loop"],
    "net": ["loop"],
    "video": ["audio"],
    "mesh": ["loop"],
    "common": ["assets"],
    "daemon": ["loop", "common"],
    "cli": ["daemon", "net", "video", "mesh"],
    "demos": [],
    "include": [],
}
# The public headers of the separate libraries, which the core must not know of.
PUBLIC_TO = {
    "audio.h": "audio", "net.h": "net", "rollback.h": "net", "video.h": "video",
    "draw3d.h": "mesh", "level.h": "mesh", "mesh.h": "mesh", "model.h": "mesh", "ray.h": "mesh",
}
C_LIBRARY = {"stdbool.h", "stddef.h", "stdint.h"}


def reach(folder: str) -> set[str]:
    return {folder}.union(*map(reach, STANDS_ON[folder]))


def is_allowed(folder: str, path: Path, quote: str, name: str) -> bool:
    first = name.split("/")[0]
    if quote == '"' and (path.parent / name).exists():
        return ".." not in name
    if folder == "include":
        return name in C_LIBRARY
    if first == "tearless":
        owner = PUBLIC_TO.get(Path(name).name, "base")
        return folder == "demos" or owner in reach(folder)
    if first in STANDS_ON and "/" in name:
        return first in reach(folder)
    return True


def faults(top: Path) -> Iterator[str]:
    for path in sorted(path for part in ("drm", "input", "engine", "demos")
                       for path in (top / part).rglob("*.[ch]")):
        parts = path.relative_to(top).parts
        folder = parts[parts[0] == "engine"]
        for number, line in enumerate(path.read_text().splitlines(), 1):
            found = re.match(r'\s*#\s*include\s*(["<])(.*?)[">]', line)
            if found and not is_allowed(folder, path, found[1], found[2]):
                yield (f"{path.relative_to(top)}:{number}: {folder}/ may not include {found[2]}. "
                       "Move what both need to a folder that both stand on.")


if __name__ == "__main__":
    sys.exit("\n".join(faults(TOP)) or None)
