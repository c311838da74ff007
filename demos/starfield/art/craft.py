"""The ship, which points up, and its foes, which point down."""

import numpy as np

from fields import Field, bell, blur, grid, noise, picture, smoothstep, tinted
from relief import SAMPLES, Relief

WHITE = 0xEEF2FA
STEEL = 0x8C96AC
DARK = 0x3C4256
CYAN = 0x30C8FF


def ship() -> Field:
    m = Relief(88, 88, 1.1)
    m.plate(m.polygon((0, -8), (14, 2), (30, 16), (30, 22), (12, 21), (0, 25)), DARK, 0)
    m.dome(m.line(2.4, (17, -12), (17, 8)), STEEL, 1)
    m.plate(m.polygon((7, -7), (16, 2), (32, 13), (33, 24), (22, 18), (7, 17)), WHITE, 2, 0.22)
    m.paint(m.polygon((21, 5), (26, 9), (26, 21), (21, 18)), 0x2070F0)
    m.paint(m.line(1.2, (28.3, 11), (28.3, 21)), 0xFF8A20)
    m.seams([(14, 5), (20, 10), (20, 17)])
    m.plate(m.polygon((32, -6), (34.5, 12), (34, 28), (30.5, 22), (30.3, 10)), WHITE, 4, 0.8)
    m.lamp(m.line(1.3, (32.4, 13), (32.4, 20)), CYAN)
    m.plate(m.polygon((3, -21), (13, -11), (13, -8), (3, -11)), 0x2070F0, 2)
    m.dome(m.line(7, (10, 18), (10, 26)), DARK, 3)
    m.dome(m.line(8.5, (10, 3), (10, 20)), 0xC4CEE0, 4)
    m.seams([(6, 8), (14, 8)], [(6, 18), (14, 18)])
    m.lamp(m.oval(10, 28, 2.8, 1.8), CYAN, 5)
    m.lamp(m.line(1.4, (10, 10.5), (10, 15.5)), CYAN)
    m.plate(m.polygon((0, -38), (3, -29), (6.5, -8), (7, 8), (4, 22), (0, 27)), WHITE, 6, 0.6)
    m.paint(m.polygon((0, 4), (2, 6), (1.6, 22), (0, 25)), 0x2070F0)
    m.seams([(0, -27), (3, -26)], [(3, 5), (7, 2)])
    m.dome(m.oval(0, -9, 4.3, 11), DARK, 8)
    m.dome(m.oval(0, -9.5, 3.3, 9.5), 0xFFA020, 9.5)
    m.glow += tinted(0.35 * (m.oval(0, -9.5, 3.3, 9.5) > 0), 0xFF7010)
    return m.render()


def dart() -> Field:
    m = Relief(56, 56)
    m.plate(m.polygon((0, -14), (17, -12), (14, 0), (0, 6)), DARK, 0)
    m.plate(m.polygon((7, -8), (17, -21), (22, -6), (15, 19), (13, 1)), 0xF03850, 2, 0.55)
    m.paint(m.line(1.6, (13, -11), (20, -7)), WHITE)
    m.lamp(m.oval(0, -17, 3, 3), 0xFF7030, 4)
    m.plate(m.polygon((0, -16), (5, -15), (7.5, -3), (3, 13), (0, 23)), 0xD8DCE8, 4, 0.6)
    m.seams([(0, -9), (6, -11)])
    m.lamp(m.polygon((0, -3), (3.2, -1), (0, 11)), 0xFF3020)
    return m.render()


def wasp() -> Field:
    m = Relief(72, 64)
    m.dome(m.line(3, (11, 0), (11, 21)), STEEL, 0)
    m.plate(m.polygon((4, -8), (19, -25), (24, -22), (14, -4)), STEEL, 0)
    m.plate(m.polygon((5, -9), (23, -12), (31, 0), (27, 17), (21, 5), (5, 8)), 0xFFB020, 2, 0.35)
    m.paint(m.line(2.6, (14, -9), (17, 4.5)), 0x282830)
    m.paint(m.line(2.6, (20, -10), (23, 6)), 0x282830)
    m.lamp(m.line(1.5, (27, 0), (26.5, 7)), 0xFF4020)
    m.lamp(m.oval(0, -23, 3, 3), 0xFF7030, 4)
    m.dome(m.oval(0, -8, 7.5, 14), 0x60667C, 4)
    m.seams([(0, -15), (6, -16)], [(0, -10), (7, -11)], [(0, -5), (7, -6)])
    m.plate(m.polygon((0, -2), (7, 0), (7, 10), (2, 21), (0, 18)), 0xFFB020, 8, 0.6)
    m.lamp(m.line(2.2, (4, 6), (1.5, 11)), 0xFF3020, 4)
    return m.render()


