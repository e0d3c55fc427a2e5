"""What each request does. A handler answers, or raises `RefusalError` before changing anything."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from xblast_protocol import events, requests
from xblast_protocol.errors import ProtocolError
from xblast_protocol.text import MAX_CHAT_LENGTH, MAX_NAME_LENGTH, clean_text

from . import limits
from .codes import normalize_code
from .descriptions import listed_rooms
from .errors import RefusalError
from .limits import Bucket
from .lockstep import Terms
from .origins import Origin
from .room import Room
from .session import Session
from .settings import Settings, find_game, require_within

if TYPE_CHECKING:
    from .lobby import Lobby


def handle(lobby: Lobby, session: Session, request: requests.Request) -> None:
    _HANDLERS[type(request)](lobby, session, request)


def _create(lobby: Lobby, session: Session, request: requests.Create) -> None:
    _require_roomless(lobby, session)
    kind = find_game(lobby.games, request.game)
    settings = Settings.default(kind).changed_by(request, lobby.games)
    require_within("bots", settings.bots, 0, kind.seats - (not request.spectate))
    terms = Terms.asked_by(request, settings, lobby.allows_lockstep)
    room = _open_room(lobby, session, settings)
    room.lockstep = terms
    for seat, level in terms.seat_bots.items() if terms else ():
        room.seating.add_bot(seat, level, temporary=False)
    room.add(session, None if request.spectate else room.seating.empty[0])
    room.configure(replace(settings, bots=settings.bots + len(room.seating.bots)))
    room.changed(session, request.id)


def _join(lobby: Lobby, session: Session, request: requests.Join) -> None:
    if request.room is None and request.game is None:
        raise ProtocolError("bad_message", "A join needs a room, or a game for a quick match.")
    _require_roomless(lobby, session)
    if request.room is not None:
        room = _find_room(lobby, session, request.room)
    else:
        room = _find_quick_room(lobby, session, request)
    seat = None
    if request.spectate:
        _require_space_to_watch(lobby, room)
    else:
        room.require_waiting()
        seat = room.seating.pick(request.seat, room.seating.empty)
    running = room.match
    room.add(session, seat)
    room.changed(session, request.id)
    if running:
        running.introduce(session)


def _find_room(lobby: Lobby, session: Session, typed: str) -> Room:
    code = normalize_code(typed)
    room = lobby.rooms.get(code)
    if lobby.fleet and room is None:
        lobby.fleet.send_to_owner(code, _on_web(session))
    # A right code is refused too while guesses are used up, or the refusal would tell.
    _spend(lobby, _origin(session).wrong_codes, "wrong codes", cost=room is None)
    if room is None:
        shown = clean_text(code, MAX_NAME_LENGTH)
        raise RefusalError("no_such_room", f"There is no room with the code '{shown}'.")
    if session.member in room.banned:
        raise RefusalError("kicked", "The host has removed you from that room.")
    return room


def _find_quick_room(lobby: Lobby, session: Session, request: requests.Join) -> Room:
    kind = find_game(lobby.games, request.game)
    if request.seat is not None:
        require_within("seat", request.seat, 0, kind.seats - 1)
    public = [
        room
        for room in lobby.rooms.values()
        if room.settings.kind is kind
        and not room.settings.private
        and session.member not in room.banned
    ]
    if request.spectate:
        if not public:
            raise RefusalError("no_such_room", "There is no public room to watch.")
        return max(public, key=lambda room: (room.match is not None, len(room.seating.players)))
    rooms = [
        room for room in public if room.is_open and request.seat in (None, *room.seating.empty)
    ]
    fullest = min(rooms, key=lambda room: len(room.seating.empty), default=None)
    if lobby.fleet and not fullest and not request.redirected:
        lobby.fleet.send_to_players(kind.id, _on_web(session))
    room = fullest or _open_room(lobby, session, Settings.quick(kind))
    room.quick = True
    return room


def _open_room(lobby: Lobby, session: Session, settings: Settings) -> Room:
    if lobby.fleet:
        lobby.fleet.send_to_space(_on_web(session))
    _spend(lobby, _origin(session).creates, "new rooms from your address")
    return lobby.open_room(settings)


def _ready(lobby: Lobby, session: Session, request: requests.Ready) -> None:
    room = _room_to_change(lobby, session)
    if lobby.draining and request.ready:
        raise RefusalError("draining", "This server is shutting down, and starts no new match.")
    session.missed_end = None
    session.set_ready(request.ready, lobby.agenda.now)
    room.changed(session, request.id)


def _sit(lobby: Lobby, session: Session, request: requests.Sit) -> None:
    room = _room_to_change(lobby, session)
    seating, teams = room.seating, len(room.settings.kind.teams)
    own = [] if session.seat is None else [session.seat]
    offered = [*own, *seating.empty, *reversed(seating.bots)]
    if request.team is not None:
        if not teams:
            raise RefusalError("out_of_range", "This game has no teams.")
        require_within("team", request.team, 0, teams - 1)
        offered = [seat for seat in offered if seat % teams == request.team]
    seat = seating.pick(request.seat, offered)
    if seat != session.seat:
        room.reseat(session, seat)
    room.changed(session, request.id)


def _stand(lobby: Lobby, session: Session, request: requests.Stand) -> None:
    room = _room_to_change(lobby, session)
    if session.seat is not None:
        _require_space_to_watch(lobby, room)
        room.reseat(session, None)
    room.changed(session, request.id)


def _configure(lobby: Lobby, session: Session, request: requests.Configure) -> None:
    room = _room_to_change(lobby, session)
    _require_host(room, session)
    settings = room.settings.changed_by(request, lobby.games)
    space = max(0, settings.kind.seats - len(room.seating.players))
    if request.bots is not None:
        require_within("bots", request.bots, 0, space)
    room.configure(replace(settings, bots=min(settings.bots, space)))
    room.changed(session, request.id)


def _kick(lobby: Lobby, session: Session, request: requests.Kick) -> None:
    room = _own_room(session)
    _spend(lobby, session.changes, "requests")
    _require_host(room, session)
    others = {person.member: person for person in room.seating.people if person is not session}
    if request.member not in others:
        raise RefusalError("no_such_member", "No other person in this room has that id.")
    room.banned.add(request.member)
    room.expel(others[request.member], "kicked")
    room.changed(session, request.id)


def _say(lobby: Lobby, session: Session, request: requests.Say) -> None:
    room = _own_room(session)
    _spend(lobby, session.chat, "chat messages")
    text = clean_text(request.text, MAX_CHAT_LENGTH)
    if not text:
        raise RefusalError("empty_chat", "There is nothing to show in that message.")
    for person in room.seating.people:
        request_id = request.id if person is session else None
        person.send(events.Chat(session.member, session.name, text, id=request_id))


def _leave(lobby: Lobby, session: Session, request: requests.Leave) -> None:
    if session.room:
        session.room.remove(session)
    session.send(events.Left("asked", id=request.id))


def _list(lobby: Lobby, session: Session, request: requests.ListRooms) -> None:
    _spend(lobby, session.lists, "room lists")
    rooms, total = listed_rooms(lobby, limits.MAX_LISTED_ROOMS)
    if lobby.fleet:
        others, more = lobby.fleet.rooms_elsewhere(_on_web(session))
        rooms, total = rooms + others, total + more
        rooms.sort(key=lambda room: room.playing or room.people + room.bots == room.seats)
    session.send(events.Rooms(rooms[: limits.MAX_LISTED_ROOMS], total, id=request.id))


def _answer(lobby: Lobby, session: Session, request: requests.Answer) -> None:
    match = session.room.match if session.room else None
    if match and match.tick == request.tick:
        match.order(session, request.order)


def _unknown(lobby: Lobby, session: Session, request: requests.Unknown) -> None:
    shown = clean_text(request.name, MAX_NAME_LENGTH)
    raise RefusalError("unknown_type", f"This server has no request of the type '{shown}'.")


def _origin(session: Session) -> Origin:
    assert session.connection is not None
    return session.connection.origin


def _on_web(session: Session) -> bool:
    return session.connection is not None and session.connection.link.is_web


def _spend(lobby: Lobby, bucket: Bucket, what: str, cost: float = 1) -> None:
    if not bucket.take(lobby.agenda.now, cost):
        raise RefusalError("rate_limited", f"Too many {what}. Wait a moment.")


def _require_roomless(lobby: Lobby, session: Session) -> None:
    if session.room:
        raise RefusalError("already_in_room", "You are in a room. Leave it first.")
    _spend(lobby, session.entries, "attempts to enter a room")


def _own_room(session: Session) -> Room:
    if session.room is None:
        raise RefusalError("not_in_room", "You are not in a room.")
    return session.room


def _room_to_change(lobby: Lobby, session: Session) -> Room:
    room = _own_room(session)
    _spend(lobby, session.changes, "requests")
    room.require_waiting()
    return room


def _require_host(room: Room, session: Session) -> None:
    if room.host is not session:
        raise RefusalError("not_host", "Only the room's host can do that.")


def _require_space_to_watch(lobby: Lobby, room: Room) -> None:
    if len(room.seating.spectators) >= lobby.limits.max_spectators:
        raise RefusalError("too_many_spectators", "That room has no space for another spectator.")


_HANDLERS: dict[type[requests.Request], Callable[[Lobby, Session, Any], None]] = {
    requests.Create: _create,
    requests.Join: _join,
    requests.Ready: _ready,
    requests.Sit: _sit,
    requests.Stand: _stand,
    requests.Configure: _configure,
    requests.Kick: _kick,
    requests.Say: _say,
    requests.Leave: _leave,
    requests.ListRooms: _list,
    requests.Answer: _answer,
    requests.Unknown: _unknown,
}
