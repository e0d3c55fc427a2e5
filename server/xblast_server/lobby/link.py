"""What the lobby asks of a transport."""

from collections.abc import Callable
from typing import Protocol

from xblast_protocol.events import Event


class Link(Protocol):
    address: str  # The client's IP address.
    is_web: bool

    @property
    def write_packet(self) -> Callable[[bytes], None]:
        """Sends a patch, given as msgpack. May raise `RuntimeError` once the peer has gone."""

    def send(self, event: Event) -> None:
        """Send a message, or do nothing if the peer has gone."""

    def close(self) -> None:
        """Close, after a short wait for what was sent to leave."""
