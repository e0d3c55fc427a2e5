"""Candy Rush's sheets: the children, the patrons and the items."""

from collections.abc import Sequence

from .canvas import INK, Canvas, Colour, darker, lighter
from .fire import star

SKIN, WHITE, GOLD = "#f6c9a0", "#ffffff", "#ffd04d"
TEAM_COLOURS = {"red": "#e8414f", "black": "#3d3852"}
NORTH, EAST, SOUTH, WEST = range(4)


def _save_sheet(name: str, rows: Sequence[Sequence[Canvas]]) -> None:
    width, height = rows[0][0].size
    sheet = Canvas(width * max(map(len, rows)), height * len(rows))
    for row, images in enumerate(rows):
        for column, image in enumerate(images):
            sheet.put(image, column * width, row * height)
    sheet.save(f"candy/{name}")


def child(team: str, facing: int, swing: int, bob: float) -> Canvas:
    """Red wears a bobble hat and black a cap with horns, so colour is not all that differs."""
    if facing == WEST:
        return child(team, EAST, swing, bob).mirrored()
    c, coat, trim = Canvas(48, 64), TEAM_COLOURS[team], WHITE if team == "red" else "#b48cff"
    c.shadow((11, 54, 37, 63))
    for side in (-1, 1):
        x = 24 + side * (5 if facing != EAST else 1.5 + 6 * swing)
        y = 57 + (0 if facing == EAST else 2 * side * swing)
        c.oval((x - 3.5, y - 3, x + 4, y + 3), "#6b4630", edge=1.2)
    top = Canvas(48, 64)
    top.box((15, 37, 33, 54), coat, 6, edge=1.4)
    for side in (-1, 1) if facing != EAST else (0,):
        top.dot(24 + (11 * side if side else -5 * swing), 47 - 2 * side * swing, 3, trim, edge=1.1)
    top.box((14, 36, 34, 41), trim, 2.5, edge=1)
    top.ball((11, 14, 37, 38), SKIN if facing != NORTH else "#8a5634", edge=1.4)
    for x in {NORTH: (), EAST: (31,), SOUTH: (19, 29)}[facing]:
        top.oval((x - 1.7, 26, x + 1.7, 31), INK)
        top.dot(x + (x - 24) * 0.5 - 7 * (facing == EAST), 33, 2, "#f59a90")
    if team == "red":
        top.dot(24 - 4 * (facing == EAST), 6.5, 3.6, WHITE, edge=1.1)
    else:
        for side in (-1, 1):
            top.shape(
                [(24 + 4 * side, 13), (24 + 13 * side, 4), (24 + 12 * side, 18)], trim, edge=1
            )
    top.box((12, 9, 36, 23), coat, 7, edge=1.4)
    top.box((10.5, 19, 37.5, 24), trim, 2.5, edge=1)
    c.put(top, 0, bob)
    return c


def patron(team: str, phase: int) -> Canvas:
    c, red = Canvas(80, 112), team == "red"
    robe, beard = TEAM_COLOURS[team], WHITE if red else "#574033"
    sway, nod = (0, 2, 0, -2)[phase], phase % 2
    c.shadow((12, 98, 68, 111))
    c.shape([(28, 48), (52, 48), (61, 103), (19, 103)], robe, edge=1.6)
    c.box((37, 60, 43, 103), GOLD if red else darker(robe, 0.5))
    c.box((19, 97, 61, 104), WHITE if red else "#7a6a5a", 3, edge=1.2)
    if red:
        c.line([(68, 104), (68 + sway, 34)], GOLD, 3.2)
        c.arc((56 + sway, 20, 72 + sway, 38), 130, 60, GOLD, 3.2)
    else:
        for spread in (-7, -2, 3, 8):
            c.line([(65, 76), (67 + spread + 2 * sway, 40)], "#a9773f", 1.8)
    c.dot(66, 72, 5, SKIN, edge=1.3)
    c.dot(15, 68 + 2 * sway, 5, SKIN, edge=1.3)
    head = Canvas(80, 112)
    if not red:
        head.shape([(22, 48), (26, 22), (46, 6), (55, 24), (58, 48)], robe, edge=1.6)
    head.ball((27, 26, 53, 52), SKIN)
    head.shape([(27, 42), (40, 45), (53, 42), (50, 60), (40, 70), (30, 60)], beard, edge=1.2)
    for x, side in ((35, -1), (45, 1)):
        head.dot(x, 38, 1.8, INK)
        head.line([(x - 3, 34.5 + side * (not red)), (x + 3, 34.5 - side * (not red))], beard, 1.8)
    head.dot(40, 43, 2.6, "#ec9c86")
    if red:
        head.shape([(27, 30), (25, 17), (40, 3), (55, 17), (53, 30)], robe, edge=1.6)
        for points in ([(40, 9), (40, 28)], [(34, 16), (46, 16)], [(28, 29), (52, 29)]):
            head.line(points, GOLD, 3)
    c.put(head, 0, nod)
    return c


