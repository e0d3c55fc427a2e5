"""A session with a server: requests, orders, and a stream of what happens."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from itertools import count
from os import PathLike
from typing import Any, Self, TypeVar

import msgspec

from xblast_protocol import (
    Chat,
    End,
    Error,
    Event,
    GameInfo,
    Left,
    ProtocolError,
    Room,
    Rooms,
    Start,
    requests,
)
from xblast_protocol.address import Address
from xblast_protocol.events import Frame
from xblast_protocol.text import MAX_CHAT_LENGTH, clean_text

from .channel import SILENCE_TIMEOUT, Channel
from .dialer import Dialer
from .errors import ClientError, DisconnectedError, RefusedError
from .ticks import Reconnected, Reconnecting, Tick, TickAssembler

Happening = Event | Tick | Reconnecting | Reconnected
_Answer = TypeVar("_Answer", bound=Event)
_Request = TypeVar("_Request", bound=requests.Request)

# A program that never iterates must not grow for ever. This is several whole matches.
_MAX_BACKLOG = 50_000
_LEAVE_TIMEOUT = 1.0
_MAX_HOPS = 3
# Every tick sends something, so in a match this much silence means a dead connection.
_MATCH_SILENCE = 1.5


@asynccontextmanager
async def connect(
    address: str,
    name: str = "Player",
    *,
    password: str | None = None,
    ca: str | PathLike[str] | None = None,
    resume_for: float = 30.0,
    follow: Collection[str] = (),
) -> AsyncIterator["Client"]:
    """Connect for the length of an `async with` block, and leave the room at its end.

    A lost connection is resumed, if that can be done within `resume_for` seconds.
    A fleet may send us on to the same host, one in `follow`, or a subdomain of those.
    Raises `ValueError` for a malformed address, and `DisconnectedError`.
    """
    dialer = Dialer(Address.parse(address), name, password, ca, resume_for, follow)
    client = Client(dialer, await dialer.open())
    try:
        yield client
    finally:
        await client._close()


class Client:
    """Made by `connect`. Iterate over it for messages and `Tick`s, in the order they came.

    A request raises `RefusedError` if it cannot be met. Requests and iteration raise
    `DisconnectedError` once the session is over.
    """

    def __init__(self, dialer: Dialer, channel: Channel) -> None:
        self.room: Room | None = None
        self.newest_tick: Tick | None = None  # It may still be in the backlog.
        self._dialer = dialer
        self._channel = channel
        self._settled = asyncio.Event()  # Clear while reconnecting.
        self._settled.set()
        self._ended_match = ""
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Event]] = {}
        self._backlog: deque[Happening] = deque(maxlen=_MAX_BACKLOG)
        self._arrived = asyncio.Event()
        self._assembler: TickAssembler | None = None
        self._failure: DisconnectedError | None = None
        self._reading = asyncio.create_task(self._read())

    @property
    def member(self) -> int:
        """Our public id, as in `room.host`. In a fleet, entering a room can change it."""
        return self._channel.welcome.member

    @property
    def games(self) -> list[GameInfo]:
        return self._channel.welcome.games

    @property
    def rtt_ms(self) -> int:
        return self._channel.rtt_ms

    async def rooms(self) -> Rooms:
        return await self._ask(requests.ListRooms(), Rooms)

    async def create(self, game: str = "xblast", **settings: Any) -> Room:
        """Open a room. `settings` are the fields of the protocol's `create`."""
        return await self._ask(_checked(requests.Create(game=game, **settings)), Room)

    async def join(self, code: str, *, seat: int | None = None, spectate: bool = False) -> Room:
        return await self._ask(requests.Join(room=code, seat=seat, spectate=spectate), Room)

    async def quick_match(self, game: str = "xblast") -> Room:
        return await self._ask(requests.Join(game=game), Room)

    async def ready(self, ready: bool = True) -> Room:
        return await self._ask(requests.Ready(ready), Room)

    async def sit(self, seat: int | None = None, *, team: int | None = None) -> Room:
        return await self._ask(requests.Sit(seat, team), Room)

    async def stand(self) -> Room:
        return await self._ask(requests.Stand(), Room)

    async def configure(self, **settings: Any) -> Room:
        """As the host, change settings: the fields of the protocol's `configure`."""
        return await self._ask(_checked(requests.Configure(**settings)), Room)

    async def kick(self, member: int) -> Room:
        return await self._ask(requests.Kick(member), Room)

    async def chat(self, text: str) -> None:
        await self._ask(requests.Say(clean_text(text, MAX_CHAT_LENGTH)), Chat)

    async def leave(self) -> None:
        await self._ask(requests.Leave(), Left)

    def order(self, order: int) -> None:
        self._channel.send(int(order))

    def answer(self, tick: int, order: int) -> None:
        """In a lockstep match, give the order that follows a frame. A late one is ignored."""
        self._channel.send(requests.Answer(tick, int(order)))

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Happening:
        while not self._backlog:
            if self._failure is not None:
                if self._failure.code == "closed":
                    raise StopAsyncIteration
                raise self._failure
            self._arrived.clear()
            await self._arrived.wait()
        return self._backlog.popleft()

    async def _ask(self, request: requests.Request, expected: type[_Answer]) -> _Answer:
        answer = await self._exchange(request)
        for _ in range(_MAX_HOPS):
            if not (isinstance(answer, Error) and answer.code == "room_elsewhere"):
                break
            try:
                await self._move_to(answer)
            except RefusedError:
                # A quick match can just as well be played here.
                if not isinstance(request, requests.Join) or request.room is not None:
                    raise
            if isinstance(request, requests.Join):
                request.redirected = True
            answer = await self._exchange(request)
        if isinstance(answer, Error):
            raise RefusedError(answer.code, answer.message)
        if not isinstance(answer, expected):
            raise ClientError("bad_message", "The server gave an answer of the wrong type.")
        return answer

    async def _move_to(self, redirect: Error) -> None:
        """Start a session on another server of the fleet. If that fails, we stay where we are."""
        address = self._dialer.permitted(redirect.address)
        if address is None:
            advice = "That is not the host you gave. To go there, allow it with --follow."
            raise RefusedError(redirect.code, f"{redirect.message} {advice}")
        try:
            channel = await self._dialer.open(address)
        except DisconnectedError as error:
            raise RefusedError(
                error.code, f"That room's server is not available. {error}"
            ) from None
        if self._failure is not None:
            channel.close()
            raise self._failure
        self._reading.cancel()
        self._channel.close()
        self._fail_requests(RefusedError("lost", "We have moved to another server. Try again."))
        self._channel = channel
        self._settled.set()
        self._reading = asyncio.create_task(self._read())

    async def _exchange(self, request: requests.Request) -> Event:
        await self._settled.wait()
        if self._failure is not None:
            raise self._failure
        request.id = request_id = next(self._ids)
        answer = self._waiting[request_id] = asyncio.Future[Event]()
        self._channel.send(request)
        try:
            return await answer
        finally:
            del self._waiting[request_id]

    async def _read(self) -> None:
        try:
            while True:
                try:
                    self._take(await self._channel.receive())
                except DisconnectedError as error:
                    if not self._dialer.may_resume_after(error):
                        raise
                    await self._resume()
        except ProtocolError as error:
            self._end(DisconnectedError(error.code, error.message))
        except DisconnectedError as error:
            self._end(error)

    async def _resume(self) -> None:
        self._settled.clear()
        self._channel.close()
        self._fail_requests(RefusedError("lost", "The connection was lost. Try again."))
        self._deliver(Reconnecting())
        self._channel = await self._dialer.resume(self._channel)
        self._settled.set()
        self._deliver(Reconnected())
        if self.room is not None and self._channel.welcome.room is None:
            self._take(Left("lost"))

    def _take(self, value: Event | bytes) -> None:
        if isinstance(value, bytes | Frame):
            if self._assembler is not None:
                self.newest_tick = tick = self._assembler.take(value)
                if tick.number and self._dialer.resume_for and not tick.start.lockstep:
                    self._channel.patience = _MATCH_SILENCE
                self._deliver(tick)
            return
        if isinstance(value, End | Left):
            self._channel.patience = SILENCE_TIMEOUT
        if isinstance(value, End):
            if value.match == self._ended_match:
                return  # Sent again on resuming, in case we had missed it.
            self._ended_match = value.match
        if isinstance(value, Start):
            self._assembler = TickAssembler(value)
        elif isinstance(value, Room):
            self.room = value
        elif isinstance(value, Left):
            self.room = self._assembler = None
        answer = None if value.id is None else self._waiting.get(value.id)
        if answer is not None and not answer.done():
            answer.set_result(value)
            if isinstance(value, Error | Rooms):
                return  # These concern the caller alone.
        self._deliver(value)

    def _deliver(self, happening: Happening) -> None:
        self._backlog.append(happening)
        self._arrived.set()

    def _fail_requests(self, error: ClientError) -> None:
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(error)

    def _end(self, failure: DisconnectedError) -> None:
        self._failure = self._failure or failure
        self._channel.close()
        self._fail_requests(self._failure)
        self._arrived.set()
        self._settled.set()

    async def _close(self) -> None:
        try:
            if self.room is not None:
                with suppress(ClientError, TimeoutError):
                    await asyncio.wait_for(self.leave(), _LEAVE_TIMEOUT)
        finally:
            self._reading.cancel()
            self._end(DisconnectedError("closed", "The client is closed."))


def _checked(request: _Request) -> _Request:
    """A setting of the wrong type would cost the connection, so it is caught here."""
    try:
        return msgspec.convert(msgspec.to_builtins(request), type(request))
    except msgspec.ValidationError as error:
        raise TypeError(f"a setting has the wrong type: {error}") from None
