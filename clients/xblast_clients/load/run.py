"""Fills rooms, keeps their players busy, and measures."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from time import monotonic, process_time
from typing import Any

from xblast_protocol.address import Address
from xblast_protocol.requests import VERSION, Create, Hello, Join, Request
from xblast_protocol.xblast.layout import SEATS

from ..client import connect
from ..dialer import permitted_address
from ..errors import ClientError
from .player import LoadPlayer
from .tally import STEPS_PER_SECOND, Report, Tally

ORDERS_PER_SECOND = 3
_BEAT = 0.001
_PROGRESS_INTERVAL = 0.2
_OPENING_AT_ONCE = 16
_SETUP_TIMEOUT = 15

# From a stage's name, how much of it is done, and its size.
Progress = Callable[[str, float, float], None]


class Load:
    def __init__(self, address: str, speed: int, **access: Any) -> None:
        self._address = Address.parse(address)
        self._access = access
        self._speed = speed
        self._tally = Tally()
        self._players: list[LoadPlayer] = []
        self._full_rooms: list[LoadPlayer] = []
        self._refusal: ClientError | None = None

    async def run(self, rooms: int, seconds: float, progress: Progress) -> Report:
        """Raises `ClientError` if not even one room can be filled."""
        async with connect(str(self._address), **self._access):
            pass  # The library explains an unreachable or untrusted server.
        try:
            await self._fill(rooms, progress)
            self._tally.restart()
            started, cpu = monotonic(), process_time()
            await self._play(seconds, progress)
            filled = len(self._full_rooms)
            elapsed = monotonic() - started
            return self._tally.report(filled, filled * SEATS, elapsed, process_time() - cpu)
        finally:
            # Closing before the answer could lose the request, and leave the seats held.
            for player in self._players:
                player.leave()
            with suppress(TimeoutError):
                async with asyncio.timeout(_SETUP_TIMEOUT):
                    for player in self._players:
                        await player.closed.wait()

    async def _fill(self, rooms: int, progress: Progress) -> None:
        tls = (
            ssl.create_default_context(cafile=self._access.get("ca")) if self._address.tls else None
        )
        remaining = iter(range(rooms))

        async def open_rooms() -> None:
            for _ in remaining:
                try:
                    async with asyncio.timeout(_SETUP_TIMEOUT):
                        await self._fill_room(tls)
                except (ClientError, OSError) as error:
                    self._refusal = _explained(error)
                    self._tally.errors[self._refusal.code] += 1
                progress("Filling rooms", len(self._full_rooms), rooms)

        await asyncio.gather(*(open_rooms() for _ in range(_OPENING_AT_ONCE)))
        if self._refusal and not self._full_rooms:
            raise self._refusal
        countdowns = [asyncio.create_task(host.playing.wait()) for host in self._full_rooms]
        await asyncio.wait(countdowns, timeout=_SETUP_TIMEOUT)

    async def _fill_room(self, tls: ssl.SSLContext | None) -> None:
        create = Create(game="xblast", private=True, min_players=SEATS, speed=self._speed)
        host = await self._enter(self._address, create, tls)
        home = permitted_address(host.home, self._address, self._access.get("follow", ()))
        for _ in range(SEATS - 1):
            await self._enter(home or self._address, Join(room=host.room.result()), tls)
        self._full_rooms.append(host)

    async def _enter(
        self, address: Address, request: Request, tls: ssl.SSLContext | None
    ) -> LoadPlayer:
        hello = Hello(VERSION, "Load", password=self._access.get("password"))
        player = LoadPlayer(self._tally, [hello, request], timed=isinstance(request, Create))
        await asyncio.get_running_loop().create_connection(
            lambda: player, address.host, address.port, ssl=tls
        )
        self._players.append(player)
        await player.room
        return player

    async def _play(self, seconds: float, progress: Progress) -> None:
        random, started, sent, shown = Random(1), monotonic(), 0, 0.0
        turns = cycle(random.sample(self._players, len(self._players)))
        while (elapsed := monotonic() - started) < seconds:
            due = int(elapsed * ORDERS_PER_SECOND * len(self._players))
            for player in islice(turns, due - sent):
                player.act(random)
            sent = due
            if elapsed >= shown + _PROGRESS_INTERVAL:
                progress("Playing", shown := elapsed, seconds)
            slept_at = monotonic()
            await asyncio.sleep(_BEAT)
            self._tally.lags[round(max(0, monotonic() - slept_at - _BEAT) * STEPS_PER_SECOND)] += 1


def _explained(error: ClientError | OSError) -> ClientError:
    if isinstance(error, ClientError):
        return error
    return ClientError("unreachable", f"Cannot connect: {error.strerror or 'no answer'}.")
