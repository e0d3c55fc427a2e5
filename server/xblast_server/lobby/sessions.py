"""Who is let in, and how long their place is kept when they drop."""

from __future__ import annotations

import hmac
from collections.abc import Iterator
from typing import TYPE_CHECKING

from xblast_protocol.errors import ProtocolError
from xblast_protocol.events import Welcome
from xblast_protocol.requests import VERSION, Hello
from xblast_protocol.text import MAX_NAME_LENGTH, clean_text

from ..logs import log
from . import limits
from .session import Session

if TYPE_CHECKING:
    from .connection import Connection
    from .lobby import Lobby

DEFAULT_NAME = "Player"


class Sessions:
    def __init__(self, lobby: Lobby, password: str | None) -> None:
        self._lobby = lobby
        self._password = password
        self._by_token: dict[str, Session] = {}
        self._idle: dict[Session, None] = {}  # Dropped and in no room, the oldest first.

    def __len__(self) -> int:
        return len(self._by_token)

    def __iter__(self) -> Iterator[Session]:
        return iter(self._by_token.values())

    def greet(self, connection: Connection, hello: Hello) -> None:
        """Start or resume a session. Raises `ProtocolError`."""
        resuming = hello.token is not None
        session = self._resume(hello.token or "") if resuming else self._admit(connection, hello)
        session.connection, connection.session = connection, session
        address = connection.link.address
        log(
            "resumed" if resuming else "connected",
            member=session.member,
            name=session.name,
            address=address,
        )
        fleet = self._lobby.fleet
        welcome = Welcome(
            id=hello.id,
            version=VERSION,
            token=session.token,
            member=session.member,
            room=session.room.code if session.room else None,
            address=fleet.me.address_for(connection.link.is_web) if fleet else None,
            games=self._lobby.catalogue,
        )
        session.send(welcome)
        if session.room:
            session.room.resumed(session)

    def drop(self, session: Session) -> None:
        assert session.connection is not None
        address, session.connection = session.connection.link.address, None
        if session.room:
            session.held_for = self._lobby.origins.acquire(address)
            session.room.dropped(session)
        else:
            self._idle[session] = None
            if len(self._idle) > limits.MAX_IDLE_SESSIONS:
                self.end(next(iter(self._idle)))
        self.hold(session)

    def hold(self, session: Session) -> None:
        """Set how long a dropped session has left, from now."""
        session.expiry.cancel()
        room = session.room
        if room and room.match and session.seat is not None:
            return  # Held to the end of the match, which calls this again.
        delay = limits.PRIVATE_HOLD if room and room.settings.private else limits.HOLD
        session.expiry = self._lobby.agenda.after(delay, lambda: self.end(session))

    def end(self, session: Session) -> None:
        """Forget a dropped session."""
        self._release(session)
        del self._by_token[session.token]
        if session.room:
            session.room.remove(session)

    def _release(self, session: Session) -> None:
        session.expiry.cancel()
        self._idle.pop(session, None)
        if session.held_for is not None:
            self._lobby.origins.release(session.held_for)
            session.held_for = None

    def _resume(self, token: str) -> Session:
        session = self._by_token.get(token)
        if session is None:
            raise ProtocolError(
                "bad_token", "Your place was not kept, or the server has restarted. Join again."
            )
        if old := session.connection:
            old.session = None  # It is replaced, not dropped: the player does not halt.
            old.fail("replaced", "This session was resumed on another connection.")
        self._release(session)
        return session

    def _admit(self, connection: Connection, hello: Hello) -> Session:
        lobby = self._lobby
        if connection.over_limit and (refusal := lobby.crowding(connection.origin)):
            raise refusal
        self._check_password(connection, hello.password)
        name = clean_text(hello.name, MAX_NAME_LENGTH) or DEFAULT_NAME
        session = Session(next(lobby.member_ids), name, lobby.agenda.now)
        self._by_token[session.token] = session
        return session

    def _check_password(self, connection: Connection, given: str | None) -> None:
        if self._password is None:
            return
        if given is None:
            raise ProtocolError("wrong_password", "This server needs a password.")
        right = hmac.compare_digest(given.encode(), self._password.encode())
        # A right one is refused too while guesses are used up, or the refusal would tell.
        if not connection.origin.wrong_passwords.take(self._lobby.agenda.now, cost=not right):
            raise ProtocolError("rate_limited", "Too many wrong passwords. Wait a minute.")
        if not right:
            raise ProtocolError("wrong_password", "That password is wrong.")
