"""Lays out the village, and writes its map, tilesets and sheets to ../assets."""

from typing import Callable

import numpy as np

import buildings
import greenery
import townsfolk
import village_ground as ground
from diorama import CELL_HEIGHT, CELL_WIDTH, Model
from fields import Field, noise, path_distance
from typeface import save_font
from village_tiled import ASSETS, Map, Tileset, write_sheet

SIDE = 100
Y, X = np.mgrid[:SIDE, :SIDE] - SIDE // 2
# An upright rectangle on the screen is a diamond in cells: the view ends where OUT is VIEW.
OUT = abs(X) + abs(Y)
VIEW = 44
LOOKS = 21

HOUSES = [
    ("The Plough Inn", -7, -8, 3), ("The bakery", -1, -8, 0), ("The smithy", -14, -4, 2),
    ("Rose Cottage", -19, -4, 1), ("The weaver's", -25, -4, 4), ("The school", -12, -14, 4),
    ("Brook House", 0, -17, 2), ("Fir Cottage", -8, -22, 1), ("The potter's", -16, 9, 0),
    ("Lark Cottage", -10, 11, 1), ("The cooper's", 1, 11, 2), ("Mead House", -9, 20, 3),
    ("Ferry Cottage", 0, 22, 0), ("The farm", 23, -11, 1),
]
LANES = [
    [(-28, 0), (20, 0)], [(-28, 1), (12, 1)], [(-4, -19), (-4, 25)],
    [(-17, 14), (20, 14), (20, 0)], [(-16, 11), (-16, 14)],
    [(-4, -12), (-13, -12)], [(-4, -14), (1, -14)], [(-4, -19), (-8, -19)], [(-4, 23), (-9, 23)],
    [(-4, 25), (0, 25)], [(-17, 15), (14, 15)], [(12, 0), (12, -9), (23, -9)],
    [(-3, -14), (-3, 14)],
]
LAMPS = [(-10, -4), (2, -4), (-10, 5), (2, 5), (4, -1), (13, 2), (-17, 2), (-24, 2), (-5, -11),
         (-5, -17), (-5, 13), (-2, 17), (-13, 16), (4, 13), (19, 12), (-5, 22), (13, -8), (-7, 2),
         (-2, -1), (19, 1)]
HIDING_PLACES = [
    ("by the windmill", 17, -18), ("in the orchard", 13, 21), ("by the pond", -22, 11),
    ("in the wheat", 25, -4), ("among the pumpkins", 25, 4), ("behind the bakery", 3, -10),
    ("by the school", -16, -12), ("up the river", 4, -22), ("down the river", 4, 27),
    ("at the end of the west road", -30, 0), ("by Mead House", -13, 21),
    ("by the south bridge", 13, 11), ("in the north wood", -3, -27), ("by the farm", 27, -8),
]
MARKET, FIELDS = (-9, -4, 1, 5), (15, -6, 26, 6)
GATE, FENCE_GAP = (14, 0), (20, 7)


def box(left: int, top: int, right: int, bottom: int) -> Field:
    return np.asarray((X >= left) & (X <= right) & (Y >= top) & (Y <= bottom))


def near(x: int, y: int, reach: int = 0) -> Field:
    return box(x - reach, y - reach, x + reach, y + reach)


def around(mask: Field, row: int, column: int) -> Field:
    return np.pad(mask, 1, "edge")[row : row + 3, column : column + 3]


def grown(mask: Field) -> Field:
    return np.asarray(np.any([np.roll(mask, (y, x), (0, 1)) for x in (-1, 0, 1)
                              for y in (-1, 0, 1)], 0))


LAND = OUT <= VIEW + 6
RIVER = abs(X - 8 - 1.6 * np.sin(Y * np.pi / 7.2 - 1.8) * (abs(Y - 7) > 8) + 0.3) < 2.1
WATER = RIVER | (np.hypot(X + 23, (Y - 7) * 1.1) < 3.1)
ROADS = np.any([path_distance(X, Y, lane) < 0.5 for lane in LANES]
               + [box(x, y + 2, x, y + 3) for _, x, y, _ in HOUSES], 0)
BRIDGES = (box(5, 0, 10, 1) | box(5, 14, 10, 15))
PLAZA = box(-10, -5, 2, 6)
WHEAT, PUMPKINS, CABBAGES = box(16, -5, 26, -2), box(22, 2, 26, 5), box(16, 2, 18, 5)
FENCES = (box(14, -7, 27, 7) & ~box(*FIELDS) & ~near(*FENCE_GAP)
          | box(-27, -1, -16, -1) & ~ROADS | box(-13, 17, -6, 17) | box(-2, 19, 3, 19))


