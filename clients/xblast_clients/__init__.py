"""The XBlast client library. The names in `__all__` are public; all else is internal."""

from .client import Client, connect
from .errors import ClientError, DisconnectedError, RefusedError
from .kit.runner import BotError, play_bot
from .kit.view import Bomb, BotView
from .ticks import Reconnected, Reconnecting, Tick

__all__ = [
    "Bomb",
    "BotError",
    "BotView",
    "Client",
    "ClientError",
    "DisconnectedError",
    "Reconnected",
    "Reconnecting",
    "RefusedError",
    "Tick",
    "connect",
    "play_bot",
]
