"""One match: orders in, and the same bytes out to everyone."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from xblast_protocol.events import End, Frame, Standing, Start
from xblast_protocol.stream import encode

from ..games.interface import Bots, Result
from ..logs import log, log_failure
from . import limits
from .agenda import NO_TIMER
from .link import Link
from .lockstep import Lockstep
from .recording import Recording
from .session import Session

if TYPE_CHECKING:
    from .lobby import Lobby
    from .room import Room


class Match:
    __slots__ = (
        "_audience",
        "_bots",
        "_failed",
        "_game",
        "_lobby",
        "_lockstep",
        "_names",
        "_packet",
        "_recording",
        "_room",
        "_seed",
        "_settings",
        "_setup",
        "_stats",
        "_timer",
        "id",
        "tick_rate",
    )

    def __init__(self, lobby: Lobby, room: Room) -> None:
        self.id = secrets.token_hex(6)
        self.tick_rate = room.settings.tick_rate
        self._lobby = lobby
        self._stats = lobby.stats
        self._room = room
        self._settings = room.settings
        terms = room.lockstep
        self._seed = secrets.randbits(63) if terms is None or terms.seed is None else terms.seed
        self._lockstep = (
            Lockstep(self, room.seating, lobby.agenda, terms.deadline) if terms else None
        )
        self._names = [occupant.name if occupant else None for occupant in room.seating.seats]
        self._bots: Bots | None = None
        self._audience: list[Link] = []
        self._packet = b""
        self._timer = NO_TIMER
        self._failed = False
        self._recording: Recording | None = None

    @property
    def tick(self) -> int:
        return self._game.tick

    def begin(self) -> None:
        """Set the game up, show it to everyone and start the countdown."""
        settings, seating = self._settings, self._room.seating
        try:
            level = settings.kind.levels[settings.level]
            self._game = settings.kind.new_game(level, seating.taken, self._seed, settings.length)
            self._setup = self._game.setup()
            self._game.paint()
            for seat, bot in seating.bots.items():
                self._add_bot(seat, bot.level)
        except Exception:
            self._note_failure()
            self._room.fail()
            return
        self._stats.matches += 1
        log("match_started", room=self._room.code, match=self.id, players=self._names)
        if self._lobby.recorder:
            self._recording = self._lobby.recorder(settings.kind.id, self.id)
            self._recording.write(encode(self._start(None)) + encode(self.whole_frame()))
        if self._lockstep:
            self._lockstep.await_answers()
        else:
            self._timer = self._lobby.agenda.after(limits.COUNTDOWN, self._start_ticking)
        for person in seating.people:
            person.missed_end = None
            self.introduce(person)

    def introduce(self, person: Session) -> None:
        person.send(self._start(person.seat))
        person.send(self.whole_frame())

    def whole_frame(self) -> Frame:
        return Frame(self._game.tick, self._game.paint())

    def set_audience(self, links: list[Link]) -> None:
        self._audience = links

    def order(self, person: Session, value: int) -> None:
        seat, lockstep = person.seat, self._lockstep
        if seat is None or (lockstep is not None and not lockstep.accepts(seat)):
            return
        try:
            self._game.order(seat, value)
        except Exception:
            self._note_failure()
        if lockstep is not None and person.connection:
            # An answer that was asked for is no flood, however fast the match runs.
            person.connection.values.take(self._lobby.agenda.now, cost=-1)
            self._stats.activity += 1
            lockstep.answered(seat)

    def halt(self, seat: int) -> None:
        if self._lockstep:
            self._lockstep.excuse(seat)
        self._guarded(lambda: self._game.halt(seat))

    def hand_to_bot(self, seat: int, level: str) -> None:
        self.halt(seat)
        self._guarded(lambda: self._add_bot(seat, level))

    def step(self) -> None:
        game = self._game
        try:
            if not game.tick and self._lockstep is None:
                game.end_countdown()
            if self._bots is not None:
                for seat, order in self._bots.think(game.tick, game.paint()):
                    game.order(seat, order)
            game.step()
            self._packet = encode(game.patch())
        except Exception:
            self._note_failure()

    def broadcast(self) -> None:
        if self._failed:
            self._room.fail()
            return
        packet, audience = self._packet, self._audience
        for link in audience:
            try:  # noqa: SIM105 - `suppress` would cost more than the rest of this loop.
                link.write_packet(packet)
            except RuntimeError:
                pass  # That peer has just gone, and its transport will say so.
        self._stats.bytes_sent += len(packet) * len(audience)
        if self._recording is not None:
            self._recording.write(packet)
        if self._game.result is not None:
            self._finish(self._game.result)

    def stop(self) -> None:
        self._timer.cancel()
        self._lobby.schedule.remove(self)
        if self._lockstep:
            self._lockstep.stop()
        if self._recording is not None:
            self._recording.close()

    def _start_ticking(self) -> None:
        self._lobby.schedule.add(self, self._lobby.agenda.now)

    def _start(self, seat: int | None) -> Start:
        settings = self._settings
        return Start(
            game=settings.kind.id,
            match=self.id,
            seat=seat,
            tick_rate=self.tick_rate,
            starts_in_ms=max(0, round((self._timer.due - self._lobby.agenda.now) * 1000)),
            layout=settings.kind.layout,
            level=settings.level,
            length=settings.length,
            names=self._names,
            setup=self._setup,
            lockstep=self._lockstep is not None,
        )

    def _add_bot(self, seat: int, level: str) -> None:
        if self._bots is None:
            self._bots = self._settings.kind.new_bots(self._setup, self._seed)
        self._bots.add(seat, level)

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception:
            self._note_failure()

    def _note_failure(self) -> None:
        """The room ends at its next broadcast, when nothing else is half done."""
        if not self._failed:
            self._failed = True
            log_failure("game_failed", room=self._room.code, match=self.id)

    def _finish(self, result: Result) -> None:
        standings = [
            Standing(seat=seat, name=self._names[seat] or "", rank=rank, score=result.scores[seat])
            for seat, rank in sorted(result.ranks.items(), key=lambda item: item[1])
        ]
        end = End(match=self.id, tick=self._game.tick, winners=result.winners, standings=standings)
        if self._recording is not None:
            self._recording.write(encode(end))
        self.stop()
        log("match_ended", room=self._room.code, match=self.id, tick=end.tick, winners=end.winners)
        self._room.match_ended(self, end)
