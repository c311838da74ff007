"""Writes the bunny, in eight coats, as one row of a sheet."""

from pathlib import Path

import numpy as np

from fields import Field, blur, grid, mix, picture, rgb, save, smoothstep
from typeface import save_font

WIDTH, HEIGHT, SAMPLES = 32, 48, 6
COATS = [0xFFFFFF, 0xFFF1DA, 0xFFC9DA, 0xFFE9A0, 0xC4F0DC, 0xC2E2FF, 0xDCCBFF, 0xE9B98E]
PINK, INK = 0xFF8FAC, 0x35223F

X, Y = grid(WIDTH, HEIGHT, SAMPLES)


def oval(x: float, y: float, across: float, along: float, lean: float = 0) -> Field:
    """1 in the middle, 0 on the edge and negative outside. It is mirrored on the left."""
    return np.asarray(1 - ((abs(X) - x + lean * (Y - y)) / across) ** 2 - ((Y - y) / along) ** 2)


def paint(color: Field, shape: Field, shade: int, softness: float = 0.05) -> Field:
    return mix(color, rgb(shade), smoothstep(0, softness, shape))


def bunny(coat: int) -> Field:
    ears, body, feet = oval(6, -12, 4, 10.8, 0.2), oval(0, 14, 9.5, 8.2), oval(6, 20.3, 4.2, 2.5)
    paws, head = oval(3.8, 14.2, 2.3, 2.8), oval(0, 2.5, 13, 10)
    color, cover = np.zeros((*X.shape, 3)), np.zeros(X.shape)
    for part in (ears, body, feet, paws, head):
        inside = (part > 0).astype(float)
        # Each part shades what is behind it, and is lit on the side that faces up and left.
        color = color * (1 - 0.5 * blur(np.roll(inside, SAMPLES, 0), 0.8 * SAMPLES))[..., None]
        lit = blur(np.roll(inside, (-2 * SAMPLES, -SAMPLES), (0, 1)), 1.6 * SAMPLES)
        fur = mix(rgb(coat) * rgb(0xB9A2CC), rgb(coat), smoothstep(0, 0.85, lit))
        if part is ears:
            fur = paint(fur, oval(6, -11.5, 2.2, 8, 0.2), PINK, 0.7)
        color, cover = mix(color, fur, inside), np.maximum(cover, inside)

    color = paint(color, oval(8.6, 5.8, 3, 2.2), PINK, 1.5)
    color = paint(color, oval(5.3, 2, 1.7, 2.2), INK)
    color = paint(color, oval(5, 1.1, 0.7, 0.7), 0xFFFFFF)
    color = paint(color, np.minimum(0.45 - abs(oval(1.3, 5.9, 1.4, 1.4)), Y - 6), 0x7A4868)
    color = paint(color, oval(0, 4.8, 1.5, 1), 0xF0608C)
    # An outline tells one bunny from the next in a crowd.
    outline = smoothstep(0.05, 0.2, blur(cover, 0.55 * SAMPLES))
    color = mix(rgb(0x5A3F6E) * outline[..., None], color, cover)
    return picture(color, outline, SAMPLES)


save(np.hstack([bunny(coat) for coat in COATS]), Path(__file__).parent.parent / "assets/bunny.png")
save_font(Path(__file__).parent.parent / "assets/round.ttf")
