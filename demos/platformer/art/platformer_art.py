"""Writes the platformer's assets: all, or those that are named."""

import sys
from pathlib import Path

from platformer_cast import PIVOT, fox_clips, thing_clips
from platformer_level import build
from platformer_scenery import clouds, forest, hills, mountains, sky
from platformer_tiled import write_level
from toon import save_small
from toon_sheet import Frame, write_sheet
from toon_words import lettered
from typeface import save_font

ASSETS = Path(__file__).resolve().parents[1] / "assets"


def cast() -> None:
    write_sheet(ASSETS / "fox", fox_clips(), PIVOT, width=512)
    write_sheet(ASSETS / "things", thing_clips(), PIVOT, width=512)


def words() -> None:
    large = {text: lettered(text, 52, [0xFFF4C0, 0xFFB030, 0xF86820], 0.08)
             for text in ("FOXTROT", "HOME!", "OH NO!")}
    small = {text: lettered(text, 18, [0xFFFFFF, 0xFFF0C0]) for text in "0123456789:/"}
    clips = {text: [Frame(word)] for text, word in (large | small).items()}
    write_sheet(ASSETS / "words", clips, 0.5 + 0.5j, width=640)


def distance() -> None:
    for layer in (sky, clouds, mountains, hills, forest):
        save_small(layer(), ASSETS / f"{layer.__name__}.png", dither=layer is sky)


def level() -> None:
    write_level(build(), ASSETS)


if __name__ == "__main__":
    for job in (cast, words, distance, level):
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            job()
    save_font(ASSETS / "round.ttf")
