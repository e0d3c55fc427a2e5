"""The one timer that drives every room."""

import asyncio
from time import monotonic

from ..lobby.lobby import Lobby

# No timer is set to less than this, so one set during a sleep is never missed.
MAX_SLEEP = 0.1
# The loop's timers round to a millisecond; what is due within half of one is due now.
RESOLUTION = 0.001


class Ticker:
    def __init__(self, lobby: Lobby) -> None:
        self.last_wake = monotonic()
        self._lobby = lobby
        self._loop = asyncio.get_running_loop()
        self._handle: asyncio.Handle = self._loop.call_soon(self._wake)

    def stop(self) -> None:
        self._handle.cancel()

    def _wake(self) -> None:
        lobby = self._lobby
        self.last_wake = started = monotonic()
        due = lobby.schedule.next_due
        try:
            if rooms := lobby.advance(started + RESOLUTION / 2):
                finished = monotonic()
                lobby.stats.tick_duration.add(finished - started)
                # Every room is counted as late as the batch's last.
                lobby.stats.tick_lateness.add(max(0.0, finished - due), rooms)
        finally:
            # Even when behind, go through the loop, so that orders are read between ticks.
            delay = min(max(lobby.next_due - monotonic(), 0.0), MAX_SLEEP)
            self._handle = self._loop.call_later(delay, self._wake)
