"""Writes the pictures of starfield: all of them, or those that are named as arguments."""

import sys
from pathlib import Path

import craft
import heavens
import lettering
import lights
from fields import save
from typeface import save_font

PAINTERS = [
    *(craft.ship, craft.dart, craft.wasp, craft.spinner, craft.cruiser, craft.boss),
    *(craft.rock, craft.ufo, craft.shard, craft.gifts),
    *(heavens.nebula, heavens.ringed_planet, heavens.ocean_planet, heavens.moon),
    *(lights.glow, lights.star, lights.shock_wave, lights.shield, lights.laser),
    *(lights.bullet, lights.flame, lights.comet, lights.fireball),
    *(lettering.letters, lettering.logo),
]

if __name__ == "__main__":
    by_name = {painter.__name__: painter for painter in PAINTERS}
    for name in sys.argv[1:] or by_name:
        save(by_name[name](), Path(__file__).parent.parent / "assets" / f"{name}.png", step=2)
    save_font(Path(__file__).parent.parent / "assets/round.ttf")