def spinner() -> Field:
    m = Relief(56, 56, spokes=5)
    m.plate(m.oval(0, 0, 14, 14), DARK, 0)
    m.plate(m.polygon((0, -25), (6.5, -14), (4, -7), (0, -7)), 0xB478FF, 3, 0.7)
    m.lamp(m.line(1.2, (0, -18), (0, -13)), 0xFFC0FF, 2)
    m.dome(m.oval(0, 0, 9, 9), 0xC4CEE0, 4)
    m.lamp(m.oval(0, 0, 5.5, 5.5), 0xFF40D0, 5)
    return m.render()


def cruiser() -> Field:
    m = Relief(112, 104)
    green = 0x38B890
    m.plate(m.polygon((0, -28), (34, -20), (34, 8), (0, 18)), DARK, 0, 0.1)
    for y in (-16, -9, -2, 5):
        m.dome(m.line(3, (12, y), (30, y)), STEEL, 2)
    m.lamp(m.oval(35, -35, 4, 4), 0x90FF50, 4)
    m.lamp(m.oval(7, -39, 4, 4), 0x90FF50, 4)
    m.dome(m.line(4, (34, 10), (34, 38)), STEEL, 2)
    m.plate(m.polygon((29, -33), (41, -34), (49, -12), (43, 29), (28, 21), (25, -8)), green, 4, 0.5)
    m.paint(m.line(3, (28, 14), (43, 18)), WHITE)
    m.seams([(27, -20), (45, -22)], [(26, 7), (46, 9)])
    m.lamp(m.line(2.2, (36.5, -14), (36, 2)), 0xC0FF50)
    m.plate(m.polygon((0, -37), (13, -37), (19, -14), (14, 22), (6, 44), (0, 36)), STEEL, 5)
    m.plate(m.polygon((0, -31), (9, -31), (13, -13), (9, 16), (0, 29)), green, 9, 0.5)
    m.seams([(0, -22), (16, -24)], [(0, 12), (15, 8)], [(5, 26), (12, 28)])
    m.dome(m.oval(0, -5, 8, 8), DARK, 13)
    m.lamp(m.oval(0, -5, 5, 5), 0xC0FF50, 4)
    return m.render()


def boss_wings(m: Relief) -> None:
    red, fire = 0xD02848, 0xFF6828
    m.plate(m.polygon((0, -52), (70, -44), (122, -14), (112, 12), (50, 26), (0, 34)), DARK, 0, 0.05)
    for x in range(36, 112, 8):
        m.dome(m.line(3.4, (x, -40 + x * x / 520), (x - 2, 26 - x / 6)), STEEL, 2)
    for x, y in ((40, -58), (66, -52)):
        m.lamp(m.oval(x, y - 4, 5, 6), fire, 5)
        m.dome(m.line(13, (x, y + 3), (x, y + 24)), STEEL, 3)
    m.plate(m.polygon((24, -46), (78, -42), (116, -60), (108, -22), (70, -8), (24, -12)), red, 9)
    m.paint(m.line(4, (88, -44), (82, -14)), WHITE)
    m.paint(m.line(2, (95, -48), (89, -16)), WHITE)
    m.seams([(46, -44), (50, -28), (46, -10)], [(70, -42), (66, -28), (70, -8)])
    m.lamp(m.line(1.8, (34, -6), (70, -2), (104, -14)), fire)
    claw = m.polygon((112, -36), (136, -8), (132, 30), (108, 72), (114, 24), (104, 0))
    m.plate(claw, red, 10, 0.6)
    m.seams([(106, -6), (134, -10)], [(114, 24), (132, 28)])
    m.lamp(m.line(2.4, (120, -4), (123, 18)), fire, 4)
    for x in (65, 75):
        m.dome(m.line(4, (x, 20), (x, 48)), STEEL, 5)
    m.dome(m.oval(70, 17, 13, 13), 0x707890, 6)
    m.lamp(m.oval(70, 17, 4.5, 4.5), 0xFF40D0, 4)


def boss() -> Field:
    m = Relief(296, 168)
    boss_wings(m)
    m.plate(m.polygon((14, 14), (40, 6), (42, 40), (20, 78), (22, 44)), 0xD02848, 8, 0.6)
    m.plate(m.polygon((0, -62), (18, -72), (34, -34), (36, 8), (16, 44), (0, 54)), STEEL, 13, 0.3)
    m.seams([(8, -40), (30, -44)], [(20, -20), (35, -22)], [(18, 14), (30, 20)])
    m.plate(m.polygon((0, -58), (10, -60), (14, -30), (0, -24)), 0xD02848, 21, 0.5)
    m.plate(m.polygon((0, 18), (12, 20), (7, 40), (0, 48)), 0xD02848, 21, 0.5)
    m.lamp(m.line(2, (21, -54), (27, -32)), 0xFF6828)
    m.dome(np.minimum(m.oval(0, -3, 22, 22), -m.oval(0, -3, 14, 14)), DARK, 22)
    m.seams([(0, -25), (0, 19)], [(14, -3), (22, -3)], [(10, -13), (16, -19)], [(10, 7), (16, 13)])
    m.lamp(m.oval(0, -3, 14, 14), 0xFF40D0, 4)
    return m.render()


