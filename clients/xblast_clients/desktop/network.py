"""A thread for the network, so that the window and the connection never wait for each other."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from ..errors import ClientError

_Result = TypeVar("_Result")
_CLOSE_TIMEOUT = 3.0  # Each of two players may wait a second for a server that has gone.


class Network:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._mail: deque[Callable[[], object]] = deque()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def start(
        self,
        work: Coroutine[Any, Any, _Result],
        failed: Callable[[ClientError], object],
        done: Callable[[_Result], object] = lambda result: None,
    ) -> Future[_Result]:
        """Run `work` on the network's thread, then `done` or `failed` on the window's."""

        def report() -> None:
            try:
                result = future.result()
            except ClientError as error:
                failed(error)
            else:
                done(result)

        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        future.add_done_callback(lambda _: None if future.cancelled() else self.post(report))
        return future

    def call(self, action: Callable[[], object]) -> None:
        """Run something on the network's thread."""
        self._loop.call_soon_threadsafe(action)

    def post(self, action: Callable[[], object]) -> None:
        """Run something on the window's thread, at its next frame."""
        self._mail.append(action)

    def deliver(self) -> None:
        while self._mail:
            self._mail.popleft()()

    def close(self) -> None:
        """Give cancelled work a moment to say goodbye."""

        async def settle() -> None:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            await asyncio.gather(*others, return_exceptions=True)

        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(settle(), self._loop).result(_CLOSE_TIMEOUT)
        self._loop.call_soon_threadsafe(self._loop.stop)
