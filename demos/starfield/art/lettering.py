"""The logo, and the large letters of the score and the banners."""

import numpy as np

from fields import Field, bell, blur, grid, path_distance, picture, ramp, smoothstep, tinted

# Each word is a stroke, through points xy on a grid from 00 (top left) to 68 (bottom right).
STROKES = {
    "0": "105061675818070110",
    "1": "12303038 1858",
    "2": "00506163541405 050868",
    "3": "005061635424 5465675808",
    "4": "00041565 5058",
    "5": "6000035364675808",
    "6": "5010010718586765 655404",
    "7": "00606228",
    "8": "105061635414030110 1405071858676554",
    "9": "185867615010010314 1464",
    "A": "080220406268 0565",
    "B": "08005061635404 5465675808",
    "C": "601001071868",
    "D": "00406266480800",
    "E": "60000868 0444",
    "F": "600008 0444",
    "G": "60100107185867 676434",
    "H": "0008 0464 6068",
    "I": "3038",
    "J": "6067581807",
    "K": "0008 042460 2468",
    "L": "000868",
    "M": "0800346068",
    "N": "08006860",
    "O": "105061675818070110",
    "P": "08005061645505",
    "Q": "105061675818070110 3568",
    "R": "08005061635404 3468",
    "S": "601001031454656758 5808",
    "T": "0060 3038",
    "U": "000718586760",
    "V": "0003386360",
    "W": "0008346860",
    "X": "0068 6008",
    "Y": "003460 3438",
    "Z": "00600868",
}


def stroke_distance(x: Field, y: Field, character: str) -> Field:
    nearest = np.full(x.shape, np.inf)
    for stroke in STROKES.get(character, "").split():
        points = [(float(a), float(b)) for a, b in zip(stroke[::2], stroke[1::2])]
        nearest = np.minimum(nearest, path_distance(x, y, points))
    return nearest


def letters() -> Field:
    """Digits and capitals, in cells of 40 x 48, in the order of ASCII from 0 to Z."""
    x, y = grid(40, 48, 3)
    cells = []
    for code in range(ord("0"), ord("Z") + 1):
        distance = stroke_distance((x + 0.18 * y) / 4 + 3, y / 4 + 4, chr(code))
        light = ramp(y / 40 + 0.5, [0xFFFFFF, 0xFFFFFF, 0xA8B8D8]) * (distance < 0.78)[..., None]
        cells.append(picture(light, 0.8 * smoothstep(1.45, 0.9, distance), 3))
    return np.hstack(cells)


def logo() -> Field:
    x, y = grid(760, 160, 2)
    across, down = (x + 0.24 * y) / 9 + 36.4, y / 8 + 4
    distance = np.full(x.shape, np.inf)
    for character in "STARFIELD":
        margin = 3 if character == "I" else 0
        distance = np.minimum(distance, stroke_distance(across + margin, down, character))
        across = across - (8.7 if character not in "TF" else 8.3) + 2 * margin
    depth = (0.95 - distance) * 8
    face = smoothstep(-0.3, 0.3, depth)
    sky = ramp((y + 40) / 44, [0x2878F0, 0x88D8FF, 0xFFFFFF])
    land = ramp((y - 4) / 36, [0x501880, 0xF04890, 0xFFD890])
    chrome = np.where((y < 4)[..., None], sky, land)
    rise_down, rise_right = np.gradient(blur(np.clip(depth, 0, 2.2), 1) * 2)
    bevel = 0.8 * rise_down + 0.5 * rise_right
    light = chrome * (1 + 0.8 * np.minimum(bevel, 0))[..., None] + np.maximum(bevel, 0)[..., None]
    outside = smoothstep(-1.5, -3.5, depth)
    halo = tinted(np.maximum(0.5 * blur(face, 18) - 0.002, 0) * outside, 0x3868FF)
    streak = tinted(2 * bell(y - 56, 0.9) * smoothstep(370, 0, abs(x)), 0x50C0FF)
    shade = np.maximum(1 - outside, 0.8 * smoothstep(0, 0.4, blur(face, 16)))
    return picture(light * face[..., None] + halo + streak, shade, 2)
