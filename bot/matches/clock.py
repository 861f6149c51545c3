"""The clock, which stands still while the bot is away, and timers that run on it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from bot.tasks import Tasks


class Clock:
    """One deadline a match. The clock starts stopped, at the reading where the last run ended."""

    def __init__(
        self,
        last_alive: float,
        wall_time: Callable[[], float],
        on_due: Callable[[int], Coroutine[Any, Any, None]],
    ) -> None:
        self.wall_time = wall_time
        self._stopped_at: float | None = last_alive or wall_time()
        self._downtime = 0.0
        self._on_due = on_due
        self._due: dict[int, float] = {}
        self._handles: dict[int, asyncio.TimerHandle] = {}
        self._tasks = Tasks()

    def now(self) -> float:
        return self.wall_time() - self._downtime if self._stopped_at is None else self._stopped_at

    @property
    def downtime(self) -> float:
        """How far the clock is behind the wall's."""
        return self._downtime if self._stopped_at is None else self.wall_time() - self._stopped_at

    def stop(self) -> None:
        self._stopped_at = self.now()
        while self._handles:
            self._handles.popitem()[1].cancel()

    def start(self) -> None:
        self._downtime, self._stopped_at = self.downtime, None
        for match_id, due in list(self._due.items()):
            self.set(match_id, due)

    def set(self, match_id: int, due: float | None) -> None:
        if handle := self._handles.pop(match_id, None):
            handle.cancel()
        self._due.pop(match_id, None)
        if due is None:
            return
        self._due[match_id] = due
        if self._stopped_at is None:
            self._handles[match_id] = asyncio.get_running_loop().call_later(
                due - self.now(), lambda: self._tasks.spawn(self._on_due(match_id))
            )

    async def close(self) -> None:
        self.stop()
        await self._tasks.close()
