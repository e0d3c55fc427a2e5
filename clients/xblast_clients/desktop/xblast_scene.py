"""Draws XBlast's frames."""

from collections.abc import Iterator, Sequence

import pygame
from pygame import Surface, Vector2

from xblast_protocol import XBlastOrder, XBlastPlayer, XBlastView
from xblast_protocol.xblast import layout

from ..ticks import Tick
from . import drawing
from .animation import Animation
from .drawing import write
from .images import SPEC, WIDTH, Images
from .playback import Playback
from .scene import Viewer, draw_arrow

_SPEC = SPEC["xblast"]
_CELL_WIDTH, _CELL_HEIGHT = _SPEC["cell"]
_CORNERS = [
    (x * _CELL_WIDTH, y * _CELL_HEIGHT) for x, y in map(layout.column_and_row, range(layout.CELLS))
]
_LIVES_LEFT, _LIVES_RIGHT, _FILLER, _UNLIT, _LIT = 10, 11, 12, 20, 21


def glide(before: XBlastPlayer, after: XBlastPlayer, progress: float) -> Vector2:
    """Return a player's place in the picture. Across the board's wrap they jump."""
    start, end = Vector2(before.x, before.y), Vector2(after.x, after.y)
    place = start.lerp(end, progress) if start.distance_to(end) <= 1 else end
    return Vector2(place.x * _CELL_WIDTH, place.y * _CELL_HEIGHT) / layout.SUBCELLS


class XBlastScene:
    title = "XBlast"
    goal = "Bomb the crates, grab the bonuses, outlive the others."
    action: str | None = "bomb"
    action_order = int(XBlastOrder.BOMB)
    score_unit = "Lives"

    def __init__(self, images: Images) -> None:
        self._images = images
        self._board = Surface((WIDTH, _SPEC["score_top"]))
        self._board_shows = b""

    def order(self, held: Sequence[int]) -> int:
        return held[-1] + 1 if held else XBlastOrder.STOP

    def look_around(self) -> None:
        """The whole board is always in view."""

    def portrait(self, seat: int) -> Surface:
        return self._images.numbered("player", seat * layout.GROUP_STRIDE + 3 * layout.SOUTH)

    def celebration(self, seat: int) -> Animation:
        return self._images.player_animation("dance", seat)

    def verdict(self, winners: Sequence[int], names: Sequence[str | None]) -> str:
        return f"{names[winners[0]]} wins!"

    def sounds(self, before: Tick, after: Tick, seats: Sequence[int]) -> Iterator[str]:
        old: XBlastView = before.view
        new: XBlastView = after.view
        if new.bombs - old.bombs:
            yield "drop"
        if old.bombs - new.bombs:
            yield "explosion"
        for was, player in zip(old.players, new.players, strict=True):
            if player.dying and not was.dying:
                yield "hurt"
            on_bonus = old.block(was.cell) in layout.BONUS_BLOCKS
            if on_bonus and new.block(was.cell) not in layout.BONUS_BLOCKS:
                yield "bonus"

    def draw(
        self, surface: Surface, playback: Playback, viewers: Sequence[Viewer], now: float
    ) -> None:
        assert playback.current and playback.previous
        view: XBlastView = playback.current.view
        self._draw_cells(surface, view.data)
        places = [
            glide(before, after, playback.progress(now))
            for before, after in zip(playback.previous.view.players, view.players, strict=True)
        ]
        mine = {viewer.seat for viewer in viewers}
        for viewer in viewers:
            if view.players[viewer.seat].lives:
                _draw_marker(surface, places[viewer.seat], viewer)
        for player in sorted(view.players, key=lambda player: (player.y, player.seat in mine)):
            image = self._images.numbered("player", player.image)
            surface.blit(image, round(places[player.seat] - _SPEC["player_anchor"]))
        for player, name in zip(view.players, playback.start.names, strict=False):
            if player.lives and name:
                colour = drawing.WHITE if player.seat in mine else _SPEC["colours"][player.seat]
                x, y = places[player.seat]
                write(surface, name, (x, max(9, y - 60)), 14, colour, outline=2, width=130)
        self._draw_score(surface, view, playback.clock, mine)

    def _draw_cells(self, surface: Surface, frame: bytes) -> None:
        blocks = frame[: layout.CELLS]
        if blocks != self._board_shows:
            for cell, image in enumerate(blocks):
                if not self._board_shows or image != self._board_shows[cell]:
                    self._board.fill("black", (_CORNERS[cell], _SPEC["cell"]))
                    self._board.blit(self._images.numbered("block", image), _CORNERS[cell])
            self._board_shows = blocks
        surface.blit(self._board)
        for cell, image in enumerate(frame[layout.EXPLOSIONS_AT : layout.PLAYERS_AT]):
            if image != layout.BYTE_FOR_EMPTY:
                surface.blit(self._images.numbered("explosion", image), _CORNERS[cell])

    def _draw_score(self, surface: Surface, view: XBlastView, clock: str, mine: set[int]) -> None:
        top, tile = _SPEC["score_top"], _SPEC["score_tile"]
        surface.fill(drawing.INK, (0, top, WIDTH, surface.height - top))
        row = [_FILLER] * (WIDTH // tile)
        columns = list(zip(view.players, _SPEC["score_columns"], strict=True))
        for player, column in columns:
            face = 2 * player.seat + (not player.lives)
            row[column : column + 3] = face, _LIVES_LEFT, _LIVES_RIGHT
        for column, number in enumerate(row):
            surface.blit(self._images.numbered("score", number), (column * tile, top))
        for player, column in columns:
            x, y = Vector2(column * tile, top) + _SPEC["lives_centre"]
            write(surface, str(player.lives), (x, y), 24, outline=1)
            if player.seat in mine:
                pygame.draw.rect(
                    surface, "white", (column * tile, top + 2, 3 * tile - 4, 45), 2, 10
                )
        write(surface, clock, (WIDTH / 2, top + tile / 2), 28, outline=1)
        for step in range(layout.TIME_STEPS):
            lamp = self._images.numbered("score", _LIT if step < view.time_left else _UNLIT)
            surface.blit(lamp, (step * _SPEC["time_tile"], _SPEC["time_top"]))


def _draw_marker(surface: Surface, place: Vector2, viewer: Viewer) -> None:
    """A ring says which player is mine, and answers a key before the server can."""
    ring = pygame.Rect(0, 0, 48, 22).move_to(center=place + Vector2(0, 10))
    if viewer.acting:
        pygame.draw.ellipse(surface, drawing.GOLD, ring.inflate(14, 10), 6)
    pygame.draw.ellipse(surface, drawing.WHITE, ring, 3)
    if viewer.held:
        draw_arrow(surface, Vector2(ring.center), Vector2(layout.STEPS[viewer.held[-1]]))
