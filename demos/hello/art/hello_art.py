"""Writes the one picture of hello."""

from pathlib import Path

from fields import save
from relief import Relief

ship = Relief(32, 32)
ship.plate(ship.polygon((0, -6), (13, 6), (13, 12), (0, 7)), 0xFF5A48, 1)
ship.lamp(ship.oval(0, 10, 2.5, 4), 0xFFA030)
ship.dome(ship.oval(0, -2, 5, 12), 0xF4F6FF, 3)
ship.dome(ship.oval(0, -4, 2.6, 4.5), 0x1888F0, 7)
save(ship.render(), Path(__file__).parent.parent / "assets" / "ship.png")
