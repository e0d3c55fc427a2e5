"""One client of the load. It is a bare protocol, since one core must run thousands of them."""

import asyncio
from random import Random
from time import monotonic
from typing import cast

from xblast_protocol import (
    End,
    Error,
    Event,
    Left,
    ProtocolError,
    Room,
    Start,
    XBlastOrder,
    apply_patch,
)
from xblast_protocol.events import Frame, Ping, Welcome
from xblast_protocol.requests import Leave, Pong, Ready, Request
from xblast_protocol.stream import EventDecoder, encode
from xblast_protocol.xblast.view import read_player

from ..errors import ClientError
from .tally import STEPS_PER_SECOND, Tally

_BOMB_CHANCE = 0.04
_MOVES = range(XBlastOrder.NORTH, XBlastOrder.STOP + 1)


class LoadPlayer(asyncio.Protocol):
    def __init__(self, tally: Tally, requests: list[Request], timed: bool) -> None:
        """A `timed` player keeps the frame, to see when its orders take effect."""
        self.room = asyncio.Future[str]()
        self.playing = asyncio.Event()
        self.home: str | None = None  # In a fleet, the server that it reached.
        self.closed = asyncio.Event()
        self._tally = tally
        self._requests = requests
        self._timed = timed
        self._decoder = EventDecoder()
        self._frame = bytearray()
        self._seat = 0
        self._tick = 0
        self._last_patch_at = 0.0
        self._awaited: tuple[int, float] | None = None  # A facing, and when it was ordered.
        self._done = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._send(*self._requests, Ready())

    def connection_lost(self, error: Exception | None) -> None:
        self.closed.set()
        if not self._done:
            self._fail("lost", "The server closed a connection.")

    def data_received(self, data: bytes) -> None:
        self._tally.bytes += len(data)
        try:
            for value in self._decoder.feed(data):
                if isinstance(value, bytes):
                    self._patch(value)
                else:
                    self._event(value)
        except ProtocolError as error:
            self._fail(error.code, error.message)
            self.close()

    def act(self, random: Random) -> None:
        if not self._last_patch_at or self._done:
            return
        order = random.choice(_MOVES)
        if self._timed:
            # Turning round is the one order that always shows in the very next step.
            me, self._awaited = read_player(bytes(self._frame), self._seat), None
            if me.lives and not me.dying and order % 2:
                back = (me.facing + 2) % 4
                order, self._awaited = back + 1, (back, monotonic())
        self._tally.orders += 1
        self._send(order + XBlastOrder.BOMB * (random.random() < _BOMB_CHANCE))

    def leave(self) -> None:
        if not self._done:
            self._send(Leave())
        self._done = True

    def close(self) -> None:
        self._done = True
        self._transport.close()

    def _send(self, *values: Request | int) -> None:
        if not self._transport.is_closing():
            self._transport.write(b"".join(map(encode, values)))

    def _patch(self, patch: bytes) -> None:
        now = monotonic()
        if self._last_patch_at:
            self._tally.gaps[round((now - self._last_patch_at) * STEPS_PER_SECOND)] += 1
        else:
            self.playing.set()
        self._last_patch_at = now
        self._tick += 1
        if self._timed:
            apply_patch(self._frame, patch)
            if self._awaited:
                me = read_player(bytes(self._frame), self._seat)
                if me.dying:
                    self._awaited = None
                elif me.facing == self._awaited[0]:
                    self._tally.delays[round((now - self._awaited[1]) * STEPS_PER_SECOND)] += 1
                    self._awaited = None

    def _event(self, event: Event) -> None:
        match event:
            case Welcome():
                self.home = event.address
            case Ping():
                self._send(Pong(event.n))
            case Room() if not self.room.done():
                self.room.set_result(event.code)
            case Start():
                self._seat, self._tick, self._tally.tick_rate = event.seat or 0, 0, event.tick_rate
            case Frame():
                self._tally.missed_ticks += event.tick - self._tick
                self._tick, self._frame = event.tick, bytearray(event.data)
            case End():
                self._tally.missed_ticks += event.tick - self._tick
                self._last_patch_at, self._awaited = 0.0, None
                self._send(Ready())
            case Left():
                self.close()
            case Error():
                self._done |= event.fatal
                self._fail(event.code, event.message)

    def _fail(self, code: str, message: str) -> None:
        if self.room.done():
            self._tally.errors[code] += 1
        else:
            self.close()
            self.room.set_exception(ClientError(code, message))
