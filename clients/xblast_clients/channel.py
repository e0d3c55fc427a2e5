"""One connection to one server: opening it, the hello, pings and silence."""

import asyncio
import os
import socket
import ssl
from collections import deque
from contextlib import suppress
from time import monotonic

from xblast_protocol import Error, Event, ProtocolError, Welcome
from xblast_protocol.address import Address
from xblast_protocol.events import Ping
from xblast_protocol.requests import Hello, Pong, Request
from xblast_protocol.stream import EventDecoder, encode

from .errors import DisconnectedError

OPEN_TIMEOUT = 8.0
SILENCE_TIMEOUT = 15.0  # Three pings missed.
_SECOND_LOOK = 0.05
_READ_SIZE = 64 * 1024


class Channel:
    """Its methods raise `DisconnectedError`."""

    welcome: Welcome

    def __init__(
        self, address: Address, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self.address = address
        self.rtt_ms = 0
        self.patience = SILENCE_TIMEOUT
        self._reader = reader
        self._writer = writer
        self._decoder = EventDecoder()
        self._decoded: deque[Event | bytes] = deque()

    @classmethod
    async def open(cls, address: Address, hello: Hello, tls: ssl.SSLContext | None) -> "Channel":
        try:
            async with asyncio.timeout(OPEN_TIMEOUT):
                streams = await asyncio.open_connection(address.host, address.port, ssl=tls)
                channel = cls(address, *streams)
                await channel._greet(hello)
                return channel
        except ssl.SSLCertVerificationError as error:
            raise DisconnectedError(
                "untrusted",
                f"The certificate of {address} is not trusted: {error.verify_message}. "
                "If it comes from a private authority, give that with --ca.",
            ) from None
        except (OSError, UnicodeError) as error:
            raise DisconnectedError(
                "unreachable",
                f"Cannot reach {address}: {_cause(error)}. "
                "Check the address, and that the server is running.",
            ) from None

    def send(self, value: Request | int) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode(value))

    def close(self) -> None:
        self._writer.close()

    async def receive(self) -> Event | bytes:
        """Return the next message or patch. Pings are answered here."""
        while True:
            while not self._decoded:
                await self._read()
            value = self._decoded.popleft()
            if isinstance(value, Ping):
                self.rtt_ms = value.rtt_ms or self.rtt_ms
                self.send(Pong(value.n))
            elif isinstance(value, Error) and value.fatal:
                raise DisconnectedError(value.code, value.message)
            else:
                return value

    async def _greet(self, hello: Hello) -> None:
        sent_at = monotonic()
        self.send(hello)
        try:
            while not isinstance(answer := await self.receive(), Welcome):
                pass
        except BaseException as error:
            self.close()
            if isinstance(error, DisconnectedError) and error.code == "lost":
                hint = "" if self.address.tls else " If it uses TLS, put tls:// before its address."
                message = f"{self.address} closed the connection without a word.{hint}"
                raise DisconnectedError("unreachable", message) from None
            raise
        self.welcome = answer
        self.rtt_ms = round((monotonic() - sent_at) * 1000)

    async def _read(self) -> None:
        data = b""
        # The second look is for when our own loop was blocked, and the data is waiting.
        for patience in (self.patience, _SECOND_LOOK):
            with suppress(OSError):
                async with asyncio.timeout(patience):
                    data = await self._reader.read(_READ_SIZE)
                break
        if not data:
            raise DisconnectedError("lost", f"The connection to {self.address} was lost.")
        try:
            self._decoded.extend(self._decoder.feed(data))
        except ProtocolError as error:
            message = f"{self.address} does not speak XBlast's protocol. {error}"
            raise DisconnectedError(error.code, message) from None


def _cause(error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no such host"
    if isinstance(error, ssl.SSLError):
        return "it does not speak TLS"
    if isinstance(error, TimeoutError):
        return "no answer"
    return os.strerror(error.errno).lower() if error.errno else "the connection failed"
