"""All that the lobby knows of a game."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from .grid import Grid

Level = TypeVar("Level")


class Result(NamedTuple):
    """`ranks` and `scores` are by seat, for the seats that played. No winners is a draw."""

    winners: list[int]
    ranks: dict[int, int]
    scores: dict[int, int]


def rank_by(merits: Mapping[int, Any]) -> dict[int, int]:
    """Rank seats from 1, the greatest merit first. Equals share a rank."""
    return {
        seat: 1 + sum(other > merit for other in merits.values()) for seat, merit in merits.items()
    }


class Game(Protocol):
    """One match. The same level, seed and orders give the same frames in any process."""

    tick: int
    result: Result | None

    def setup(self) -> dict[str, Any]:
        """Return what clients and bots may know that is constant for the match."""

    def order(self, seat: int, value: int) -> None:
        """Take an order for the next step, or ignore one that the game does not define."""

    def halt(self, seat: int) -> None:
        """Bring a player whose controller has gone to a stop."""

    def end_countdown(self) -> None:
        """Forget whatever may not be ordered ahead of the start."""

    def step(self) -> None: ...

    def paint(self) -> bytes:
        """Return the current frame, whose length is constant for the match."""

    def patch(self) -> bytes:
        """Return the patch from the frame last painted or patched to the current one."""


class Bots(Protocol):
    """The bots of one match. They get the setup and the frames, as players do, and no more."""

    def add(self, seat: int, level: str) -> None: ...

    def think(self, tick: int, frame: bytes) -> Iterable[tuple[int, int]]:
        """Return `(seat, order)` for each bot that has something to say."""


@dataclass(frozen=True, kw_only=True)
class GameKind(Generic[Level]):
    """A game as the lobby offers it. With teams, seat `s` is on team `s % len(teams)`."""

    id: str
    title: str
    seats: int
    teams: tuple[str, ...] = ()
    tick_rate: int
    max_speed: int
    default_length: int
    # What quick matches and menus start with.
    menu_speed: int
    menu_seconds: int
    layout: int
    levels: Mapping[str, Level] = field(default_factory=dict)  # The first is the default.
    custom_levels: tuple[str, ...] = ()
    bot_levels: tuple[str, ...]  # The first is the default.
    roles: tuple[str, ...]  # What its maps' tiles can mean.
    spawn_roles: tuple[str, ...]  # Any of these marks a map as this game's.
    # Returns the level and any warnings, or raises `MapError`.
    read_level: Callable[[Grid], tuple[Level, list[str]]]
    # From the level, the seats taken, a seed and the length.
    new_game: Callable[[Level, Collection[int], int, int], Game]
    # From the game's setup and a seed.
    new_bots: Callable[[Mapping[str, Any], int], Bots]
    # From the seats taken, the seats that bots must fill for a fair match.
    reinforcements: Callable[[Collection[int]], list[int]]
