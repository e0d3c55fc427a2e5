"""What an XBlast bot is given at each tick."""

from functools import cached_property
from typing import NamedTuple

from xblast_protocol import XBlastOrder, XBlastPlayer, XBlastView
from xblast_protocol.xblast import layout
from xblast_protocol.xblast.layout import column_and_row
from xblast_protocol.xblast.tracker import Tracker

Cell = tuple[int, int]


class Bomb(NamedTuple):
    """`fuse` is the ticks left unless a blast sets it off. `owner` is None if it was not seen."""

    fuse: int
    range: int
    owner: int | None


class BotView(XBlastView):
    """The frame, and what can be inferred from those before it."""

    def __init__(self, tracker: Tracker, seat: int) -> None:
        super().__init__(tracker.frame)
        self.tick = tracker.tick
        self.seat = seat
        self.range = tracker.ranges[seat]
        self.bombs_left = tracker.bombs_left(seat)
        self._charges = list(tracker.bombs.values())
        self._burns = tracker.burns

    @property
    def me(self) -> XBlastPlayer:
        return self.players[self.seat]

    @property
    def opponents(self) -> list[XBlastPlayer]:
        """Those who still have lives."""
        return [player for player in self.players if player.lives and player.seat != self.seat]

    @cached_property
    def fuses(self) -> dict[Cell, Bomb]:
        return {
            column_and_row(cell): Bomb(max(1, explodes_at - self.tick), reach, owner)
            for cell, reach, explodes_at, owner in self._charges
        }

    @cached_property
    def burns_in(self) -> dict[Cell, int]:
        """The ticks until each cell burns, chain reactions included. 0 is now."""
        soonest_last = sorted(self._burns, key=lambda burn: -burn[1])
        return {
            column_and_row(cell): max(0, first - self.tick)
            for cell, first, last in soonest_last
            if last >= self.tick
        }

    def exits(self, cell: Cell) -> dict[XBlastOrder, Cell]:
        """Return the moves out of a cell that no block or bomb bars, and where they lead."""
        number = cell[1] % layout.ROWS * layout.COLUMNS + cell[0] % layout.COLUMNS
        neighbours = enumerate(map(column_and_row, layout.NEIGHBOURS[number]))
        return {
            XBlastOrder(direction + 1): neighbour
            for direction, neighbour in neighbours
            if self.block(neighbour) not in layout.SOLID_BLOCKS and neighbour not in self.bombs
        }
