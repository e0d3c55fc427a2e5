"""Candy Rush's school and yard. A tile is 40 pixels; tall things stand on their bottom edge."""

from .canvas import INK, Canvas, Colour, darker, lighter

TILE = 40
SNOW, WOOD, BRICK = "#eaf3fc", "#b9783f", "#c2604f"


def _speckled(base: Colour, speck: Colour) -> Canvas:
    c = Canvas(TILE, TILE, base)
    for x, y, width in ((6, 9, 7), (25, 17, 5), (12, 30, 6), (31, 34, 4)):
        c.oval((x, y, x + width, y + 2), speck)
    return c


def _planks() -> Canvas:
    c = Canvas(TILE, TILE, "#c99a5f")
    for row, joint in enumerate((12, 30, 4, 22)):
        c.box((0, row * 10, TILE, row * 10 + 9), "#dfb479" if row % 2 else "#dbad70")
        c.box((joint, row * 10, joint + 1, row * 10 + 9), "#c99a5f")
    return c


def _chequers() -> Canvas:
    c = Canvas(TILE, TILE, "#d5e3d8")
    for at in (0, 20):
        c.box((at, at, at + 20, at + 20), "#bfd3c6")
    return c


def _carpet(colour: Colour) -> Canvas:
    c = Canvas(TILE, TILE, colour)
    c.shape([(20, 5), (35, 20), (20, 35), (5, 20)], lighter(colour, 0.16))
    c.shape([(20, 15), (25, 20), (20, 25), (15, 20)], "#ffd04d")
    return c


def _wall() -> Canvas:
    c = Canvas(TILE, 52, darker(BRICK, 0.45))
    for row in range(3):
        for x in range(-10 * (row % 2), TILE, 20):
            c.box((x + 0.5, 29 + row * 8, x + 19.5, 36 + row * 8), BRICK, 1)
    c.box((0, 0, TILE, 28), "#6e4a56")
    c.box((0, 26, TILE, 28), "#8d6570")
    return c


def _board() -> Canvas:
    c = _wall()
    c.box((3, 27, 37, 48), WOOD, 1, edge=1)
    c.box((5, 29, 35, 46), "#2f5d4a")
    for points in ([(9, 34), (22, 34)], [(9, 40), (16, 40)], [(23, 42), (27, 35), (31, 42)]):
        c.line(points, "#ffffff", 1.1)
    return c


def _desk() -> Canvas:
    c = Canvas(TILE, 48)
    c.shadow((0, 36, 40, 48))
    for x in (4, 32):
        c.box((x, 28, x + 4, 45), darker(WOOD, 0.4), edge=1)
    c.box((2, 8, 38, 34), darker(WOOD), 3, edge=1.3)
    c.box((2, 8, 38, 29), WOOD, 3)
    c.box((8, 13, 21, 25), "#ffffff", 1)
    c.line([(27, 14), (31, 24)], "#45a2f5", 2)
    return c


def _shelf() -> Canvas:
    c = Canvas(TILE, 64)
    c.box((2, 3, 38, 62), WOOD, 2, edge=1.3)
    for row in range(3):
        c.box((5, 11 + 17 * row, 35, 25 + 17 * row), darker(WOOD, 0.6))
        for book in range(5):
            colour = ("#e8414f", "#45a2f5", "#ffd04d", "#58c94f")[(book + row) % 4]
            c.box(
                (6 + 5.6 * book, 13 + 17 * row + book % 3, 11 + 5.6 * book, 25 + 17 * row), colour
            )
    return c


def _tree() -> Canvas:
    c = Canvas(80, 112)
    c.shadow((12, 92, 68, 111))
    c.box((34, 84, 46, 104), "#7a4d2c", 3, edge=1.4)
    for base, half, height in ((90, 35, 42), (66, 28, 38), (42, 20, 38)):
        tip = base - height
        c.shape(
            [(40 - half, base), (40, tip), (40 + half, base), (40, base + 4)], "#2c8560", edge=1.5
        )
        hem = [(0.62, 0.62), (0.3, 0.76), (0, 0.62), (-0.32, 0.78), (-0.62, 0.62)]
        c.shape([(40, tip), *((40 + dx * half, tip + dy * height) for dx, dy in hem)], SNOW)
    return c


def _rock() -> Canvas:
    c = Canvas(TILE, 44)
    c.shadow((0, 32, 40, 44))
    c.shape([(3, 34), (6, 15), (18, 7), (32, 12), (37, 33), (22, 40)], "#858ba6", edge=1.4)
    c.shape([(6, 15), (18, 7), (32, 12), (33, 20), (21, 17), (12, 22)], "#ffffff")
    return c


def _fence() -> Canvas:
    c = Canvas(TILE, 48)
    for y in (20, 33):
        c.box((-2, y, 42, y + 5), darker(WOOD), edge=1)
    for x in (5, 25):
        c.shape([(x, 45), (x, 10), (x + 5, 4), (x + 10, 10), (x + 10, 45)], WOOD, edge=1.2)
        c.shape([(x, 11), (x + 5, 4), (x + 10, 11)], "#ffffff")
    return c


def _snowman() -> Canvas:
    c = Canvas(TILE, 68)
    c.shadow((1, 56, 39, 68))
    c.ball((3, 32, 37, 64), "#ffffff")
    c.ball((9, 14, 31, 36), "#ffffff")
    c.box((10, 33, 30, 38), "#58c94f", 2, edge=0.8)
    c.box((8, 14, 32, 17), INK, 1)
    c.box((13, 3, 27, 15), INK, 2)
    for x, y in ((16, 23), (24, 23), (20, 45), (20, 53)):
        c.dot(x, y, 1.6, INK)
    c.shape([(19, 25.5), (29, 29), (19, 29.5)], "#ff9124")
    return c


def _garland() -> Canvas:
    c = Canvas(TILE, TILE)
    c.line([(0, 6), (20, 9), (40, 6)], INK, 1.2)
    for x, colour in ((3, "#45a2f5"), (23, "#ffd04d")):
        c.shape([(x, 7.5), (x + 14, 7.5), (x + 7, 21)], colour, edge=0.7)
    return c


def _block() -> Canvas:
    c = Canvas(TILE, TILE, "#3f4666")
    c.box((1, 1, 39, 32), "#69739b", 2)
    return c


def tiles() -> dict[str, Canvas]:
    return {
        "snow": _speckled(SNOW, "#d9e7f7"),
        "path": _speckled("#c9cfe0", "#b4bbd1"),
        "planks": _planks(),
        "chequers": _chequers(),
        "wall": _wall(),
        "board": _board(),
        "desk": _desk(),
        "shelf": _shelf(),
        "tree": _tree(),
        "rock": _rock(),
        "fence": _fence(),
        "snowman": _snowman(),
        "garland": _garland(),
        "base-red": _carpet("#c9303f"),
        "base-black": _carpet("#38334d"),
        "plain-floor": _speckled("#dcdfe8", "#d0d4e0"),
        "plain-block": _block(),
    }


def make() -> None:
    for name, tile in tiles().items():
        tile.save(f"candy/scenery/{name}")
