"""Builds a craft from plates and domes, as a map of heights seen from above, and lights it."""

from typing import Sequence

import numpy as np

from fields import Field, Point, blur, grid, noise, path_distance, picture, polygon_depth
from fields import rgb, smoothstep, tinted

SAMPLES = 4


def unit(x: float, y: float, z: float) -> Field:
    return np.asarray(np.array([x, y, z]) / np.linalg.norm([x, y, z]))


class Relief:
    """Shapes are depths: positive inside. Whatever is made on the right is mirrored on the left."""

    def __init__(self, width: int, height: int, zoom: float = 1, spokes: int = 0) -> None:
        x, y = grid(width, height, SAMPLES)
        if spokes:
            sector = 2 * np.pi / spokes
            angle = (np.arctan2(x, -y) + sector / 2) % sector - sector / 2
            x, y = np.hypot(x, y) * np.sin(angle), -np.hypot(x, y) * np.cos(angle)
        self.x, self.y = abs(x) / zoom, y / zoom
        self.samples_per_unit = SAMPLES * zoom
        self.height = np.zeros(x.shape)
        self.cover = np.zeros(x.shape)
        self.color = np.zeros((*x.shape, 3))
        self.glow = np.zeros((*x.shape, 3))

    def polygon(self, *points: Point) -> Field:
        """One that starts on the middle line is the right half of a whole."""
        whole = [*points, *((-x, y) for x, y in reversed(points))]
        return polygon_depth(self.x, self.y, whole if points[0][0] == 0 else points)

    def oval(self, x: float, y: float, across: float, along: float) -> Field:
        reach = np.hypot((self.x - x) / across, (self.y - y) / along)
        return np.asarray((1 - reach) * min(across, along))

    def line(self, width: float, *points: Point) -> Field:
        return width / 2 - path_distance(self.x, self.y, points)

    def add(self, shape: Field, color: int, height: Field) -> None:
        inside = shape > 0
        self.height[inside] = height[inside]
        self.color[inside] = rgb(color)
        self.glow[inside] = 0
        self.cover[inside] = 1

    def plate(self, shape: Field, color: int, level: float, pitch: float = 0.3) -> None:
        self.add(shape, color, level + np.minimum(shape, 1.1) + shape * pitch)

    def dome(self, shape: Field, color: int, level: float) -> None:
        depth = np.maximum(shape, 0)
        self.add(shape, color, level + np.sqrt(depth * (2 * depth.max() - depth)))

    def paint(self, shape: Field, color: int) -> None:
        self.color[shape > 0] = rgb(color)

    def seams(self, *paths: Sequence[Point]) -> None:
        for path in paths:
            inside = self.line(0.6, *path) > 0
            self.height[inside] -= 0.3
            self.color[inside] *= 0.25

    def lamp(self, shape: Field, color: int, power: float = 3) -> None:
        self.color[shape > 0] *= 0.1
        core = 0.25 * (shape > 0) + smoothstep(0, shape.max(), shape) ** 2
        self.glow += tinted(core * power, color)

    def daylight(self) -> Field:
        """The share of the sun that reaches each sample, past higher parts up and to the left."""
        blocked = np.zeros(self.height.shape)
        for step in range(2, int(6 * self.samples_per_unit), 2):
            rise = np.roll(self.height, (step, step), (0, 1)) - self.height
            blocked = np.maximum(blocked, rise - 1.5 * step / self.samples_per_unit)
        return 1 - 0.8 * blur(smoothstep(0, 1, blocked), 1.5)

    def light(self) -> Field:
        down, right = np.gradient(blur(self.height, 0.9) * self.samples_per_unit)
        normal = np.dstack([-right, -down, np.ones(down.shape)])
        normal /= np.linalg.norm(normal, axis=-1, keepdims=True)

        def facing(x: float, y: float, z: float) -> Field:
            return np.asarray(np.maximum(normal @ unit(x, y, z), 0))

        sun = self.daylight()
        hollow = blur(self.height, 2 * self.samples_per_unit) - self.height
        wear = 1 + 0.07 * noise(down.shape, 1, 30, 1.2)
        diffuse = tinted(1.45 * facing(-0.6, -0.6, 0.55) ** 2 * sun, 0xFFF4E6) + rgb(0x38446A)
        diffuse *= (wear * (1 - 0.75 * smoothstep(0, 1.6, hollow)))[..., None]
        shine = tinted(0.75 * facing(-0.35, -0.38, 0.86) ** 60 * sun, 0xFFFFFF)
        rim = tinted(0.8 * facing(0.85, 0.45, 0.1) ** 3, 0x58B0FF)
        return np.asarray(self.color * diffuse + (shine + rim) * (self.color * 0.7 + 0.3))

    def render(self) -> Field:
        halo = 0.3 * blur(self.glow, 1.8 * SAMPLES)
        light = (self.light() * self.cover[..., None] + self.glow) + np.maximum(halo - 0.001, 0)
        # A dark edge keeps the craft clear against a bright sky.
        edge = 0.7 * smoothstep(0.03, 0.5, blur(self.cover, SAMPLES))
        return picture(light, np.maximum(self.cover, edge), SAMPLES)
