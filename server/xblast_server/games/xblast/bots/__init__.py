"""XBlast's bots. They know what a `Tracker` has seen in the frames, and nothing else."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from xblast_protocol.xblast.tracker import Tracker

from .easy import EasyBot
from .hard import HardBot
from .terrain import Terrain
from .walker import Walker

BOT_LEVELS: dict[str, type[Walker]] = {"easy": EasyBot, "hard": HardBot}


class XBlastBots:
    def __init__(self, setup: Mapping[str, Any], seed: int) -> None:
        self._tracker = Tracker(setup)
        self._terrain = Terrain(self._tracker)
        self._seed = seed
        self._bots: list[Walker] = []

    def add(self, seat: int, level: str) -> None:
        random = Random(f"{self._seed} {seat}")
        self._bots.append(BOT_LEVELS[level](seat, self._tracker, self._terrain, random))

    def think(self, tick: int, frame: bytes) -> Iterator[tuple[int, int]]:
        self._tracker.observe(tick, frame)
        for bot in self._bots:
            if order := bot.think():
                yield bot.seat, order
