"""Everything that one server holds: connections, sessions and rooms."""

from itertools import count

from xblast_protocol.errors import ProtocolError
from xblast_protocol.events import GameInfo, Notice

from ..logs import log
from .agenda import Agenda
from .codes import random_code
from .connection import Connection
from .errors import RefusalError
from .fleet import Fleet
from .limits import Limits
from .link import Link
from .origins import Origin, Origins
from .recording import Recorder
from .room import Room
from .schedule import Schedule
from .sessions import Sessions
from .settings import Games, Settings
from .stats import Stats

# Connections beyond a limit that may stay long enough to show a token.
_RESUME_ALLOWANCE = 64


class Lobby:
    def __init__(
        self,
        games: Games,
        limits: Limits,
        now: float,
        *,
        password: str | None = None,
        lockstep: bool = False,
    ) -> None:
        self.games = games
        self.limits = limits
        self.allows_lockstep = lockstep
        self.stats = Stats()
        self.agenda = Agenda(now)
        self.schedule = Schedule(self.stats)
        self.origins = Origins(self.agenda, shared=limits.max_per_address > 0)
        self.sessions = Sessions(self, password)
        self.connections: set[Connection] = set()
        self.rooms: dict[str, Room] = {}
        self.member_ids = count(1)
        self.draining = False
        self.fleet: Fleet | None = None
        self.recorder: Recorder | None = None
        self.catalogue = [
            GameInfo(
                game=kind.id,
                title=kind.title,
                seats=kind.seats,
                teams=list(kind.teams),
                tick_rate=kind.tick_rate,
                max_speed=kind.max_speed,
                levels=list(kind.levels),
                custom_levels=list(kind.custom_levels),
                bot_levels=list(kind.bot_levels),
                menu_speed=kind.menu_speed,
                menu_seconds=kind.menu_seconds,
            )
            for kind in games.values()
        ]

    def connect(self, link: Link, now: float) -> Connection:
        self.agenda.now = now
        connection = Connection(self, link, self.origins.acquire(link.address))
        self.connections.add(connection)
        connection.over_limit = self.crowding(connection.origin) is not None
        if refusal := self.crowding(connection.origin, _RESUME_ALLOWANCE):
            connection.fail(refusal.code, refusal.message)
        return connection

    def disconnect(self, connection: Connection, reason: str) -> None:
        self.connections.discard(connection)
        self.origins.release(connection.origin)
        self.stats.disconnects[reason] += 1

    def crowding(self, origin: Origin, allowance: int = 0) -> ProtocolError | None:
        """Return the refusal for a newcomer, who is already counted, if a limit is passed."""
        if len(self.connections) > self.limits.max_connections + allowance:
            return ProtocolError("server_full", "This server is full. Try again later.")
        if 0 < self.limits.max_per_address < origin.load - allowance:
            return ProtocolError(
                "too_many_connections",
                f"Your address already has {self.limits.max_per_address} connections here.",
            )
        return None

    def advance(self, now: float) -> int:
        """Run the earliest due ticks, then the due timers. Return how many rooms ticked."""
        self.agenda.now = now
        ticked = self.schedule.run(now)
        self.agenda.run(now)
        return ticked

    @property
    def next_due(self) -> float:
        return min(self.schedule.next_due, self.agenda.next_due)

    @property
    def running_matches(self) -> int:
        return sum(room.match is not None for room in self.rooms.values())

    def open_room(self, settings: Settings) -> Room:
        if self.draining:
            raise RefusalError("draining", "This server is shutting down, and opens no new room.")
        if len(self.rooms) >= self.limits.max_rooms:
            raise RefusalError("too_many_rooms", "This server has no space for another room.")
        prefix = self.fleet.me.prefix if self.fleet else ""
        while (code := prefix + random_code()) in self.rooms:
            pass
        room = self.rooms[code] = Room(self, code, settings)
        log("room_opened", room=code, game=settings.kind.id, private=settings.private)
        return room

    def close_room(self, room: Room) -> None:
        del self.rooms[room.code]
        log("room_closed", room=room.code)

    def drain(self, now: float) -> None:
        """Start no more matches, and say so to everyone."""
        self.agenda.now = now
        self.draining = True
        notice = Notice("draining", "This server is shutting down. No new match will start.")
        for session in self.sessions:
            session.send(notice)

    def shut_down(self, now: float) -> None:
        self.agenda.now = now
        for room in self.rooms.values():
            room.abandon_match()
        for connection in list(self.connections):
            connection.session = None  # Nobody is left to tell, one by one, that others went.
            connection.fail("shutting_down", "The server has shut down.")