def patches(tiles: Tileset, mask: Field, paint: Callable[[Field], list[Field]],
            **values: int) -> Field:
    """Only the tiles in the mask get the properties: those around it just finish its outline."""
    gids, known = np.zeros(X.shape, int), dict[bytes, int]()
    for row, column in np.argwhere(grown(mask) & LAND):
        nine = around(mask, row, column)
        if nine.tobytes() not in known:
            frames = paint(nine)
            own = values if nine[1, 1] else {}
            known[nine.tobytes()] = tiles.add(*frames, kind="", **own) if frames[0].any() else 0
        gids[row, column] = known[nine.tobytes()]
    return gids


def lay_ground(village: Map, tiles: Tileset) -> None:
    grasses = [tiles.add(ground.grass(seed), cost=3) for seed in range(12)]
    chances = np.array([8] * 8 + [2] * 4) / 72
    village.tiles("grass", np.random.RandomState(1).choice(grasses, X.shape, p=chances) * LAND)
    mossy = noise(X.shape, 4, 14, 3) + (OUT - 32) / 9 > 0
    village.tiles("moss", patches(tiles, mossy, lambda nine: [ground.moss(nine)]))
    village.tiles("soil", patches(tiles, WHEAT | PUMPKINS | CABBAGES,
                                  lambda nine: [ground.soil(nine)], cost=4))
    village.tiles("roads", patches(tiles, ROADS, lambda nine: [ground.road(nine)], cost=2))
    village.tiles("cobbles", patches(tiles, PLAZA, lambda nine: [ground.cobbles(nine)], cost=2))
    village.tiles("water", patches(
        tiles, WATER, lambda nine: [ground.water(nine, i / 6) for i in range(6)], solid=True))
    village.tiles("bridges", BRIDGES * tiles.add(ground.deck(), solid=False, cost=2))


def build(village: Map, houses: Tileset, mills: Tileset, things: Tileset) -> Field:
    """Returns the cells that are taken."""
    taken = np.zeros(X.shape, bool)

    def put(name: str, x: int, y: int, tiles: Tileset, gid: int) -> None:
        village.put(name, x, y, gid=gid, width=tiles.size[0], height=tiles.size[1])
        taken[near(x, y, 0 if tiles is things else 2)] = True

    # A tile that lights up or opens is followed by the tile that shows it so.
    village.objects("things")
    for style, (_, _, _, eaves, _) in enumerate(buildings.HOUSES):
        gid = houses.add(buildings.house(style, False), kind="house", footprint=3, light=64)
        houses.mark("light", *buildings.WINDOW_LIGHTS)
        houses.mark("smoke", buildings.chimney_top(eaves))
        houses.add(buildings.house(style, True))
        for name, x, y, _ in (house for house in HOUSES if house[3] == style):
            put(name, x, y, houses, gid)
    sails = (buildings.mill(-i / 10) for i in range(10))
    put("The windmill", 16, -13, mills, mills.add(*sails, footprint=3))
    lamp = things.add(buildings.lamp(False), kind="lamp", light=120)
    things.mark("light", (0, 0, 0.8))
    things.mark("flame", (0, 0, 1.54))
    things.add(buildings.lamp(True))
    put("The field gate", *GATE, things, things.add(buildings.gate(False), kind="gate"))
    things.add(buildings.gate(True))
    for name, gid, cells in [
        ("A lamp", lamp, LAMPS),
        ("The well", things.add(buildings.well()), [(-5, -1)]),
        ("The fruit stall", things.add(buildings.stall(0xE8483C, (0xE83830, 0x98D040))),
         [(-9, -3), (0, 4)]),
        ("The bread stall", things.add(buildings.stall(0xF0B030, (0xD89850, 0xF8E0A0))), [(0, -3)]),
        ("The flower stall", things.add(buildings.stall(0x4080D8, (0xF880B0, 0xB080F0))),
         [(-8, 4)]),
        ("Barrels", things.add(buildings.barrels()), [(-9, -6), (1, -6), (-12, -3), (3, 11)]),
        ("A haystack", things.add(buildings.haystack()), [(26, 0), (20, -11), (16, 9), (23, 9)]),
        ("The scarecrow", things.add(buildings.scarecrow()), [(21, -3)]),
    ]:
        for x, y in cells:
            put(name, x, y, things, gid)
    return taken


def fence_in(gids: Field, low: Tileset) -> None:
    known: dict[tuple[tuple[int, int], ...], int] = {}
    for row, column in np.argwhere(FENCES & ~near(*GATE)):
        ways = tuple((x, y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))
                     if FENCES[row + y, column + x])
        if ways not in known:
            known[ways] = low.add(buildings.fence(*ways), solid=True)
        gids[row, column] = known[ways]
    for side in (1, -1):
        rail = low.add(buildings.fence((1, 0), (-1, 0), shift=-0.48 * side), solid=True)
        gids[np.roll(BRIDGES, side, 0) & ~BRIDGES] = rail


