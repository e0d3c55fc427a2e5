"""One player: orders, running, and the trail that follows. Lengths are in tiles."""

from dataclasses import dataclass
from math import floor

from xblast_protocol.candy.layout import MAX_TRAIL, TICK_RATE, CandyOrder, CandySetup, Cell

SPEED = 6.15 / TICK_RATE
FEET_WIDTH, FEET_HEIGHT = 0.6, 0.15
_HALF_WIDTH, _HALF_HEIGHT = FEET_WIDTH / 2, FEET_HEIGHT / 2
_DIAGONAL = 0.7071067811865476
_GAP = 1e-6  # Left between feet and a wall, so that rounding never puts them in it.
_NORTH, _EAST = int(CandyOrder.NORTH), int(CandyOrder.EAST)
_SOUTH, _WEST = int(CandyOrder.SOUTH), int(CandyOrder.WEST)


def _follow_fractions() -> list[float]:
    """The first sweet lags with a time constant of 0.19 s, and later ones ever less.

    A full trail is then under 25 tiles long even on skates. There is no `exp` here, because
    its last digit differs between machines.
    """
    fractions, slack = [], 3.96
    for _ in range(MAX_TRAIL):
        fractions.append(1 / (2.25 + slack))
        slack *= 0.7
    return fractions


_FOLLOW = _follow_fractions()


@dataclass(slots=True, eq=False)
class Sweet:
    item: int
    x: float
    y: float


class Child:
    def __init__(self, seat: int, spawn: Cell) -> None:
        self.seat = seat
        self.team = seat % 2
        self.x, self.y = spawn[0] + 0.5, spawn[1] + 0.5
        self.facing = 2
        self.running = False
        self.held = 0
        self.tapped = 0  # Every direction ordered in this tick, released or not.
        self.trail: list[Sweet] = []  # From its tail to its front.
        self.safe_until = self.skates_until = self.ice_until = 0

    def run(self, speed: float, setup: CandySetup) -> None:
        dx = _axis(self.held, _EAST, _WEST) or _axis(self.tapped & ~self.held, _EAST, _WEST)
        dy = _axis(self.held, _SOUTH, _NORTH) or _axis(self.tapped & ~self.held, _SOUTH, _NORTH)
        self.tapped = 0
        self.running = bool(dx or dy)
        if not self.running:
            return
        self.facing = 2 - dx if dx else 1 + dy
        step = speed * _DIAGONAL if dx and dy else speed
        # Each axis alone, so that a wall stops one and the child slides along the other.
        if dx:
            self.x += dx * step
            if self._in_wall(setup):
                self.x = _against_wall(self.x, dx, _HALF_WIDTH)
        if dy:
            self.y += dy * step
            if self._in_wall(setup):
                self.y = _against_wall(self.y, dy, _HALF_HEIGHT)

    def pull_trail(self) -> None:
        x, y = self.x, self.y
        for sweet, fraction in zip(reversed(self.trail), _FOLLOW, strict=False):
            sweet.x = x = sweet.x + (x - sweet.x) * fraction
            sweet.y = y = sweet.y + (y - sweet.y) * fraction

    def cells_under_feet(self) -> list[Cell]:
        left, right = floor(self.x - _HALF_WIDTH), floor(self.x + _HALF_WIDTH)
        top, bottom = floor(self.y - _HALF_HEIGHT), floor(self.y + _HALF_HEIGHT)
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def _in_wall(self, setup: CandySetup) -> bool:
        return any(
            not (0 <= x < setup.width and 0 <= y < setup.height) or setup.walls[y * setup.width + x]
            for x, y in self.cells_under_feet()
        )


def _axis(bits: int, forward: int, backward: int) -> int:
    return bool(bits & forward) - bool(bits & backward)


def _against_wall(position: float, direction: int, half: float) -> float:
    edge = floor(position + direction * half) + (direction < 0)
    return edge - direction * (half + _GAP)
