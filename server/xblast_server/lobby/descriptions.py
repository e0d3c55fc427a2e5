"""A room as clients see it."""

from __future__ import annotations

import heapq
from typing import TYPE_CHECKING

from xblast_protocol import events

if TYPE_CHECKING:
    from .lobby import Lobby
    from .room import Room


def describe_room(room: Room, now: float) -> events.Room:
    settings = room.settings
    return events.Room(
        code=room.code,
        game=settings.kind.id,
        host=room.host.member,
        seat=None,
        seats=[occupant.describe() if occupant else None for occupant in room.seating.seats],
        spectators=[person.describe() for person in room.seating.spectators],
        playing=room.match is not None,
        private=settings.private,
        level=settings.level,
        speed=settings.speed,
        length=settings.length,
        min_players=settings.min_players,
        bots=settings.bots,
        bot_level=settings.bot_level,
        fills_in_ms=None if room.fills_at is None else round((room.fills_at - now) * 1000),
    )


def _summarize(room: Room) -> events.RoomSummary:
    seating = room.seating
    people = len(seating.players)
    return events.RoomSummary(
        code=room.code,
        game=room.settings.kind.id,
        host_name=room.host.name,
        level=room.settings.level,
        people=people,
        bots=len(seating.taken) - people,
        seats=len(seating.seats),
        spectators=len(seating.people) - people,
        playing=room.match is not None,
    )


def listed_rooms(lobby: Lobby, most: int) -> tuple[list[events.RoomSummary], int]:
    """Return some public rooms, open ones first, and how many there are."""
    public = [
        room
        for room in lobby.rooms.values()
        if not room.settings.private and (room.match or not lobby.draining)
    ]
    listed = heapq.nsmallest(most, public, key=lambda room: not room.is_open)
    return [_summarize(room) for room in listed], len(public)