def plant(taken: Field, trees: Tileset, low: Tileset) -> Field:
    gids, random = np.zeros(X.shape, int), np.random.RandomState(5)

    def sow(where: Field, chance: float, tiles: Tileset, *models: Model, **values: int) -> None:
        kinds = [tiles.add(model, kind="", **values) for model in models]
        chosen = where & LAND & ~taken & (gids == 0) & (random.random_sample(X.shape) < chance)
        gids[chosen] = random.choice(kinds, chosen.sum())

    fence_in(gids, low)
    sow(WHEAT, 1, low, *(greenery.stalks(i, 0xD8B048, 0xFFDC70, 36, 0.42) for i in range(2)))
    sow(PUMPKINS, 1, low, greenery.vegetables(0xF88C28, 0x4E9C42))
    sow(CABBAGES, 1, low, greenery.vegetables(0xB0DC88, 0x3C8C58))
    hidden = np.any([near(x + 2, y + 2, 3) for _, x, y in HIDING_PLACES], 0)
    wild = ~(grown(ROADS | PLAZA | WATER | FENCES) | box(*FIELDS) | hidden)
    sow(grown(WATER) & ~WATER & ~grown(ROADS), 0.2, low,
        greenery.stalks(3, 0x4E9C42, 0x8A5830, 8, 0.5))
    orchard = box(13, 17, 22, 23)
    sow(orchard & (X % 3 == 0) & (Y % 3 == 0), 1, trees,
        greenery.tree(0.66, greenery.LIME, 1, 0xF03830), solid=True)
    sights = BRIDGES | PLAZA | box(*FIELDS) | near(16, -13, 2)
    # A tree would hide what is a few cells behind it.
    for cells in (1, 2, 3):
        wild &= ~np.roll(sights, (cells, cells), (0, 1))
    wild &= ~orchard
    sow(wild & ((abs(X - Y) > 38) | (X + Y < -35) | (X + Y > 43)), 0.42, trees, greenery.pine(3.1), greenery.pine(2.5),
        greenery.tree(0.95, greenery.OAK, 2), solid=True)
    sow(wild & ~grown(grown(PLAZA)), 0.075, trees, greenery.tree(0.9, greenery.OAK, 3),
        greenery.tree(0.78, greenery.LIME, 4), greenery.tree(0.82, greenery.AUTUMN, 5),
        greenery.tree(0.74, greenery.BLOSSOM, 6), solid=True)
    sow(wild, 0.06, low, greenery.bush(1), greenery.bush(2, 0xFFF0F4), greenery.bush(3, 0xF06088),
        greenery.rocks(), solid=True)
    return gids


def mark_places(village: Map) -> None:
    village.objects("places", visible=False)
    village.put("start", 2, 2, point=True)
    village.put("view", -VIEW, 0, polyline=[{"x": x * CELL_HEIGHT, "y": 0} for x in (0, 2 * VIEW)])
    for name, (left, top, right, bottom) in (("market", MARKET), ("fields", FIELDS)):
        village.put(name, left - 0.5, top - 0.5, width=(right - left + 1) * CELL_HEIGHT,
                    height=(bottom - top + 1) * CELL_HEIGHT)
    village.objects("hiding places", visible=False)
    for name, x, y in HIDING_PLACES:
        village.put(name, x, y, point=True)


def write_map() -> None:
    village = Map(SIDE)
    houses = Tileset("houses", 1, (224, 176), 40, for_objects=True)
    mills = Tileset("mill", 21, (192, 176), 32, for_objects=True)
    things = Tileset("things", 41, (112, 88), 20, for_objects=True)
    trees, low = Tileset("trees", 61, (160, 124), 16), Tileset("plants", 81, (72, 48), 16)
    flat = Tileset("ground", 121, (CELL_WIDTH, CELL_HEIGHT), CELL_HEIGHT // 2)
    lay_ground(village, flat)
    taken = build(village, houses, mills, things)
    village.tiles("scenery", plant(taken, trees, low))
    village.layers.append(village.layers.pop(-2))  # the things, which had to be placed first
    mark_places(village)
    village.write("village.tmj", [houses.write(2), mills.write(5), things.write(6), trees.write(4),
                                  low.write(8), flat.write(24)])


def write_people() -> None:
    """A row for each look: standing and four steps towards the viewer, then the same away."""
    write_sheet("people", [townsfolk.person(look, away, stride).render(32, 48, 6, shadow=0)
                           for look in range(LOOKS) for away in (False, True)
                           for stride in (0, 1, 0.3, -1, -0.3)], 10)
    models = [Model() for _ in townsfolk.KEEPSAKES]
    for model, make in zip(models, townsfolk.KEEPSAKES):
        make(model)
    write_sheet("keepsakes", [model.render(32, 32, 8, shadow=0) for model in models], len(models))


if __name__ == "__main__":
    write_map()
    write_people()
    save_font(ASSETS / "round.ttf")
