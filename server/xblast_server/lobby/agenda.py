"""Timers, on a clock that only moves when the caller says so."""

import heapq
from collections.abc import Callable
from itertools import count

from ..logs import log_failure


class Timer:
    __slots__ = ("action", "due")

    def __init__(self, due: float, action: Callable[[], None] | None) -> None:
        self.due = due
        self.action = action

    def cancel(self) -> None:
        self.action = None


NO_TIMER = Timer(0.0, None)


class Agenda:
    """`now` is the time given with the input that is being handled."""

    def __init__(self, now: float) -> None:
        self.now = now
        self._heap: list[tuple[float, int, Timer]] = []
        self._order = count()

    def after(self, delay: float, action: Callable[[], None]) -> Timer:
        timer = Timer(self.now + delay, action)
        heapq.heappush(self._heap, (timer.due, next(self._order), timer))
        return timer

    @property
    def next_due(self) -> float:
        return self._heap[0][0] if self._heap else float("inf")

    def run(self, now: float) -> None:
        self.now = now
        while self._heap and self._heap[0][0] <= now:
            timer = heapq.heappop(self._heap)[2]
            action, timer.action = timer.action, None
            if action is not None:
                try:
                    action()
                except Exception:
                    log_failure("timer_failed")
