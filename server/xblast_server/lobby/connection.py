"""One client's connection, whatever its transport: hello, rate, pings and closing.

state     a request does               what ends it
greeting  must be `hello`              5 s
live      goes to its handler          a ping unanswered for 2 s -> stale
stale     the same; gets no patches    its pong -> live, with a whole frame; or 15 s
closed    nothing
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from xblast_protocol.errors import ProtocolError
from xblast_protocol.events import End, Error, Ping
from xblast_protocol.requests import VERSION, Hello, Pong, Request

from ..logs import log, log_failure
from . import handlers, limits
from .errors import RefusalError
from .limits import Bucket
from .link import Link
from .origins import Origin
from .session import Session

if TYPE_CHECKING:
    from .lobby import Lobby


class Connection:
    def __init__(self, lobby: Lobby, link: Link, origin: Origin) -> None:
        self.link = link
        self.origin = origin
        self.session: Session | None = None
        self.stale = False
        self.closed = False
        self.over_limit = False  # Let in only so that it may resume.
        self.values = Bucket(limits.VALUES, lobby.agenda.now)
        self._lobby = lobby
        self._agenda = lobby.agenda
        self._postponed: list[Request] = []
        self._ping = 0
        self._ping_sent_at: float | None = None
        self._rtt_ms = 0
        self._end_before_ping: End | None = None
        self._timer = self._agenda.after(limits.HELLO_TIMEOUT, self._hello_overdue)

    def receive(self, values: Iterable[Request | int], now: float) -> None:
        """Handle values as they are decoded; the decoder's own errors end up here too."""
        with self._handling(now):
            for value in values:
                if isinstance(value, int):
                    self.order(value, now)
                elif self.values.take(now):
                    self._request(value)
                else:
                    self._flooding(now)
                if self.closed:
                    return

    def order(self, value: int, now: float) -> None:
        session = self.session
        if session is None:
            self.fail("hello_required", "The first message must be hello.")
        elif not self.values.take(now):
            self._flooding(now)
        elif (room := session.room) is not None and room.match is not None:
            self._agenda.now = now
            room.match.order(session, value)

    def lost(self, now: float, reason: str = "closed") -> None:
        """The transport has gone."""
        self._agenda.now = now
        self._end(reason)

    def fail(self, code: str, message: str, request_id: int | None = None) -> None:
        """Send a fatal error and close."""
        if not self.closed:
            versions = [VERSION] if code == "wrong_version" else None
            self.link.send(Error(code, message, fatal=True, versions=versions, id=request_id))
            self.link.close()
            self._end(code)

    def _refuse(self, refusal: RefusalError, request_id: int | None) -> None:
        self._lobby.stats.refusals[refusal.code] += 1
        error = Error(refusal.code, refusal.message, False, address=refusal.address, id=request_id)
        self.link.send(error)

    @contextmanager
    def _handling(self, now: float) -> Iterator[None]:
        self._agenda.now = now
        try:
            yield
        except ProtocolError as error:
            self.fail(error.code, error.message)
        except Exception:
            log_failure("request_failed", address=self.link.address)
            self.fail("server_error", "The server failed while handling a request.")

    def _end(self, reason: str) -> None:
        if self.closed:
            return
        self.closed = True
        self._timer.cancel()
        session, self.session = self.session, None
        self._lobby.disconnect(self, reason)
        if session is not None:
            log("disconnected", member=session.member, reason=reason)
            self._lobby.sessions.drop(session)

    def _flooding(self, now: float) -> None:
        self._agenda.now = now
        self.fail("flooding", f"More than {limits.VALUES.per_second} values a second were sent.")

    def _request(self, request: Request) -> None:
        if self.closed:
            return
        self._lobby.stats.activity += not isinstance(request, Pong)
        if isinstance(request, Hello):
            self._hello(request)
        elif self.session is None:
            self.fail("hello_required", "The first message must be hello.", request.id)
        elif isinstance(request, Pong):
            self._pong(request)
        elif self._postponed or (
            (fleet := self._lobby.fleet) and fleet.postpone(request, self._go_on)
        ):
            self._postponed.append(request)
        else:
            self._handle(request)

    def _go_on(self, now: float) -> None:
        """The directory has answered, or has failed to. What came meanwhile keeps its order."""
        postponed, self._postponed = self._postponed, []
        with self._handling(now):
            for request in postponed:
                self._handle(request)

    def _handle(self, request: Request) -> None:
        if self.session is not None:
            try:
                handlers.handle(self._lobby, self.session, request)
            except RefusalError as refusal:
                self._refuse(refusal, request.id)

    def _hello(self, hello: Hello) -> None:
        if self.session is not None:
            self.fail("second_hello", "A connection says hello once.", hello.id)
            return
        try:
            self._lobby.sessions.greet(self, hello)
        except ProtocolError as error:
            self.fail(error.code, error.message, hello.id)
        else:
            self._timer.cancel()
            self._timer = self._agenda.after(limits.PING_INTERVAL, self._send_ping)

    def _hello_overdue(self) -> None:
        self.fail("hello_timeout", f"No hello came within {limits.HELLO_TIMEOUT:.0f} s.")

    def _send_ping(self) -> None:
        self._ping += 1
        self._end_before_ping = self.session.missed_end if self.session else None
        self._ping_sent_at = self._agenda.now
        self._timer = self._agenda.after(limits.STALE_AFTER, self._go_stale)
        self.link.send(Ping(self._ping, self._rtt_ms))

    def _pong(self, pong: Pong) -> None:
        if self._ping_sent_at is None or pong.n != self._ping:
            return
        elapsed, self._ping_sent_at = self._agenda.now - self._ping_sent_at, None
        self._rtt_ms = round(elapsed * 1000)
        self._timer.cancel()
        self._timer = self._agenda.after(max(0, limits.PING_INTERVAL - elapsed), self._send_ping)
        if self.session and self.session.missed_end is self._end_before_ping:
            self.session.missed_end = None
        self._set_stale(False)

    def _go_stale(self) -> None:
        self._timer = self._agenda.after(limits.DROP_AFTER - limits.STALE_AFTER, self._time_out)
        self._set_stale(True)

    def _time_out(self) -> None:
        self.fail("timeout", f"A ping went unanswered for {limits.DROP_AFTER:.0f} s.")

    def _set_stale(self, stale: bool) -> None:
        if stale == self.stale:
            return
        self.stale = stale
        if self.session and self.session.room and (match := self.session.room.match):
            if not stale:
                self.link.send(match.whole_frame())
            self.session.room.update_audience()
