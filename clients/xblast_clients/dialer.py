"""Opens connections for a session: the first, and those that resume it."""

import asyncio
import random
import ssl
from collections.abc import Collection
from dataclasses import replace
from os import PathLike

from xblast_protocol.address import Address
from xblast_protocol.requests import VERSION, Hello
from xblast_protocol.text import MAX_NAME_LENGTH, clean_text

from .channel import Channel
from .errors import DisconnectedError

_PASSING_FAULTS = {"lost", "unreachable", "timeout", "server_full", "too_many_connections"}
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0


def permitted_address(named: str | None, given: Address, follow: Collection[str]) -> Address | None:
    """Return an address that a server named, if the user has let us go there.

    That is the host they gave, those in `follow`, and their subdomains. TLS stays as they chose.
    """
    try:
        address = replace(Address.parse(named or ""), tls=given.tls)
    except ValueError:
        return None
    host, *allowed = (
        name.lower().strip(" []").rstrip(".") for name in (address.host, given.host, *follow)
    )
    return address if any(host == each or host.endswith(f".{each}") for each in allowed) else None


class Dialer:
    def __init__(
        self,
        address: Address,
        name: str,
        password: str | None,
        ca: str | PathLike[str] | None,
        resume_for: float,
        follow: Collection[str],
    ) -> None:
        self.resume_for = resume_for
        self._address = address
        self._name = clean_text(name, MAX_NAME_LENGTH)
        self._follow = follow
        self._password = password
        try:
            self._tls = ssl.create_default_context(cafile=ca) if address.tls else None
        except OSError as error:
            raise DisconnectedError("untrusted", f"Cannot read a CA from {ca}: {error}.") from None

    async def open(self, address: Address | None = None) -> Channel:
        return await self._dial(address or self._address)

    def permitted(self, named: str | None) -> Address | None:
        return permitted_address(named, self._address, self._follow)

    def may_resume_after(self, error: DisconnectedError) -> bool:
        return self.resume_for > 0 and error.code in _PASSING_FAULTS

    async def resume(self, lost: Channel) -> Channel:
        """Try at once, then with growing pauses. Raises `DisconnectedError`."""
        pause, home = _FIRST_PAUSE, self.permitted(lost.welcome.address) or lost.address
        try:
            async with asyncio.timeout(self.resume_for):
                while True:
                    try:
                        return await self._dial(home, lost.welcome.token)
                    except DisconnectedError as error:
                        if not self.may_resume_after(error):
                            raise
                    # Jitter, so that everyone cut off together does not return together.
                    await asyncio.sleep(pause * random.uniform(0.5, 1))
                    pause = min(2 * pause, _LONGEST_PAUSE)
        except TimeoutError:
            raise DisconnectedError(
                "lost",
                f"The connection to {lost.address} was lost and did not come back. "
                "The server may be down. Check your network, then join again.",
            ) from None

    async def _dial(self, address: Address, token: str | None = None) -> Channel:
        hello = Hello(VERSION, self._name, token, self._password)
        return await Channel.open(address, hello, self._tls)
