"""This module holds on to background tasks, which asyncio alone would let be collected."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class Tasks:
    """A set of tasks is kept alive until each finishes, and is cancelled at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        return self.add(asyncio.create_task(work))

    def add(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def close(self, grace: float = 0) -> None:
        if grace and self._running:
            await asyncio.wait(self._running, timeout=grace)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
