"""A room's settings, and what makes them valid."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from xblast_protocol.requests import Configure
from xblast_protocol.text import MAX_NAME_LENGTH, clean_text

from ..games.interface import GameKind
from .errors import RefusalError
from .limits import MAX_LENGTH

Games = Mapping[str, GameKind[Any]]
MAX_SPEED = 3


@dataclass(frozen=True, kw_only=True)
class Settings:
    kind: GameKind[Any]
    level: str
    length: int
    bot_level: str
    private: bool = False
    speed: int = 1
    min_players: int = 2
    bots: int = 0

    @classmethod
    def default(cls, kind: GameKind[Any]) -> "Settings":
        level, bot_level = next(iter(kind.levels)), kind.bot_levels[0]
        return cls(kind=kind, level=level, length=kind.default_length, bot_level=bot_level)

    @classmethod
    def quick(cls, kind: GameKind[Any]) -> "Settings":
        length = kind.menu_seconds * kind.tick_rate * kind.menu_speed
        default = cls.default(kind)
        return replace(default, speed=kind.menu_speed, length=length, min_players=kind.seats)

    @property
    def tick_rate(self) -> int:
        return self.kind.tick_rate * self.speed

    @property
    def agreed(self) -> tuple[object, ...]:
        """What a player agrees to by getting ready."""
        return self.kind.id, self.level, self.speed

    def changed_by(self, request: Configure, games: Games) -> "Settings":
        """Return these settings with the request's changes. Raises `RefusalError`."""
        base = self
        if request.game not in (None, self.kind.id):
            base = self._for_game(find_game(games, request.game))
        kind = base.kind
        given = {name: getattr(request, name) for name in Configure.__struct_fields__}
        del given["id"], given["game"]
        new = replace(base, **{name: value for name, value in given.items() if value is not None})
        require_one_of("level", new.level, kind.levels)
        require_one_of("bot_level", new.bot_level, kind.bot_levels)
        require_within("speed", new.speed, 1, MAX_SPEED)
        require_within("length", new.length, 1, MAX_LENGTH)
        require_within("min_players", new.min_players, 1, kind.seats)
        require_within("bots", new.bots, 0, kind.seats)
        return replace(new, speed=min(new.speed, kind.max_speed))

    def _for_game(self, kind: GameKind[Any]) -> "Settings":
        return replace(
            Settings.quick(kind),
            private=self.private,
            min_players=min(self.min_players, kind.seats),
            bots=min(self.bots, kind.seats),
            bot_level=self.bot_level if self.bot_level in kind.bot_levels else kind.bot_levels[0],
        )


def find_game(games: Games, name: str | None) -> GameKind[Any]:
    require_one_of("game", name or "", games)
    return games[name or ""]


def require_one_of(what: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        shown = clean_text(value, MAX_NAME_LENGTH)
        raise RefusalError(
            f"unknown_{what}",
            f"There is no {what.replace('_', ' ')} '{shown}'. Choose from: {', '.join(known)}.",
        )


def require_within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise RefusalError("out_of_range", f"{what} must be from {least} to {most}, not {value}.")
