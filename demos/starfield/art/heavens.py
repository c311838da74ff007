"""What lies behind the fight."""

import numpy as np

from fields import Field, bell, blur, grid, mix, noise, picture, ramp, sample, smoothstep, tinted
from relief import unit

SUN = unit(-0.72, -0.5, 0.42)


def nebula() -> Field:
    """Its top meets its bottom, so that it can scroll for ever."""
    shape = (1080, 960)
    x, y = grid(960, 1080)
    swirl_x = x + 26 * noise(shape, 1, 420, 2.5)
    swirl_y = y + 26 * noise(shape, 2, 420, 2.5)

    def clouds(seed: int, size: float, smoothness: float) -> Field:
        return sample(noise(shape, seed, size, smoothness), swirl_x, swirl_y)

    turn = 2 * np.pi * swirl_y / 1080
    warm = bell(swirl_x + 60 + 330 * np.sin(turn + 1.7), 210)
    cool = bell(swirl_x - 120 - 350 * np.sin(turn + 2.3), 240)
    warm_gas = warm * (0.56 + 0.15 * clouds(3, 400, 1.75)) + 0.03 * clouds(4, 300, 1.8)
    cool_gas = cool * (0.52 + 0.15 * clouds(5, 400, 1.75)) + 0.03 * clouds(6, 300, 1.8)
    light = ramp(warm_gas, [0x030208, 0x170C34, 0x401658, 0x8C2670, 0xDC5C70, 0xFFC498])
    light += ramp(cool_gas, [0x02030C, 0x061434, 0x0A3064, 0x106494, 0x38A8B8, 0xC0F4E8])

    dust = clouds(7, 300, 1.85)
    thickness = smoothstep(0.1, 1.5, dust)
    lit_edge = np.maximum(thickness - np.roll(blur(thickness, 3), (5, 5), (0, 1)), 0)
    light *= (1 - 0.93 * thickness + 1.5 * lit_edge)[..., None]

    chance = np.random.RandomState(9).random_sample((2, *shape))
    specks = (chance[0] < 0.001 + 0.004 * (warm + cool) * (1 - thickness)) * chance[1] ** 4
    light = 0.8 * light + tinted(0.5 * specks, 0xD8E0FF) + tinted(np.ones(shape), 0x04050E)
    return picture(light, np.ones(shape))


def globe(x: Field, y: Field, radius: float) -> tuple[Field, Field, Field]:
    """For a ball: the share of each pixel that it covers, its height, and how it faces the sun."""
    reach = np.hypot(x, y)
    z = np.sqrt(np.maximum(radius**2 - reach**2, 0))
    return np.clip(radius - reach + 0.5, 0, 1), z, np.dstack([x, y, z]) @ SUN / radius


def atmosphere(x: Field, y: Field, radius: float, color: int) -> Field:
    altitude = np.hypot(x, y) - radius
    haze = np.where(altitude > 0, np.exp(-abs(altitude) / 2.2), np.exp(-abs(altitude) / 7))
    return tinted(0.75 * haze * smoothstep(-0.45, 0.9, (x * SUN[0] + y * SUN[1]) / radius), color)


def ringed_planet() -> Field:
    radius = 118
    x, y = grid(540, 320, 2)
    cover, z, sunlit = globe(x, y, radius)
    pole = unit(-0.36, -0.89, 0.3)
    latitude = np.dstack([x, y, z]) @ pole
    longitude = np.arctan2(x * 0.93 - y * 0.37, z + 1) * radius
    storms = sample(noise((256, 256), 11, 40, 2.2), longitude * 0.5, latitude * 1.5)
    stripes = noise((512, 8), 12, 90, 1.3)
    bands = sample(stripes, 0 * x, latitude * 1.1 + 1.9 * storms)
    ground = ramp(0.55 + 0.22 * bands, [0x5C3048, 0xA85850, 0xD8946C, 0xF0CCA0, 0xFFF0DC])

    def rings(distance: Field) -> Field:
        grooves = np.clip(0.55 + 0.24 * sample(stripes, 0 * x + 4, distance * 2.4), 0.05, 1)
        span = smoothstep(148, 162, distance) * smoothstep(258, 246, distance)
        return np.asarray(grooves * span * (1 - bell(distance - 218, 4)))

    shadow_on_ground = np.dstack([x, y, z]) - (latitude / (SUN @ pole))[..., None] * SUN
    shade = 1 - 0.7 * rings(np.linalg.norm(shadow_on_ground, axis=-1)) * (latitude < 0)
    day = 0.55 * smoothstep(-0.08, 1.1, sunlit) * shade
    light = ground * (day[..., None] + tinted(np.ones(x.shape), 0x161C38)) * cover[..., None]
    light += atmosphere(x, y, radius, 0xFFB8A0) * 0.7

    ring = np.dstack([x, y, -(x * pole[0] + y * pole[1]) / pole[2]])
    distance = np.linalg.norm(ring, axis=-1)
    density = rings(distance) * np.where(ring[..., 2] > z, 1, 1 - cover)
    off_axis = np.sqrt(np.maximum(distance**2 - np.minimum(ring @ SUN, 0) ** 2, 0))
    ice = ramp((distance - 150) / 105, [0x9C7888, 0xE8C4A4, 0xF0DCC4, 0x8C94C0])
    ice *= (0.02 + 0.42 * smoothstep(radius - 4, radius + 4, off_axis))[..., None]
    return picture(mix(light, ice, density**1.5), np.maximum(cover, density), 2)


def ocean_planet() -> Field:
    radius = 84
    x, y = grid(208, 208, 2)
    cover, z, sunlit = globe(x, y, radius)
    u, v = 200 * x / (z + radius), 200 * y / (z + radius)
    land = sample(noise((512, 512), 21, 170), u, v)
    ground = ramp(0.42 + 0.2 * land, [0x082868, 0x0C3C88, 0x1478B0, 0x40885C, 0xA09868, 0xD0C8B8])
    wind = 12 * sample(noise((512, 512), 22, 120, 2.6), u, v)
    cloud = smoothstep(0.2, 1.9, sample(noise((512, 512), 23, 90, 1.6), u * 0.6 + wind, v + wind))
    day = 0.002 + 0.85 * smoothstep(-0.1, 1, sunlit)
    light = mix(ground, np.ones(3), cloud) * (day * cover)[..., None]
    return picture(light + atmosphere(x, y, radius, 0x58B0FF), cover, 2)


def moon() -> Field:
    x, y = grid(64, 64, 2)
    cover, z, sunlit = globe(x, y, 28)
    bumps = sample(noise((256, 256), 31, 50, 1.7), 90 * x / (z + 28), 90 * y / (z + 28))
    day = smoothstep(-0.05, 1.1, sunlit + 0.13 * (bumps - np.roll(bumps, (1, 1), (0, 1))))
    return picture(tinted((0.004 + day * (0.55 + 0.1 * bumps)) * cover, 0xD0CCE0), cover, 2)