def _peanut(c: Canvas, size: float) -> None:
    lobes = [(16 - size * 0.62, 17 + size * 0.5), (16 + size * 0.62, 17 - size * 0.5)]
    for fill, grow in ((WHITE, 2.8), (INK, 1.4), ("#ffe3a3", 0)):
        for x, y in lobes:
            c.dot(x, y, size + grow, fill)
    for x, y in lobes:
        for dx, dy in ((-0.35, -0.2), (0.35, 0.1), (-0.05, 0.45)):
            c.dot(x + dx * size, y + dy * size, size * 0.13, "#b5833f")


def _mandarin(c: Canvas, size: float) -> None:
    c.ball((16 - size, 18 - size * 0.9, 16 + size, 18 + size * 0.9), "#ff9124", edge=1.3)
    c.dot(16 - size * 0.4, 18 - size * 0.3, size * 0.2, "#ffc98a")
    c.oval((15, 15 - size, 17 + size * 0.7, 19.5 - size), "#4cb851", edge=0.9)


def _skates(c: Canvas) -> None:
    c.shape([(8, 5), (17, 5), (17, 14), (26, 18), (26, 23), (8, 23)], "#4fd6a8", edge=1.3)
    for colour, width in ((INK, 4), (WHITE, 2)):
        c.line([(6, 28), (26, 28), (28, 25.5)], colour, width)


def _shield(c: Canvas) -> None:
    c.shape([(16, 3), (27, 7), (26, 20), (16, 30), (6, 20), (5, 7)], "#45a2f5", edge=1.3)
    c.shape(star(16, 15.5, 7), GOLD)


def _ice(c: Canvas) -> None:
    c.shape(
        [(3, 27), (8, 11), (12, 18), (17, 4), (22, 17), (25, 12), (29, 27)], "#9fe4ff", edge=1.3
    )
    c.line([(16, 11), (14.5, 22)], WHITE, 1.8)


def _coal(c: Canvas) -> None:
    c.shape([(4, 22), (9, 10), (19, 7), (28, 15), (26, 27), (11, 28)], "#332e3d", edge=1.3)
    c.shape([(10, 12), (18, 9), (17, 16), (9, 19)], "#5d566e")
    c.line([(18, 24), (21, 19), (25, 20)], "#ff6a3c", 1.4)


ITEMS = {
    "peanut-small": lambda c: _peanut(c, 4.8),
    "mandarin-small": lambda c: _mandarin(c, 7),
    "peanut-big": lambda c: _peanut(c, 6.6),
    "mandarin-big": lambda c: _mandarin(c, 11),
    "skates": _skates,
    "shield": _shield,
    "ice": _ice,
    "coal": _coal,
}


def item(name: str, lift: float = 0, halo: Colour | None = None) -> Canvas:
    c, thing = Canvas(32, 40), Canvas(32, 40)
    c.shadow((8, 32, 24, 39), 55)
    if halo:
        thing.dot(16, 17, 14.5 if "big" in name else 11, lighter(halo, 0.08), edge=0.8)
    ITEMS[name](thing)
    c.put(thing, 0, 3 - lift)
    return c


def _bubble(phase: int) -> Canvas:
    c = Canvas(32, 40)
    c.dot(16, 18, 15.5, (255, 255, 255, 80))
    c.arc((0.5, 2.5, 31.5, 33.5), 0, 360, GOLD, 2)
    c.shape(star((6, 26)[phase], (8, 11)[phase], 5.5, 4), WHITE)
    return c


def make() -> None:
    _save_sheet("safe", [[_bubble(phase) for phase in range(2)]])
    lifts = (0, 1, 2.5, 3, 2.5, 1)
    _save_sheet("items", [[item(name, lift) for lift in lifts] for name in ITEMS])
    _save_sheet("patrons", [[patron(team, phase) for phase in range(4)] for team in TEAM_COLOURS])
    for team, colour in TEAM_COLOURS.items():
        sweets = list(ITEMS)[:4]
        _save_sheet(f"items-{team}", [[item(name, up, colour) for up in lifts] for name in sweets])
        idle, running = ((0, 1), (0, 2)), ((1, 0), (0, 2), (-1, 0), (0, 2))
        rows = [
            [child(team, facing, *step) for step in steps]
            for facing in range(4)
            for steps in (idle, running)
        ]
        _save_sheet(f"child-{team}", rows)
