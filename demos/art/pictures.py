"""Takes the manual's pictures of the demos: pictures.py BUILD_FOLDER. It needs pngquant."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
IMAGES = SOURCE / "docs/images"

# The demo, tick and flags of each.
SHOTS: dict[str, tuple[str, int, list[str]]] = {
    "board.png": ("board", 400, ["--mode", "1280x720", "--clock", "2026-05-04T17:38Z"]),
    "bunnies.png": ("bunnies", 500, []),
    "campfire.png": ("campfire", 200, []),
    "cards.png": ("cards", 2600, ["--mode", "1280x720"]),
    "duel.png": ("duel", 172, ["--replay", str(SOURCE / "tests/demos/golden/duel.replay")]),
    "duel-waiting.png": ("duel", 100, ["--host", "127.0.0.1:7777"]),
    "gallery.jpg": ("gallery", 30, ["--mode", "960x540", "--from", "6"]),
    "overlays.png": ("village", 520, ["--overlay", "times,paths"]),
    "platformer.png": ("platformer", 945, []),
    "sokoban.png": ("sokoban", 250, ["--mode", "960x540", "--level", "6"]),
    "starfield.png": ("starfield", 597, []),
    "village.png": ("village", 1200, []),
}

# The column, row and size of each in demos.jpg, which is four cells by four.
MOSAIC = {
    "starfield": (0, 0, 2), "platformer": (2, 0, 1), "village": (3, 0, 1),
    "cards": (2, 1, 1), "duel": (3, 1, 1),
    "campfire": (0, 2, 1), "sokoban": (1, 2, 1), "gallery": (2, 2, 2),
    "bunnies": (0, 3, 1), "board": (1, 3, 1),
}
CELL_WIDTH, CELL_HEIGHT, GAP = 401, 227, 4


def shoot(build: Path, picture: Path, demo: str, tick: int, flags: list[str]) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        frame = Path(folder, "frame.png")
        subprocess.run([str(build / "demos" / demo / f"tearless-{demo}"), "--backend", "headless",
                        "--audio-device", "none", "--frames", str(tick),
                        "--screenshot", str(frame), *flags], check=True)
        image = Image.open(frame).convert("RGB")
        if picture.suffix == ".png":
            subprocess.run(["pngquant", "--force", "--output", picture, frame], check=True)
        else:
            image.save(picture, quality=88, optimize=True)
        return image


def mosaic(frames: dict[str, Image.Image]) -> Image.Image:
    whole = Image.new("RGB", (4 * CELL_WIDTH - GAP, 4 * CELL_HEIGHT - GAP), (14, 12, 24))
    for name, (column, row, cells) in MOSAIC.items():
        size = cells * CELL_WIDTH - GAP, cells * CELL_HEIGHT - GAP
        whole.paste(frames[name].resize(size, Image.Resampling.LANCZOS),
                    (column * CELL_WIDTH, row * CELL_HEIGHT))
    return whole


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    frames = {Path(name).stem: shoot(Path(sys.argv[1]), IMAGES / name, *shot)
              for name, shot in SHOTS.items()}
    mosaic(frames).save(IMAGES / "demos.jpg", quality=82, optimize=True, progressive=True)


if __name__ == "__main__":
    main()
