"""The rules and a canvas, on which only what changed is repainted."""

from collections.abc import Collection, Mapping
from typing import Any

from xblast_protocol.patch import Stroke, paint_strokes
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
    TIME_STEPS,
)

from .level import Level
from .painters import BoardPainter, blast_image, bomb_image, player_image, time_left
from .player import INVULNERABLE
from .rules import World

_BOMB_IMAGES = bytes(map(bomb_image, range(FUSE_TICKS)))
_PLAYER_BYTES = [
    tuple(range(at, at + PLAYER_SIZE)) for at in range(PLAYERS_AT, TIME_AT, PLAYER_SIZE)
]


class XBlastGame(World):
    __slots__ = ("_board_painter", "_frame", "_level", "_painted_blasts", "_time_changes_at")

    def __init__(
        self, level: Level, seats: Collection[int], hidden: Mapping[int, int], length: int
    ) -> None:
        super().__init__(level, seats, hidden, length)
        self._level = level
        self._board_painter = BoardPainter.for_theme(level.theme)
        self._frame = bytearray([BYTE_FOR_EMPTY] * FRAME_SIZE)
        self._frame[:CELLS] = (self._board_painter.image(self.blocks, c) for c in range(CELLS))
        self._painted_blasts = self.blasts.cells
        self._time_changes_at = 0

    def setup(self) -> dict[str, Any]:
        level = self._level
        return {"lives": level.lives, "max_bombs": level.max_bombs, "range": level.range}

    def paint(self) -> bytes:
        self.patch()
        return bytes(self._frame)

    def patch(self) -> bytes:
        tick = self.tick
        strokes: list[Stroke] = []
        if self.changed_cells or self.blasts.cells is not self._painted_blasts:
            strokes = self._cell_strokes()
        if self.bombs:
            for cell, bomb in self.bombs.items():
                image = _BOMB_IMAGES[bomb.explodes_at - tick]
                if image != self._frame[EXPLOSIONS_AT + cell]:
                    strokes.append((EXPLOSIONS_AT + cell, image))
        if strokes:
            strokes.sort()
        for player in self.players:
            if player.changed:
                seat, state, lives = player.seat, player.state, player.lives
                x, y = player.x, player.y
                player.changed = state == INVULNERABLE  # They blink.
                image = player_image(seat, state, lives, player.facing, x, y, tick)
                lives_at, x_at, y_at, image_at = _PLAYER_BYTES[seat]
                strokes += (lives_at, lives), (x_at, x), (y_at, y), (image_at, image)
        if tick >= self._time_changes_at:
            left = time_left(tick, self.length)
            strokes.append((TIME_AT, left))
            self._time_changes_at = self.length - (left - 1) * self.length // TIME_STEPS
        return paint_strokes(self._frame, strokes)

    def _cell_strokes(self) -> list[Stroke]:
        blocks, blasted, changed = self.blocks, self.blasts.cells, self.changed_cells
        shaded = {NEIGHBOURS[cell][EAST] for cell in changed}
        strokes = [
            (cell, self._board_painter.image(blocks, cell)) for cell in shaded.union(changed)
        ]
        flipped = blasted ^ self._painted_blasts
        beside_flipped = {neighbour for cell in flipped for neighbour in NEIGHBOURS[cell]}
        for cell in flipped.union(changed, beside_flipped & blasted):
            if cell not in self.bombs:
                strokes.append((EXPLOSIONS_AT + cell, blast_image(cell, blocks[cell], blasted)))
        self._painted_blasts = blasted
        changed.clear()
        return strokes
