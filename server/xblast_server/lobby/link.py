"""What the lobby asks of a transport."""

from typing import Protocol

from xblast_protocol.events import Event


class Link(Protocol):
    address: str  # The client's IP address.
    is_web: bool

    def write_packet(self, packet: bytes) -> None:
        """Send a patch, given as msgpack. May raise `RuntimeError` once the peer has gone."""

    def send(self, event: Event) -> None:
        """Send a message, or do nothing if the peer has gone."""

    def close(self) -> None:
        """Close, after a short wait for what was sent to leave."""
