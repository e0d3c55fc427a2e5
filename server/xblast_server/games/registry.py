"""The one place that names the games."""

from typing import Any

from .interface import GameKind
from .xblast.kind import XBLAST

GAMES: dict[str, GameKind[Any]] = {kind.id: kind for kind in (XBLAST,)}
