"""The rules and a canvas, on which only what changed is repainted."""

from collections.abc import Collection, Mapping
from itertools import chain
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

# For each fuse, the bomb's image and how many ticks that lasts.
_BOMB_LOOKS = [
    (
        bomb_image(fuse),
        next((n for n in range(1, fuse) if bomb_image(fuse - n) != bomb_image(fuse)), fuse),
    )
    for fuse in range(FUSE_TICKS)
]
_PLAYER_BYTES = [
    tuple(range(at, at + PLAYER_SIZE)) for at in range(PLAYERS_AT, TIME_AT, PLAYER_SIZE)
]


class XBlastGame(World):
    __slots__ = (
        "_blinks_at",
        "_board_painter",
        "_frame",
        "_level",
        "_painted_blasts",
        "_time_changes_at",
    )

    def __init__(
        self, level: Level, seats: Collection[int], hidden: Mapping[int, int], length: int
    ) -> None:
        super().__init__(level, seats, hidden, length)
        self._level = level
        self._board_painter = BoardPainter.for_theme(level.theme)
        self._frame = bytearray([BYTE_FOR_EMPTY] * FRAME_SIZE)
        self._frame[:CELLS] = (self._board_painter.image(self.blocks, c) for c in range(CELLS))
        self._painted_blasts = self.blasted
        self._time_changes_at = self._blinks_at = 0

    def setup(self) -> dict[str, Any]:
        level = self._level
        return {"lives": level.lives, "max_bombs": level.max_bombs, "range": level.range}

    def paint(self) -> bytes:
        self.patch()
        return bytes(self._frame)

    def patch(self) -> bytes:
        tick = self.tick
        strokes = self._board_strokes() if self.board_stepped or tick >= self._blinks_at else []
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

    def _board_strokes(self) -> list[Stroke]:
        self.board_stepped, self._blinks_at = False, self.length + 1
        stale = self.changed_cells or self.blasted is not self._painted_blasts
        strokes = self._cell_strokes() if stale else []
        for cell, bomb in self.bombs.items():
            image, lasts = _BOMB_LOOKS[bomb.explodes_at - self.tick]
            strokes.append((EXPLOSIONS_AT + cell, image))
            self._blinks_at = min(self._blinks_at, self.tick + lasts)
        strokes.sort()
        return strokes

    def _cell_strokes(self) -> list[Stroke]:
        blocks, blasted, changed = self.blocks, self.blasted, self.changed_cells
        flipped = blasted ^ self._painted_blasts
        stale = blasted.intersection(chain.from_iterable(map(NEIGHBOURS.__getitem__, flipped)))
        stale.update(flipped, changed)
        strokes = [
            (EXPLOSIONS_AT + cell, blast_image(cell, blocks[cell], blasted))
            for cell in stale.difference(self.bombs)
        ]
        if changed:
            for cell in {NEIGHBOURS[cell][EAST] for cell in changed}.union(changed):  # And shadows.
                strokes.append((cell, self._board_painter.image(blocks, cell)))
            changed.clear()
        self._painted_blasts = blasted
        return strokes
