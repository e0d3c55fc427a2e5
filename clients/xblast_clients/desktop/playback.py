"""The newest frames of a match, and how far the picture has got between them."""

from xblast_protocol import End, Start

from ..ticks import Tick


class Playback:
    def __init__(self, start: Start, now: float) -> None:
        self.start = start
        self.starts_at = now + start.starts_in_ms / 1000
        self.end: End | None = None
        self.current: Tick | None = None
        self.previous: Tick | None = None
        self.speed = 1.0
        self._shown_at = now

    def show(self, tick: Tick, now: float) -> None:
        follows = self.current is not None and tick.number == self.current.number + 1
        self.previous = self.current if follows else tick
        self.current, self._shown_at = tick, now

    def progress(self, now: float) -> float:
        """From 0 at the previous frame to 1 at the current one."""
        return min(1.0, max(0.0, (now - self._shown_at) * self.start.tick_rate * self.speed))

    @property
    def clock(self) -> str:
        ticks_left = self.start.length - (self.current.number if self.current else 0)
        return minutes_and_seconds(-(-ticks_left // self.start.tick_rate))


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
