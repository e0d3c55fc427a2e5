"""The rules and a canvas, on which only what changed is repainted."""

from collections.abc import Collection, Mapping
from typing import Any

from xblast_protocol.xblast.layout import (
    BYTE_FOR_EMPTY,
    CELLS,
    EAST,
    EXPLOSIONS_AT,
    FRAME_SIZE,
    FUSE_TICKS,
    NEIGHBOURS,
    PLAYER_SIZE,
    PLAYERS_AT,
    TIME_AT,
)

from .level import Level
from .painters import BoardPainter, blast_image, bomb_image, player_image, time_left
from .rules import World

_BOMB_IMAGES = bytes(map(bomb_image, range(FUSE_TICKS)))


class XBlastGame(World):
    def __init__(
        self, level: Level, seats: Collection[int], hidden: Mapping[int, int], length: int
    ) -> None:
        super().__init__(level, seats, hidden, length)
        self._level = level
        self._board_painter = BoardPainter.for_theme(level.theme)
        self._frame = bytearray([BYTE_FOR_EMPTY] * FRAME_SIZE)
        self._frame[:CELLS] = (self._board_painter.image(self.blocks, c) for c in range(CELLS))
        self._painted_blasts = self.blasts.cells
        self._slots = [
            (seat, player, PLAYERS_AT + seat * PLAYER_SIZE)
            for seat, player in enumerate(self.players)
        ]

    def setup(self) -> dict[str, Any]:
        level = self._level
        return {"lives": level.lives, "max_bombs": level.max_bombs, "range": level.range}

    def paint(self) -> bytes:
        frame, tick = self._frame, self.tick
        if self.changed_cells or self.blasts.cells is not self._painted_blasts:
            self._repaint_cells()
        for cell, bomb in self.bombs.items():
            frame[EXPLOSIONS_AT + cell] = _BOMB_IMAGES[bomb.explodes_at - tick]
        for seat, player, at in self._slots:
            frame[at] = lives = player.lives
            frame[at + 1] = x = player.x
            frame[at + 2] = y = player.y
            frame[at + 3] = player_image(seat, player.state, lives, player.facing, x, y, tick)
        frame[TIME_AT] = time_left(tick, self.length)
        return bytes(frame)

    def _repaint_cells(self) -> None:
        frame, blocks, blasted = self._frame, self.blocks, self.blasts.cells
        for changed in self.changed_cells:
            for cell in (changed, NEIGHBOURS[changed][EAST]):  # Its shadow falls to the east.
                frame[cell] = self._board_painter.image(blocks, cell)
        flipped = blasted ^ self._painted_blasts
        beside_flipped = {neighbour for cell in flipped for neighbour in NEIGHBOURS[cell]}
        for cell in flipped.union(self.changed_cells, beside_flipped & blasted):
            frame[EXPLOSIONS_AT + cell] = blast_image(cell, blocks[cell], blasted)
        self._painted_blasts = blasted
        self.changed_cells.clear()
