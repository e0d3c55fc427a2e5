"""The people and bots of a room."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from xblast_protocol.events import End, Event, Member

from . import limits
from .agenda import NO_TIMER
from .limits import Bucket
from .origins import Origin

if TYPE_CHECKING:
    from .connection import Connection
    from .room import Room


class Bot:
    def __init__(self, member: int, name: str, level: str, temporary: bool) -> None:
        self.member = member
        self.name = name
        self.level = level
        self.temporary = temporary  # There for one match, and not because the host asked.
        self.wins = 0

    def describe(self) -> Member:
        return Member(
            member=self.member, name=self.name, ready=True, bot=True, connected=True, wins=self.wins
        )


class Session:
    """A person. Dropping, resuming and leaving are three different things that happen to one."""

    def __init__(self, member: int, name: str, now: float) -> None:
        self.member = member
        self.token = secrets.token_urlsafe(18)
        self.chosen_name = name
        self.name = name  # As shown in the room, where it is unique.
        self.connection: Connection | None = None
        self.room: Room | None = None
        self.seat: int | None = None
        self.ready = False
        self.waiting_since = now  # When they sat down, or last changed `ready`.
        self.wins = 0
        self.missed_end: End | None = None  # Kept until it is known to have arrived.
        self.expiry = NO_TIMER
        self.held_for: Origin | None = None  # The address that a held place counts against.
        self.changes = Bucket(limits.CHANGES, now)
        self.entries = Bucket(limits.ENTRIES, now)
        self.lists = Bucket(limits.LISTS, now)
        self.chat = Bucket(limits.CHAT, now)

    def send(self, event: Event) -> None:
        if self.connection is not None:
            self.connection.link.send(event)

    def set_ready(self, ready: bool, now: float) -> None:
        if ready != self.ready:
            self.ready, self.waiting_since = ready, now

    def describe(self) -> Member:
        return Member(
            member=self.member,
            name=self.name,
            ready=self.ready,
            bot=False,
            connected=self.connection is not None,
            wins=self.wins,
        )
