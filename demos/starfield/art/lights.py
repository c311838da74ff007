"""Pictures of pure light, which the game adds to the screen. The white ones are tinted there."""

import numpy as np

from fields import Field, bell, grid, noise, picture, ramp, sample, smoothstep, tinted

WHITE = 0xFFFFFF


def glow() -> Field:
    reach = np.hypot(*grid(64, 64))
    return picture(tinted((bell(reach, 15) * smoothstep(32, 20, reach)) ** 2.2, WHITE))


def star() -> Field:
    x, y = grid(48, 48, 3)
    reach = np.hypot(x, y)
    spikes = (bell(x, 0.55) + bell(y, 0.55)) * np.exp(-reach / 4.5)
    light = 2 * bell(reach, 1.7) + 0.25 * np.exp(-reach / 2.6) + spikes
    return picture(tinted(light * smoothstep(24, 12, reach), WHITE), None, 3)


def shock_wave() -> Field:
    reach = np.hypot(*grid(160, 160))
    front = np.where(reach > 75, bell(reach - 75, 1), 0.25 * np.exp((reach - 75) / 3.5))
    return picture(tinted(front + 0.7 * bell(reach - 75, 1), WHITE))


def shield() -> Field:
    x, y = grid(112, 112)
    reach = np.hypot(x, y) / 50
    skin = np.where(reach < 1, reach**14 * 0.5, 0) + 0.6 * bell(reach - 1, 0.018)
    return picture(tinted(skin * (1 - y / 75), 0x50C0FF))


def laser() -> Field:
    x, y = grid(24, 64, 2)
    along = smoothstep(-30, -22, y) * smoothstep(32, -16, y) ** 2
    return picture(tinted(along * (7 * bell(x, 1.3) + 0.35 * bell(x, 4.2)), 0x28A8FF), None, 2)


def bullet() -> Field:
    reach = np.hypot(*grid(32, 32, 2))
    light = tinted(9 * bell(reach, 3.3) + 0.5 * bell(reach, 6.2), 0xFF4838)
    return picture(light, 0.8 * smoothstep(10, 5, reach), 2)


def flame() -> Field:
    """It leaves the nozzle at the top."""
    x, y = grid(24, 64, 2)
    length = (y + 32) / 64
    along = smoothstep(0, 0.08, length) * (1 - length) ** 3
    core = bell(x, 2.8 * (1.1 - length)) * (5 + 1.6 * np.cos(length * 42))
    light = tinted(along * core, 0x48B8FF) + tinted(0.5 * along * bell(x, 4.5), 0x5050FF)
    return picture(light, None, 2)


def comet() -> Field:
    """It flies to the right."""
    x, y = grid(320, 64)
    behind = np.maximum(140 - x, 0)
    fade = smoothstep(146, 136, x) * (1 - behind / 300) ** 3
    spread = 2.5 + behind * 0.045
    strands = 1 + 0.25 * sample(noise((64, 64), 41, 12), behind / 40, 5 * y / spread)
    light = tinted(0.6 * fade * strands * bell(y, spread) * 2.5 / spread, 0x60C8FF)
    light += tinted(0.1 * fade * bell(y - behind**2 / 4500, spread), 0xFFC8A0)
    head = np.hypot(x - 140, y)
    return picture(light + tinted(5 * bell(head, 2.6) + 0.3 * bell(head, 7), 0xA0E8FF))


def fireball() -> Field:
    """Sixteen moments, side by side."""
    x, y = grid(112, 112)
    reach = np.hypot(x, y)
    billows, wisps = noise((256, 256), 51, 46, 2.2), noise((256, 256), 52, 30, 1.9)
    frames = []
    for age in (np.arange(16) + 0.5) / 16:
        radius = 14 + 30 * (1 - (1 - age) ** 3)
        u, v = 42 * x / radius, 42 * y / radius
        lumps = 0.8 - abs(sample(billows, u, v + age * 9))
        body = smoothstep(1.1, 0.45, reach / radius + 0.16 * lumps)
        hollow = 1 - age * bell(reach, radius * 0.6)
        heat = body * hollow * (1.2 - 1.05 * age**0.8 - 0.17 * lumps + 0.07 * sample(wisps, u, v))
        heat *= smoothstep(56, 46, reach) * min(1, 3.5 * (1 - age))
        colors = [0x000000, 0x581014, 0xC03810, 0xFF8420, 0xFFD070, 0xFFFCEC]
        frames.append(picture(ramp(heat, colors) * smoothstep(0, 0.2, heat)[..., None]))
    return np.hstack(frames)
