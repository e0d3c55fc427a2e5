"""What the window needs in order to show a game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from pygame import Surface

from ..ticks import Tick
from .animation import Animation
from .playback import Playback


class Viewer(NamedTuple):
    """A player at this window, and what their hands are doing right now."""

    seat: int
    held: Sequence[int] = ()
    acting: bool = False


class Scene(Protocol):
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

    def portrait(self, seat: int) -> Surface: ...

    def celebration(self, seat: int) -> Animation: ...

    def verdict(self, winners: Sequence[int], names: Sequence[str | None]) -> str: ...
