"""Pictures as arrays of numbers: noise, blur, distances to shapes, and saving. Light is linear."""

from pathlib import Path
from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[Any]
Point = tuple[float, float]

GAMMA = 2.2


def rgb(color: int) -> Field:
    return (np.array([color >> 16, color >> 8 & 255, color & 255]) / 255) ** GAMMA


def tinted(strength: Field, color: int) -> Field:
    return np.asarray(strength[..., None] * rgb(color))


def mix(under: Field, over: Field, amount: Field) -> Field:
    return np.asarray(under + (over - under) * amount[..., None])


def ramp(value: Field, colors: Sequence[int]) -> Field:
    """Spreads the colours evenly over values from 0 to 1."""
    stops = np.linspace(0, 1, len(colors))
    channels = np.array([rgb(color) for color in colors]).T
    return np.stack([np.interp(value, stops, channel) for channel in channels], -1)


def smoothstep(low: float, high: float, value: Field) -> Field:
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def bell(value: Field, width: float | Field) -> Field:
    return np.asarray(np.exp(-((value / width) ** 2)))


def grid(width: int, height: int, samples: int = 1) -> tuple[Field, Field]:
    """The x and y of each sample, in pixels from the middle."""
    y, x = (np.mgrid[: height * samples, : width * samples] + 0.5) / samples
    return x - width / 2, y - height / 2


def frequencies(shape: tuple[int, ...]) -> Field:
    down, across = np.fft.fftfreq(shape[0], 1), np.fft.rfftfreq(shape[1], 1)
    return np.asarray(np.hypot(down[:, None], across))


def blur(field: Field, radius: float) -> Field:
    if field.ndim == 3:
        return np.stack([blur(field[..., i], radius) for i in range(field.shape[2])], -1)
    kernel = np.exp(-2 * (np.pi * radius * frequencies(field.shape)) ** 2)
    return np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape)


def noise(shape: tuple[int, ...], seed: int, size: float, smoothness: float = 1.8) -> Field:
    """Clouds that tile, with features up to `size` across, mean 0 and deviation 1."""
    white = np.random.RandomState(seed).standard_normal(shape)
    falloff = np.hypot(frequencies(shape), 1 / size) ** -smoothness
    clouds = np.fft.irfft2(np.fft.rfft2(white) * falloff, shape)
    return np.asarray((clouds - clouds.mean()) / clouds.std())


def sample(field: Field, x: Field, y: Field) -> Field:
    """Reads between the samples of a field that tiles."""
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    total = np.zeros(x.shape)
    for row in (top, top + 1):
        for column in (left, left + 1):
            weight = (1 - abs(x - column)) * (1 - abs(y - row))
            total += field[row % field.shape[0], column % field.shape[1]] * weight
    return total


def path_distance(x: Field, y: Field, points: Sequence[Point]) -> Field:
    nearest = np.full(x.shape, np.inf)
    for (ax, ay), (bx, by) in zip(points, points[1:]):
        dx, dy = bx - ax, by - ay
        t = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
        nearest = np.minimum(nearest, np.hypot(x - ax - t * dx, y - ay - t * dy))
    return nearest


def polygon_depth(x: Field, y: Field, points: Sequence[Point]) -> Field:
    """How far inside the polygon each sample is: negative outside."""
    loop = [*points, points[0]]
    inside = np.zeros(x.shape, bool)
    for (ax, ay), (bx, by) in zip(loop, loop[1:]):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return np.asarray(np.where(inside, 1, -1) * path_distance(x, y, loop))


def picture(light: Field, cover: Field | None = None, samples: int = 1) -> Field:
    """Premultiplied RGBA, as a screen shows it. Light outside the cover becomes a glow."""
    light = np.maximum(light, 0)
    # As on film, a colour too bright to show turns white.
    spill = np.maximum(light.max(-1, keepdims=True) - 1, 0) * 0.22
    shown = np.minimum(light + spill, 1) ** (1 / GAMMA)
    alpha = shown.max(-1) if cover is None else np.maximum(shown.max(-1), cover)
    pixels = np.dstack([shown, alpha])
    height, width = alpha.shape
    blocks = pixels.reshape(height // samples, samples, width // samples, samples, 4)
    return np.asarray(blocks.mean((1, 3)))


def save(pixels: Field, path: Path, step: int = 1) -> None:
    """Rounding colours to a multiple of `step` makes a smaller file."""
    alpha = np.where(pixels[..., 3:] < 2.5 / 255, 0, pixels[..., 3:])
    color = np.where(alpha > 0, pixels[..., :3] / np.maximum(alpha, 1e-6), 0)
    levels = np.dstack([np.round(color * 255 / step) * step, np.round(alpha * 255)])
    image = Image.fromarray(np.clip(levels, 0, 255).astype(np.uint8))
    (image.convert("RGB") if alpha.min() == 1 else image).save(path, optimize=True)
