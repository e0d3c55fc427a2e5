"""XBlast's players: a fox, a robot, a frog and a rabbit, each with its own silhouette."""

from collections.abc import Callable
from typing import NamedTuple

from .canvas import INK, Canvas, Colour, darker, lighter
from .fire import star

SIZE = 48, 69
NORTH, EAST, SOUTH = range(3)
CREAM = "#fff3df"


def _fox(c: Canvas, fur: Colour, facing: int) -> None:
    for x, lean in ((14, -4), (34, 4)) if facing != EAST else ((16, -4), (28, 0)):
        c.shape([(x - 7, 24), (x + lean, 6), (x + 7, 22)], fur, edge=1.5)
        if facing != NORTH:
            c.shape([(x - 3, 21), (x + lean * 0.7, 12), (x + 3, 20)], darker(fur, 0.6))
    c.ball((7, 16, 41, 44), fur)
    if facing == SOUTH:
        c.shape([(9, 33), (24, 35), (39, 33), (33, 41.5), (24, 44), (15, 41.5)], CREAM)
        c.oval((21.5, 34, 26.5, 38), INK)
    elif facing == EAST:
        c.oval((29, 32, 45, 41), CREAM, edge=1.2)
        c.dot(44, 34.5, 2.2, INK)


def _robot(c: Canvas, metal: Colour, facing: int) -> None:
    c.line([(24, 18), (24, 9)], INK, 2.5)
    c.dot(24, 8, 3.2, "#ffd43b", edge=1.3)
    if facing != EAST:
        c.box((4, 26, 44, 35), darker(metal, 0.35), 2, edge=1.3)
    c.box((8.5, 17, 39.5, 43), darker(metal, 0.2), 6, edge=1.5)
    c.box((8.5, 17, 38, 40), metal, 6)
    if facing == NORTH:
        for y in (25, 29, 33):
            c.line([(17, y), (31, y)], darker(metal, 0.45), 1.6)
    else:
        c.box((12, 23, 36, 37) if facing == SOUTH else (23, 23, 39, 37), "#d9f7ff", 4, edge=1)


def _frog(c: Canvas, skin: Colour, facing: int) -> None:
    bumps = (14, 34) if facing != EAST else (22, 31)
    for x in bumps:
        c.dot(x, 20, 7.5, skin, edge=1.5)
    c.ball((4, 21, 44, 44), skin)
    for x in bumps:
        c.dot(x, 20, 7.5, skin)
        if facing != NORTH:
            c.dot(x + (facing == EAST), 20, 5.2, "#ffffff")
    if facing != NORTH:
        mouth = (12, 24, 36, 38) if facing == SOUTH else (26, 24, 50, 37)
        c.arc(mouth, 25 if facing == SOUTH else 70, 155, INK, 1.6)


def _rabbit(c: Canvas, fur: Colour, facing: int) -> None:
    for x in (16.5, 31.5) if facing != EAST else (15, 24):
        c.oval((x - 4.8, 2, x + 4.8, 28), fur, edge=1.5)
        if facing != NORTH:
            c.oval((x - 2, 6, x + 2, 22), "#ff9db8")
    c.ball((8, 19, 40, 44), fur)
    if facing == SOUTH:
        c.box((22, 37, 26, 41.5), "#ffffff", 1, edge=0.8)
    if facing != NORTH:
        c.dot(24 if facing == SOUTH else 39, 35, 2, "#f2557f")


def _ghost(c: Canvas, white: Colour, facing: int) -> None:
    c.ball((7, 16, 41, 44), white)


class Critter(NamedTuple):
    name: str
    colour: Colour
    draw_head: Callable[[Canvas, Colour, int], None]
    eye_height: float = 30
    eye_spread: float = 7

    def head(self, facing: int, knocked_out: bool = False) -> Canvas:
        canvas = Canvas(*SIZE)
        self.draw_head(canvas, self.colour, facing)
        eyes = {NORTH: [], EAST: [33], SOUTH: [24 - self.eye_spread, 24 + self.eye_spread]}
        y = self.eye_height
        for x in eyes[facing]:
            if knocked_out:
                for slant in (2.5, -2.5):
                    canvas.line([(x - 2.5, y - slant), (x + 2.5, y + slant)], INK, 1.7)
            else:
                canvas.oval((x - 2.3, y - 3.3, x + 2.3, y + 3.3), INK)
                canvas.dot(x - 0.6, y - 1.4, 0.9, "#ffffff")
        return canvas

    def standing(self, facing: int, foot: int, knocked_out: bool = False) -> Canvas:
        c, swing = Canvas(*SIZE), (0, 1, -1)[foot]
        limbs = darker(self.colour, 0.3)
        c.shadow((9, 57, 39, 68))
        for side in (-1, 1):
            x = 24 + side * (6 if facing != EAST else 2 + 5 * swing)
            y = 61 + (0 if facing == EAST else 2 * side * swing)
            c.oval((x - 4.5, y - 3.5, x + 5, y + 3.5), limbs, edge=1.4)
        c.ball((14, 39, 34, 60), self.colour)
        if facing == SOUTH:
            c.oval((19, 46, 29, 57), lighter(self.colour, 0.65))
        for side in (-1, 1) if facing != EAST else (0,):
            x = 24 + (12 * side if side else -5 * swing)
            c.dot(x, (44 if knocked_out else 50) - 2 * side * swing, 3.4, limbs, edge=1.3)
        c.put(self.head(facing, knocked_out), 0, 1 if foot else 0)
        return c

    def dying(self, for_good: bool) -> Canvas:
        c = self.standing(SOUTH, 0, knocked_out=True)
        if for_good:
            c = c.tinted("#8d8399")
            c.arc((11, 2, 37, 12), 0, 360, "#ffe66b", 2.4)
        else:
            for x, y in ((6, 15), (24, 7), (42, 15)):
                c.shape(star(x, y, 4.6), "#ffe66b", edge=0.7)
        return c


CRITTERS = [
    Critter("fox", "#f2603c", _fox),
    Critter("robot", "#45a2f5", _robot, eye_spread=6),
    Critter("frog", "#58c94f", _frog, eye_height=20, eye_spread=10),
    Critter("rabbit", "#ffd04d", _rabbit, eye_height=31),
]


def make() -> None:
    for group, critter in enumerate([*CRITTERS, Critter("white", "#ffffff", _ghost)]):
        images = {}
        for facing, way in enumerate(("north", "east", "south", "west")):
            for foot in range(3):
                pose = critter.standing(EAST if way == "west" else facing, foot)
                images[f"{way}_{foot}"] = pose.mirrored() if way == "west" else pose
        if critter in CRITTERS:
            images |= {"hit": critter.dying(False), "out": critter.dying(True)}
        for index, (name, image) in enumerate(images.items()):
            image.save(f"player/{20 * group + index:03}_{critter.name}_{name}")
