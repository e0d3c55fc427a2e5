"""When each cell will burn, if nobody does anything more."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .layout import CRUMBLE_TICKS, DIRECTIONS, EXPLOSION_TICKS, NEIGHBOURS, Block

_FREE, _WALL = int(Block.FREE), int(Block.WALL)


class Charge(NamedTuple):
    """A bomb, or the explosion that it has become. Its own cell burns from `explodes_at` + 1."""

    cell: int
    range: int
    explodes_at: int
    owner: int | None = None


# The cell, and the first and last ticks at which it is blasted.
Burn = tuple[int, int, int]


def forecast(
    blocks: bytes,
    opens_at: Mapping[int, int],
    explosions: Iterable[Charge],
    bombs: Iterable[Charge],
) -> list[Burn]:
    """Follow every flame, through chain reactions and through blocks that will have gone.

    `opens_at` has the tick at which each block that is already doomed gives way. A crate is
    taken to hide nothing, which is the dangerous case.
    """
    opens_at = dict(opens_at)
    reach = {bomb.cell: bomb.range for bomb in bombs}
    due = {bomb.cell: bomb.explodes_at for bomb in bombs}
    burns: list[Burn] = []

    def explode(origin: int, length: int, tick: int) -> None:
        burns.append((origin, tick + 1, tick + EXPLOSION_TICKS))
        for direction in DIRECTIONS:
            cell, first, last = origin, tick + 1, tick + EXPLOSION_TICKS
            for _ in range(length - 1):
                if blocks[cell] != _FREE:
                    first = max(first, opens_at.get(cell, last + 1))
                    if first > last:
                        break
                cell, first, last = NEIGHBOURS[cell][direction], first + 1, last + 1
                block = blocks[cell]
                if block == _WALL:
                    break
                burns.append((cell, first, last))
                if block != _FREE:
                    gone = first + CRUMBLE_TICKS
                    opens_at[cell] = min(opens_at.get(cell, gone), gone)
                elif first < due.get(cell, first):
                    due[cell] = first

    for explosion in explosions:
        explode(explosion.cell, explosion.range, explosion.explodes_at)
    while due:
        cell = min(due, key=due.__getitem__)
        explode(cell, reach[cell], due.pop(cell))
    return burns