def rock() -> Field:
    m = Relief(64, 64)
    x, y = grid(64, 64, SAMPLES)
    depth = 23 - np.hypot(x, y * 1.1) + 2 * noise(x.shape, 8, 150, 2.8)
    m.dome(depth, 0x9C8878, 0)
    m.height = m.height * 0.7 + 0.9 * noise(x.shape, 5, 70, 2.1) * m.cover
    for at_x, at_y, size in ((-7, -5, 6), (9, 6, 5), (5, -12, 3), (-6, 11, 3.5)):
        reach = np.hypot(x - at_x, y - at_y) / size
        m.height += size * (0.15 * bell(reach - 1, 0.3) - 0.4 * bell(reach, 0.7))
    return m.render()


def shard() -> Field:
    m = Relief(16, 16)
    m.plate(m.polygon((0, -6), (4, 2), (1, 5), (0, 2)), STEEL, 0, 0.9)
    return m.render()


def ufo() -> Field:
    """All of glass: only edges, ribs and lamps hide what is behind."""
    x, y = grid(160, 104, SAMPLES)
    disc = np.hypot(x / 68, (y - 8) / 22)
    keel = np.hypot(x / 34, (y - 24) / 15)
    dome = np.hypot(x / 30, (y + 2) / np.where(y < -2, 32, 10))
    around = np.arctan2((y - 8) / 22, x / 68)
    deck = np.where((disc < 1) & (dome > 1), 1.0, 0.0)
    glass: Field = deck * (0.03 + 0.5 * disc**16 + 0.2 * bell(disc - 0.7, 0.02))
    glass += deck * 0.09 * smoothstep(0.96, 1, np.cos(around * 14))
    glass += deck * 0.3 * bell(around + 2.6, 0.3) * disc + deck * 0.15 * bell(around - 0.8, 0.2)
    glass += np.where(keel < 1, 0.01 + 0.25 * keel**10, 0) * np.where(disc < 1, 0.1, 1)
    light = tinted(glass, 0x70FFE0) + tinted((dome < 1) * (0.02 + 0.7 * dome**9), 0x90D8FF)
    light += tinted(1.3 * bell(dome - 0.75, 0.07) * bell(np.arctan2(y + 2, x) + 2.2, 0.35), WHITE)
    head = np.hypot(x / (9 - 0.25 * (y + 14)).clip(1), (y + 14) / 10) < 1
    eyes = np.hypot((abs(x) - 4) / 2.8, (y + 13 + 0.5 * (abs(x) - 4)) / 1.9) < 1
    body = np.hypot(x / 8, (y - 3) / 8) < 1
    sheen = 0.1 + 0.6 * bell(np.hypot(x + 4, y + 19), 9)
    light += tinted(sheen * ((head & ~eyes) | (body & (y < 4))), 0x90FF90)
    for turn in np.arange(14) * np.pi / 7 + np.pi / 14:
        lamp = bell(np.hypot(x - 58 * np.cos(turn), y - 8 - 18.5 * np.sin(turn)), 1.8)
        light += tinted(lamp * np.where(dome < 1, 0.2, 4), 0xFFE080)
    return picture(light + np.maximum(0.3 * blur(light, 3 * SAMPLES) - 0.001, 0), None, SAMPLES)


def gifts() -> Field:
    """Side by side: more guns, a shield, a life."""
    cells = []
    for index, color in enumerate((0xFFC030, CYAN, 0x60FF80)):
        m = Relief(48, 48)
        m.plate(m.oval(0, 0, 14, 14), 0x182038, 0, 0)
        m.dome(np.minimum(m.oval(0, 0, 15, 15), -m.oval(0, 0, 12, 12)), WHITE, 1)
        m.lamp(0.8 - abs(m.oval(0, 0, 17, 17)), color)
        signs = (
            np.maximum(m.line(2.6, (0, -6), (5, -1)), m.line(2.6, (0, 0), (5, 5))),
            m.polygon((0, -7), (6, -5), (5, 3), (0, 8)),
            np.maximum(m.line(3.6, (0, -6), (0, 6)), m.line(3.6, (0, 0), (6, 0))),
        )
        m.lamp(signs[index], color)
        cells.append(m.render())
    return np.hstack(cells)
