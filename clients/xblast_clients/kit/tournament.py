"""Plays a tournament's heats in lockstep rooms, on a local server."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from msgspec import Struct

from xblast_protocol import End, Late, Room
from xblast_protocol.text import MAX_NAME_LENGTH, clean_text

from ..client import Client, connect
from ..local_server import local_server
from .heats import Heat, points, schedule

BUILT_IN = ("easy", "hard")
_START_ALLOWANCE = 8  # Seconds for Python to start and the bot's file to load, besides its timeout.
_POLL = 0.02


class Entrant(Struct):
    name: str
    source: str  # A file, or the level of one of the server's bots.
    rank: int = 0
    points: int = 0
    matches: int = 0
    wins: int = 0
    forfeits: int = 0


def find_entrants(words: Sequence[str]) -> list[Entrant]:
    """Raises `ValueError`."""
    sources: list[str] = []
    for word in words:
        if word in BUILT_IN:
            sources.append(word)
        elif (path := Path(word)).is_dir():
            files = sorted(file for file in path.glob("*.py") if file.name[0] not in "._")
            if not files:
                raise ValueError(f"{word} has no .py files")
            sources += map(str, files)
        elif path.is_file():
            sources.append(str(path.absolute() if str(path) in BUILT_IN else path))
        else:
            raise ValueError(f"{word} is not a file, a folder, easy or hard")
    if len(sources) < 2:
        raise ValueError("a tournament needs two entrants or more")
    entrants: dict[str, Entrant] = {}
    for source in sources:
        name = base = clean_text(Path(source).stem, MAX_NAME_LENGTH - 4)
        copies = 1
        while name in entrants:
            copies += 1
            name = f"{base} {copies}"
        entrants[name] = Entrant(name, source)
    return list(entrants.values())


@dataclass(frozen=True, kw_only=True)
class Tournament:
    entrants: list[Entrant]
    seed: int
    rounds: int
    level: str
    length: int
    timeout: float
    replays: Path | None

    async def run(self, progress: Callable[[str, float, float], None]) -> list[Entrant]:
        """Return the standings."""
        random = Random(self.seed)
        heats = schedule(len(self.entrants), self.rounds, random)
        keep = ("--replays", str(self.replays)) if self.replays else ()
        async with local_server("--lockstep", "--max-per-address", "0", *keep) as address:
            for number, heat in enumerate(heats):
                progress("Heats", number, len(heats))
                async with connect(address, "Referee") as referee:
                    await _Heat(self, heat, random.getrandbits(63), address, referee).play()
        for entrant in self.entrants:
            merit = entrant.points, entrant.wins
            entrant.rank = 1 + sum((other.points, other.wins) > merit for other in self.entrants)
        return sorted(self.entrants, key=lambda entrant: (entrant.rank, entrant.name))


class _Heat:
    def __init__(
        self, tournament: Tournament, heat: Heat, seed: int, address: str, referee: Client
    ) -> None:
        self._terms = tournament
        self._seats = {s: tournament.entrants[i] for s, i in enumerate(heat) if i is not None}
        sources = (None if index is None else tournament.entrants[index].source for index in heat)
        self._bots = [source if source in BUILT_IN else None for source in sources]
        self._seed = seed
        self._address = address
        self._referee = referee
        self._processes: dict[int, Process] = {}
        self._forfeits: set[int] = set()

    async def play(self) -> None:
        terms = self._terms
        room = await self._referee.create(
            private=True,
            spectate=True,
            level=terms.level,
            length=terms.length,
            min_players=len(self._seats),
            lockstep=True,
            seed=self._seed,
            seat_bots=self._bots,
            deadline_ms=max(1, round(terms.timeout * 1000)),
        )
        try:
            for seat, entrant in self._seats.items():
                if not self._bots[seat]:
                    self._processes[seat] = await self._launch(entrant, room.code, seat)
            await self._await_arrivals()
            present = self._seats.keys() - self._forfeits
            end = await self._watch(len(present)) if len(present) > 1 else None
        finally:
            for process in self._processes.values():
                _kill(process)
                await process.wait()
        ranks = {s.seat: s.rank for s in end.standings} if end else dict.fromkeys(present, 1)
        earned = points(ranks, self._forfeits)
        for seat, entrant in self._seats.items():
            entrant.matches += 1
            entrant.points += earned[seat]
            entrant.wins += earned[seat] == 2 * (len(self._seats) - 1)
            entrant.forfeits += seat in self._forfeits

    async def _launch(self, entrant: Entrant, code: str, seat: int) -> Process:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", f"{__package__}.entrant", entrant.source, entrant.name),
            *(self._address, code, str(seat), str(self._seed)),
            stdin=PIPE,
            stdout=DEVNULL,  # Its prints would spoil the standings' JSON.
            env=os.environ | {"PYTHONHASHSEED": "0"},  # Or sets of strings would differ by run.
        )

    async def _await_arrivals(self) -> None:
        def absent() -> list[int]:
            room = self._referee.room
            assert room is not None
            arrived = {seat for seat, member in enumerate(room.seats) if member and member.ready}
            return [] if self._referee.newest_tick else sorted(self._processes.keys() - arrived)

        with suppress(TimeoutError):
            async with asyncio.timeout(_START_ALLOWANCE + self._terms.timeout):
                while any(self._processes[seat].returncode is None for seat in absent()):
                    await asyncio.sleep(_POLL)
        for seat in absent():
            self._forfeit(seat, "it did not start")

    async def _watch(self, present: int) -> End:
        if self._forfeits:
            # One that died between joining and getting ready would hold up the start.
            seats = self._referee.room.seats if self._referee.room else []
            for ghost in filter(None, (seats[seat] for seat in self._forfeits)):
                await self._referee.kick(ghost.member)
            await self._referee.configure(min_players=present)
        if self._processes.keys() <= self._forfeits:
            await self._referee.ready()
        async for event in self._referee:
            match event:
                case Late():
                    for seat in event.seats:
                        self._forfeit(
                            seat, f"it took over {self._terms.timeout:g} s at tick {event.tick}"
                        )
                case Room(playing=True):
                    for seat in self._processes:
                        member = event.seats[seat]
                        if member is None or member.bot or not member.connected:
                            self._forfeit(seat, "it stopped")
                case End():
                    return event
        raise AssertionError("the referee's client stays open until the end")

    def _forfeit(self, seat: int, why: str) -> None:
        if seat not in self._forfeits:
            self._forfeits.add(seat)
            _kill(self._processes[seat])
            print(f"{self._seats[seat].name} forfeits a match: {why}.", file=sys.stderr)


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
