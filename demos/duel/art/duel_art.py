"""Writes the duel's assets: all, or those that are named."""

import sys
from pathlib import Path

from duel_figure import HEIGHT, ORIGIN, TIGER, WIDTH, WOLF, Figure, Look, orb
from duel_poses import CLIPS, STAND, cycle
from duel_stage import mountains, sky, terrace
from toon import Cel, Picture, save_small, turn
from toon_sheet import Frame, write_sheet
from toon_words import lettered
from typeface import save_font

ASSETS = Path(__file__).resolve().parents[1] / "assets"
FIRE, ICE = [0xFFF8B0, 0xFFC030, 0xF04830], [0xFFFFFF, 0xC8ECFF, 0x58A0F0]


def fighter(name: str, look: Look) -> None:
    clips = {clip: [Figure(look, pose).frame() for pose in poses] for clip, poses in CLIPS.items()}
    clips["orb"] = [orb(look, phase) for phase in cycle(4)]
    pivot = complex(ORIGIN.real / WIDTH, ORIGIN.imag / HEIGHT)
    write_sheet(ASSETS / name, clips, pivot, width=1600, colors=56)


def portrait(look: Look) -> Picture:
    figure = Figure(look, STAND)
    figure.cel = Cel(130, 110, 65 + 58j - figure.head * 0.95, 0.95)
    figure.face()
    return figure.cel.picture()


def burst() -> Picture:
    cel = Cel(160, 160, 80 + 80j)
    spikes = [turn(15 * i) * (22 if i % 2 else 50 + 28 * (i * 7 % 6) / 4) for i in range(24)]
    for size, alpha in ((1, 0.55), (0.62, 1)):
        cel.fill([p * size for p in spikes], 0xFFFFFF, alpha)
    return cel.picture()


def signs() -> None:
    words = {text: lettered(text, height, colors, 0.18) for texts, height, colors in (
        (["DUEL", "FIGHT!", "K.O."], 84, FIRE),
        (["ROUND 1", "ROUND 2", "FINAL ROUND", "TIME", "DRAW", "FROST WINS"], 48, ICE),
        (["WAITING", "CALLING", "FOE LEFT", "LINK LOST", "NO CONTACT", "REFUSED", "OUT OF STEP"],
         36, FIRE),
        (["EMBER WINS"], 48, FIRE), (["EMBER", "HITS"], 14, FIRE), (["FROST"], 14, ICE),
        (list("0123456789"), 30, FIRE)) for text in texts}
    words |= {"tiger": portrait(TIGER), "wolf": portrait(WOLF), "burst": burst()}
    write_sheet(ASSETS / "signs", {name: [Frame(word)] for name, word in words.items()}, 0.5 + 0.5j)


def stage() -> None:
    for layer in (sky, mountains, terrace):
        save_small(layer(), ASSETS / f"{layer.__name__}.png", dither=layer is sky)


if __name__ == "__main__":
    JOBS = {"tiger": lambda: fighter("tiger", TIGER), "wolf": lambda: fighter("wolf", WOLF),
            "signs": signs, "stage": stage}
    for job in sys.argv[1:] or JOBS:
        JOBS[job]()
    save_font(ASSETS / "round.ttf")
