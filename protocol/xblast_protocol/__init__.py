"""XBlast's wire protocol, with no I/O. The names in `__all__` are public; all else is internal."""

from .errors import ProtocolError
from .events import (
    Chat,
    End,
    Error,
    Event,
    GameInfo,
    Left,
    Member,
    Notice,
    Room,
    Rooms,
    RoomSummary,
    Standing,
    Start,
    Welcome,
)
from .patch import apply_patch, make_patch
from .xblast.layout import Block, BlockImage, XBlastOrder
from .xblast.view import XBlastPlayer, XBlastView

__all__ = [
    "Block",
    "BlockImage",
    "Chat",
    "End",
    "Error",
    "Event",
    "GameInfo",
    "Left",
    "Member",
    "Notice",
    "ProtocolError",
    "Room",
    "RoomSummary",
    "Rooms",
    "Standing",
    "Start",
    "Welcome",
    "XBlastOrder",
    "XBlastPlayer",
    "XBlastView",
    "apply_patch",
    "make_patch",
]
