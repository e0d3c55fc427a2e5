"""XBlast's score row and time line."""

from .canvas import Canvas, Colour, darker
from .critters import CRITTERS, SOUTH

BAR = "#262042"


def _tile() -> Canvas:
    tile = Canvas(48, 48, BAR)
    tile.box((0, 0, 48, 1.5), "#4b4280")
    return tile


def draw_heart(canvas: Canvas, x: float, y: float, size: float, colour: Colour) -> None:
    for side in (-1, 1):
        canvas.dot(x + side * size * 0.48, y - size * 0.3, size * 0.55, colour)
    canvas.shape([(x - size * 0.95, y), (x, y - 1), (x + size * 0.95, y), (x, y + size)], colour)


def make() -> None:
    for seat, critter in enumerate(CRITTERS):
        for dead, state in enumerate(("alive", "dead")):
            face, head = _tile(), critter.head(SOUTH, knocked_out=bool(dead))
            face.put(head.tinted("#77708a") if dead else head, 0, 1)
            face.save(f"score/{2 * seat + dead:03}_{critter.name}_{state}")
    left, right = _tile(), _tile()
    left.box((2, 9, 70, 41), darker(BAR, 0.9), 10)
    draw_heart(left, 22, 25, 10, "#ff5d73")
    right.box((-20, 9, 38, 41), darker(BAR, 0.9), 10)
    left.save("score/010_lives_left")
    right.save("score/011_lives_right")
    _tile().save("score/012_filler")
    for number, name, colour in ((20, "unlit", "#3a3360"), (21, "lit", "#ffd04d")):
        lamp = Canvas(16, 16, BAR)
        lamp.box((2, 3, 14, 12), colour, 3)
        lamp.save(f"score/{number:03}_time_{name}")
