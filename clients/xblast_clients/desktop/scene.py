"""What the window needs in order to show a game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import pygame
from pygame import Surface, Vector2

from ..ticks import Tick
from . import drawing
from .animation import Animation
from .playback import Playback


class Viewer(NamedTuple):
    """A player at this window, and what their hands are doing right now."""

    seat: int
    held: Sequence[int] = ()
    acting: bool = False


class Scene(Protocol):
    title: str
    goal: str
    action: str | None  # What the action key does, if anything.
    action_order: int
    score_unit: str

    def order(self, held: Sequence[int]) -> int:
        """Return the order for these held directions, the newest last."""

    def draw(
        self, surface: Surface, playback: Playback, viewers: Sequence[Viewer], now: float
    ) -> None: ...

    def sounds(self, before: Tick, after: Tick, seats: Sequence[int]) -> Iterator[str]: ...

    def look_around(self) -> None:
        """For a spectator, follow the next player."""

    def portrait(self, seat: int) -> Surface: ...

    def celebration(self, seat: int) -> Animation: ...

    def verdict(self, winners: Sequence[int], names: Sequence[str | None]) -> str: ...


def draw_arrow(surface: Surface, feet: Vector2, way: Vector2) -> None:
    """Answers a key before the server can. Upwards it must clear the head and the name."""
    base = feet + Vector2(way.x * 30, way.y * (82 if way.y < 0 else 15))
    corners = [base + way * 11, base + way.rotate(90) * 8, base + way.rotate(-90) * 8]
    pygame.draw.polygon(surface, drawing.WHITE, corners)
    pygame.draw.aalines(surface, drawing.INK, True, corners)
