"""Writes the ground, in full light, and a sheet of stones, each lit from four sides."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from fields import Field, blur, grid, mix, noise, ramp, rgb, sample, save, smoothstep
from typeface import save_font

ASSETS = Path(__file__).parent.parent / "assets"

# As in scene.h and stones.c.
WIDTH, HEIGHT, HORIZON, FIRE = 1280, 720, 330, (640, 545)
CELL_WIDTH, CELL_HEIGHT, STONES = 128, 224, 5
SAMPLES = 2


def earth(x: Field, y: Field) -> tuple[Field, Field]:
    """The colour of the bare ground, and how thickly grass grows on it."""
    nearness = (y - HORIZON + 170) / 400
    across, away = (x - FIRE[0]) / nearness, 900 / nearness
    patches = sample(noise((1024, 1024), 1, 160, 1.5), across, away)
    grit = sample(noise((1024, 1024), 2, 12, 0.9), across, away)
    from_fire = np.hypot(x - FIRE[0], (y - FIRE[1] - 6) * 2.5) + 20 * patches
    soil = ramp(0.5 + 0.13 * patches + 0.12 * grit, [0x7A6650, 0xB49E78, 0xE0D0A8])
    soil = mix(soil, rgb(0x302624), smoothstep(95, 40, from_fire))
    grassy = smoothstep(170, 330, from_fire)
    return mix(soil, ramp(0.5 + 0.2 * patches, [0x3E4C3C, 0x6A6E48]), grassy), grassy


def ground() -> Image.Image:
    y, x = np.mgrid[HORIZON * SAMPLES : HEIGHT * SAMPLES, : WIDTH * SAMPLES] / SAMPLES
    color, grassy = earth(x, y)
    image = Image.fromarray((np.clip(color, 0, 1) ** (1 / 2.2) * 255).astype(np.uint8))
    pen, random = ImageDraw.Draw(image), np.random.RandomState(4)
    tufts, lush = noise(grassy.shape, 5, 50, 1.6), noise(grassy.shape, 6, 300)
    rows = np.sort(random.random_sample(170000) ** 1.5 * grassy.shape[0]).astype(int)
    for row in rows:
        column = random.randint(grassy.shape[1])
        size = SAMPLES * (row / SAMPLES + 110) / 340
        tuft = tufts[row, column]
        if random.random_sample() < grassy[row, column] * (0.75 + 0.3 * tuft):
            tall = size * random.uniform(6, 13) * (1 + 0.35 * max(tuft, 0))
            tone = np.array(0.5 + 0.09 * tuft + 0.1 * lush[row, column] + random.normal(0, 0.17))
            blade = ramp(tone, [0x30443C, 0x667654, 0xB0AC7C]) ** (1 / 2.2) * 255
            red, green, blue = blade.astype(int)
            tip = (column + tall * random.normal(0.1, 0.3), row - tall)
            pen.polygon([(column - size, row), (column + size, row), tip], (red, green, blue))
        elif random.random_sample() < 0.012:
            wide, grey = size * random.uniform(1.2, 4), random.randint(150, 225)
            for drop, shade in ((size, (84, 64, 50)), (0, (grey, grey - 10, grey - 22))):
                pen.ellipse((column - wide, row - wide + drop, column + wide, row + drop), shade)
    return image.reduce(SAMPLES)


def rock(seed: int) -> tuple[Field, Field]:
    """How far a standing stone bulges towards the eye, and where it is at all."""
    x, y = grid(CELL_WIDTH, CELL_HEIGHT, SAMPLES)
    random = np.random.RandomState(seed)
    x = x + random.uniform(-0.05, 0.05) * (y - 100)
    top = random.uniform(-0.5, 0.5) * x - random.uniform(72, 88)
    rounded = 30 * (1 - abs(x / (43 + 0.075 * y)) ** 2.6 - np.exp((top - y) / 20))
    down, right = np.gradient(rounded * SAMPLES)
    # A few planes that touch the rounded shape make the flat faces of split rock.
    depth = (50 + 0.06 * y - abs(x)) * 3
    for spot in random.choice(np.flatnonzero(rounded > -12), 26):
        run, fall = x - x.flat[spot], y - y.flat[spot]
        plane = rounded.flat[spot] + right.flat[spot] * run + down.flat[spot] * fall
        depth = np.minimum(depth, plane - random.uniform(0, 3))
    depth = np.minimum(depth, (y - top + 2 - 0.2 * abs(x)) * 1.6)
    depth = blur(np.maximum(depth, -6), 0.9 * SAMPLES) + 1.2 * noise(x.shape, seed, 110, 2.1)
    foot = 108 - (x / 14) ** 2 + 1.5 * noise(x.shape, seed + 9, 8)
    return depth, (depth > 0) & (y > top - 6) & (y > -108) & (y < foot)


def stone(seed: int) -> Field:
    """A column of the sheet: by moonlight, then what a lamp adds from the left, right and front."""
    depth, cover = rock(seed)
    _, y = grid(CELL_WIDTH, CELL_HEIGHT, SAMPLES)
    down, right = np.gradient((depth + 0.07 * noise(y.shape, seed, 14, 1.2)) * SAMPLES)
    normal = np.dstack([-right, -down, np.ones(y.shape)])
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    color = ramp(0.55 + 0.15 * noise(y.shape, seed + 1, 60, 1.3), [0x74706E, 0xA8A29A, 0xD0CABE])
    moss = smoothstep(0.7, 1.5, noise(y.shape, seed + 2, 50, 1.3) + y / 110)
    color = mix(color, rgb(0x74904C), 0.8 * moss) * (0.2 + 0.8 * smoothstep(108, 72, y))[..., None]

    def lit(*towards: float) -> Field:
        facing = np.maximum(normal @ (np.array(towards) / np.linalg.norm(towards)), 0)
        return np.asarray(color * facing[..., None] ** 2)

    low = (0.3 + 0.7 * smoothstep(-110, 50, y))[..., None]
    moon = lit(0.6, -0.7, 0.25) * rgb(0x7890C8) + color * rgb(0x222C48)
    lamps = [lit(-1, 0.1, 0.12) * low, lit(1, 0.1, 0.12) * low, lit(0, 0.25, 1) * low]
    frames = [np.dstack([light ** (1 / 2.2) * cover[..., None], cover]) for light in [moon, *lamps]]
    blocks = np.vstack(frames).reshape(-1, SAMPLES, CELL_WIDTH, SAMPLES, 4)
    return np.asarray(blocks.mean((1, 3)))


ground().save(ASSETS / "ground.jpg", quality=86, optimize=True)
save(np.hstack([stone(20 + seed) for seed in range(STONES)]), ASSETS / "stones.png", 2)
save_font(ASSETS / "round.ttf")
