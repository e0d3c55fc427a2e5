"""The XBlast client library. The names in `__all__` are public; all else is internal."""

from .client import Client, connect
from .errors import ClientError, DisconnectedError, RefusedError
from .ticks import Reconnected, Reconnecting, Tick

__all__ = [
    "Client",
    "ClientError",
    "DisconnectedError",
    "Reconnected",
    "Reconnecting",
    "RefusedError",
    "Tick",
    "connect",
]
