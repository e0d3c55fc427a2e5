"""A match's pace when it follows its players' answers and not the clock."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xblast_protocol.events import Late
from xblast_protocol.requests import Create

from .agenda import NO_TIMER, Agenda
from .errors import RefusalError
from .settings import Settings, require_one_of, require_within

if TYPE_CHECKING:
    from .match import Match
    from .seating import Seating

DEFAULT_DEADLINE_MS, MAX_DEADLINE_MS = 1000, 600_000
# With nobody to wait for, this many steps are taken before other rooms get a turn.
_STEPS_AT_ONCE = 10
_PAUSE = 0.001


@dataclass(frozen=True)
class Terms:
    seed: int | None
    seat_bots: Mapping[int, str]
    deadline: float

    @classmethod
    def asked_by(cls, request: Create, settings: Settings, allowed: bool) -> Terms | None:
        """Raises `RefusalError`."""
        if not request.lockstep:
            if (request.seed, request.seat_bots, request.deadline_ms) != (None, None, None):
                raise RefusalError("out_of_range", "seed, seat_bots and deadline_ms need lockstep.")
            return None
        if not allowed:
            raise RefusalError("lockstep_off", "This server was not started with --lockstep.")
        levels = request.seat_bots or []
        deadline_ms = DEFAULT_DEADLINE_MS if request.deadline_ms is None else request.deadline_ms
        require_within("deadline_ms", deadline_ms, 1, MAX_DEADLINE_MS)
        require_within("The length of seat_bots", len(levels), 0, settings.kind.seats)
        seat_bots = {seat: level for seat, level in enumerate(levels) if level is not None}
        for level in seat_bots.values():
            require_one_of("bot_level", level, settings.kind.bot_levels)
        free = settings.kind.seats - (not request.spectate)
        require_within("The number of bots", len(seat_bots) + settings.bots, 0, free)
        return cls(request.seed, seat_bots, deadline_ms / 1000)


class Lockstep:
    def __init__(self, match: Match, seating: Seating, agenda: Agenda, deadline: float) -> None:
        self._match = match
        self._seating = seating
        self._agenda = agenda
        self._deadline = deadline
        self._awaited: set[int] = set()
        self._timer = NO_TIMER
        self._stopped = False

    def await_answers(self) -> None:
        self._awaited = {
            p.seat for p in self._seating.people if p.seat is not None and p.connection
        }
        self._set_timer()

    def accepts(self, seat: int) -> bool:
        return seat in self._awaited

    def answered(self, seat: int) -> None:
        self._awaited.discard(seat)
        if not self._awaited:
            self._advance()

    def excuse(self, seat: int) -> None:
        """A player has gone. The step comes from a timer, since the room is in mid-change."""
        self._awaited.discard(seat)
        if not self._awaited:
            self._set_timer()

    def stop(self) -> None:
        self._stopped = True
        self._timer.cancel()

    def _set_timer(self) -> None:
        self._timer.cancel()
        self._timer = self._agenda.after(self._deadline if self._awaited else _PAUSE, self._advance)

    def _advance(self) -> None:
        if self._awaited:
            for person in self._seating.people:
                person.send(Late(self._match.tick, sorted(self._awaited)))
        for _ in range(_STEPS_AT_ONCE):
            self._match.step()
            self._match.broadcast()
            if self._stopped:
                return
            self.await_answers()
            if self._awaited:
                return
