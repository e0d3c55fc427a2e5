"""A room: its people and settings, and when it starts a match."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from xblast_protocol import events

from ..logs import log
from . import limits
from .agenda import NO_TIMER
from .descriptions import describe_room
from .errors import RefusalError
from .lockstep import Terms
from .match import Match
from .seating import Seating
from .session import Session
from .settings import Settings

if TYPE_CHECKING:
    from .lobby import Lobby


class Room:
    def __init__(self, lobby: Lobby, code: str, settings: Settings) -> None:
        self.code = code
        self.settings = settings
        self.seating = Seating(settings.kind.seats, lobby.member_ids)
        self.match: Match | None = None
        self.quick = False  # Someone came for a quick match, so bots fill it in the end.
        self.fills_at: float | None = None
        self.lockstep: Terms | None = None
        self.banned: set[int] = set()
        self._lobby = lobby
        self._agenda = lobby.agenda
        self._timer = NO_TIMER

    @property
    def host(self) -> Session:
        """The earliest arrival who is connected, so a host who drops gets the role back."""
        people = self.seating.people
        return next((person for person in people if person.connection), people[0])

    @property
    def is_open(self) -> bool:
        """Whether a quick match may put someone here."""
        waiting = not self.settings.private and self.match is None and self.lockstep is None
        waiting &= not self._lobby.draining
        return waiting and bool(self.seating.empty) and self.host.connection is not None

    def require_waiting(self) -> None:
        if self.match is not None:
            raise RefusalError("match_running", "A match is running. You can watch it.")

    def add(self, person: Session, seat: int | None) -> None:
        person.room, person.wins, person.missed_end = self, 0, None
        self.seating.enter(person)
        self.reseat(person, seat)
        log("joined", room=self.code, member=person.member, seat=seat)

    def reseat(self, person: Session, seat: int | None) -> None:
        teams, old = len(self.settings.kind.teams), person.seat
        if teams and seat is not None and old is not None and seat % teams != old % teams:
            self._clear_ready()
        self.seating.move(person, seat)
        person.ready, person.waiting_since = False, self._agenda.now

    def remove(self, person: Session) -> None:
        """A person leaves for good. In a match, a bot plays on for them."""
        seat = person.seat
        self.seating.move(person, None)
        self.seating.people.remove(person)
        person.room, person.name, person.missed_end = None, person.chosen_name, None
        log("left", room=self.code, member=person.member)
        if not self.seating.people:
            self._timer.cancel()
            self.abandon_match()
            self._lobby.close_room(self)
            return
        if self.match and seat is not None:
            self.seating.add_bot(seat, self.settings.bot_level, temporary=True)
            self.match.hand_to_bot(seat, self.settings.bot_level)
        self.changed()

    def dropped(self, person: Session) -> None:
        if self.match is None:
            person.set_ready(False, self._agenda.now)
        elif person.seat is not None:
            self.match.halt(person.seat)
        self.changed()

    def resumed(self, person: Session) -> None:
        running = self.match
        self.changed()
        if running:
            running.introduce(person)
        elif person.missed_end:
            person.send(person.missed_end)

    def configure(self, settings: Settings) -> None:
        if settings.agreed != self.settings.agreed:
            self._clear_ready()
        if settings.kind is not self.settings.kind:
            self.seating.resize(settings.kind.seats)
        if settings.bot_level != self.settings.bot_level:
            for bot in self.seating.bots.values():
                bot.level = settings.bot_level
        self.settings = settings
        self.seating.set_bots(settings.bots, settings.bot_level)

    def changed(self, asker: Session | None = None, request_id: int | None = None) -> None:
        """Call after every change: starts a match if one is due, and tells everyone."""
        starts = self.match is None and self._review()
        if starts:
            self._fill_seats()
            self.match = Match(self._lobby, self)
        # People displace bots, so the setting follows the seats.
        bots = sum(not bot.temporary for bot in self.seating.bots.values())
        self.settings = replace(self.settings, bots=bots)
        description = describe_room(self, self._agenda.now)
        for person in self.seating.people:
            description.seat = person.seat
            description.id = request_id if person is asker else None
            person.send(description)
        self.update_audience()
        if starts and self.match:
            self.match.begin()

    def update_audience(self) -> None:
        if self.match:
            connections = (person.connection for person in self.seating.people)
            self.match.set_audience([c.link for c in connections if c and not c.stale])

    def match_ended(self, match: Match, end: events.End) -> None:
        self.match = None
        for seat in end.winners:
            if winner := self.seating.seats[seat]:
                winner.wins += 1
        for person in self.seating.people:
            person.ready, person.waiting_since = False, self._agenda.now
            person.missed_end = end
            if person.connection is None:
                if person.seat is not None:
                    self._lobby.sessions.hold(person)
            elif person.connection.stale:
                person.send(match.whole_frame())
            person.send(end)
        self.seating.dismiss_temporary_bots()
        self.changed()

    def abandon_match(self) -> None:
        if self.match:
            self.match.stop()
            log("match_abandoned", room=self.code, match=self.match.id)
            self.match = None

    def fail(self) -> None:
        """The game has raised. The room ends, and its people stay connected."""
        self.abandon_match()
        self._clear_ready()
        for person in list(self.seating.people):
            person.send(events.Error("room_failed", "The game failed, so the room closed.", False))
            self.expel(person, "room_failed")

    def expel(self, person: Session, reason: str) -> None:
        person.send(events.Left(reason))
        if person.connection is None:
            self._lobby.sessions.end(person)
        else:
            self.remove(person)

    def _clear_ready(self) -> None:
        for person in self.seating.people:
            person.set_ready(False, self._agenda.now)

    def _review(self) -> bool:
        """Return whether a match starts now; if not, set the timer for what may happen next."""
        self._timer.cancel()
        self.fills_at = None
        if self._lobby.draining:
            return False
        now = self._agenda.now
        wakes = self._unseat_idlers(now)
        deciders = self.seating.players or [self.host]
        if self.seating.taken and all(person.ready for person in deciders):
            if len(self.seating.taken) >= self.settings.min_players:
                return True
            if self.quick:
                self.fills_at = max(p.waiting_since for p in deciders) + limits.QUICK_FILL
                if self.fills_at <= now:
                    self.fills_at = None
                    return True
                wakes = [self.fills_at]
        if wakes:
            self._timer = self._agenda.after(min(wakes) - now + 1e-6, self.changed)
        return False

    def _unseat_idlers(self, now: float) -> list[float]:
        """In a public room, stand up those who keep others waiting. Return the coming deadlines."""
        players = self.seating.players
        first_ready = min((p.waiting_since for p in players if p.ready), default=None)
        if self.settings.private or first_ready is None:
            return []
        deadlines = []
        for person in (person for person in players if not person.ready):
            deadline = max(first_ready, person.waiting_since) + limits.UNREADY_TIMEOUT
            if deadline > now:
                deadlines.append(deadline)
            else:
                self.reseat(person, None)
                person.send(events.Notice("unseated", "You were not ready, so you now watch."))
        return deadlines

    def _fill_seats(self) -> None:
        seating, settings = self.seating, self.settings
        short = len(seating.taken) < settings.min_players
        for seat in seating.empty if short else settings.kind.reinforcements(seating.taken):
            seating.add_bot(seat, settings.bot_level, temporary=True)
