"""The board as sets of cells, shared by a match's bots and redone only when it changes."""

from collections.abc import Iterable
from dataclasses import dataclass

from xblast_protocol.xblast.forecast import Burn
from xblast_protocol.xblast.layout import (
    BONUS_BLOCKS,
    DIRECTIONS,
    NEIGHBOURS,
    SOLID_BLOCKS,
    Block,
)
from xblast_protocol.xblast.tracker import Tracker

from ...bits import bits_of
from . import cells

# For each span of ticks, first to last, the cells that burn in it.
Flames = dict[tuple[int, int], int]

_FREE, _WALL = int(Block.FREE), int(Block.WALL)


def flames_of(burns: Iterable[Burn]) -> Flames:
    flames: Flames = {}
    for cell, first, last in burns:
        flames[first, last] = flames.get((first, last), 0) | 1 << cell
    return flames


@dataclass(frozen=True, slots=True)
class Board:
    blocks: bytes
    walkable: int
    walls: int
    crates: int
    bonuses: int
    flames: Flames
    threatened: int

    def blast_from(self, origin: int, reach: int, at_worst: bool = False) -> int:
        """Return what a bomb at `origin` would blast now, or at worst, with only walls left."""
        blasted = 1 << origin
        for direction in DIRECTIONS:
            cell = origin
            for _ in range(reach - 1):
                cell = NEIGHBOURS[cell][direction]
                blasted |= 1 << cell
                if self.blocks[cell] == _WALL if at_worst else self.blocks[cell] != _FREE:
                    break
        return blasted


class Terrain:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._board: Board | None = None
        self._revision = 0

    @property
    def board(self) -> Board:
        tracker = self._tracker
        if self._board is None or self._revision != tracker.revision:
            blocks, burns = tracker.blocks, tracker.possible_burns()
            obstacles = cells.holding(blocks, SOLID_BLOCKS) | bits_of(tracker.bombs)
            self._revision = tracker.revision
            self._board = Board(
                blocks=blocks,
                walkable=cells.ALL & ~obstacles,
                walls=cells.holding(blocks, [Block.WALL]),
                crates=cells.holding(blocks, [Block.CRATE]),
                bonuses=cells.holding(blocks, BONUS_BLOCKS),
                flames=flames_of(burns),
                threatened=bits_of(cell for cell, _, last in burns if last > tracker.tick),
            )
        return self._board
