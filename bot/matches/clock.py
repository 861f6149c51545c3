"""The clock, which stands still while nobody can play, and timers that run on it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from typing import Any

from bot.tasks import Tasks

# A timer that is later than this was kept from ringing: the machine slept, or the process froze.
FROZEN_SECONDS = 10
# Countdowns on screen are redrawn only for a larger change than this.
DRIFT_SECONDS = 2
# The time of day can be corrected meanwhile, so a long wait for one is taken in parts.
LONGEST_WAIT_SECONDS = 60 * 60


class Clock:
    """One deadline a match. The clock starts stopped, at the reading where the last run ended.

    It counts seconds that pass, so setting the machine's date does not move it.
    """

    def __init__(
        self,
        last_alive: float,
        time_of_day: Callable[[], float],
        on_due: Callable[[int], Coroutine[Any, Any, None]],
    ) -> None:
        self._time_of_day = time_of_day
        self._reading = last_alive or time_of_day()
        # From the monotonic time to the reading; None while stopped.
        self._offset: float | None = None
        self._downtime = 0.0
        self._on_due = on_due
        self._due: dict[int, float] = {}
        self._times_of_day: dict[int, float] = {}
        self._handles: dict[int, asyncio.TimerHandle] = {}
        self._tasks = Tasks()
        self._context = copy_context()

    def now(self) -> float:
        if self._offset is None:
            return self._reading
        reading = time.monotonic() + self._offset
        late = reading - FROZEN_SECONDS
        if self._reading < late and any(due < late for due in self._due.values()):
            self._run()
        else:
            self._reading = reading
        return self._reading

    @property
    def downtime(self) -> float:
        """How far the clock is behind the time of day."""
        behind = self._time_of_day() - self.now()
        if abs(behind - self._downtime) > DRIFT_SECONDS:
            self._downtime = behind
        return self._downtime

    def stop(self, *, give_back: float = 0) -> None:
        """`give_back` is for seconds that ran before anyone knew that nobody could play."""
        if self._offset is not None:
            self._reading, self._offset = self.now() - give_back, None
        while self._handles:
            self._handles.popitem()[1].cancel()

    def start(self) -> None:
        if self._offset is None:
            self._run()

    def _run(self) -> None:
        """On from the last reading."""
        self._offset = self._reading - time.monotonic()
        for match_id, due in list(self._due.items()):
            self.set(match_id, due)
        for match_id, time_of_day in list(self._times_of_day.items()):
            self.set_time_of_day(match_id, time_of_day)

    def set(self, match_id: int, due: float | None) -> None:
        now = self.now()
        self._cancel(match_id)
        if due is not None:
            self._due[match_id] = due
            self._ring_in(match_id, due - now)

    def set_time_of_day(self, match_id: int, time_of_day: float) -> None:
        """A deadline that does not wait while the clock stands still. It may ring early."""
        self._cancel(match_id)
        self._times_of_day[match_id] = time_of_day
        self._ring_in(match_id, min(time_of_day - self._time_of_day(), LONGEST_WAIT_SECONDS))

    def _cancel(self, match_id: int) -> None:
        if handle := self._handles.pop(match_id, None):
            handle.cancel()
        self._due.pop(match_id, None)
        self._times_of_day.pop(match_id, None)

    def _ring_in(self, match_id: int, seconds: float) -> None:
        if self._offset is not None:
            self._handles[match_id] = asyncio.get_running_loop().call_later(
                seconds, lambda: self._tasks.spawn(self._on_due(match_id))
            )

    async def close(self) -> None:
        # A simulated Discord keeps its time in the bot's context, and closes the bot from outside.
        self._context.run(self.stop)
        await self._tasks.close()
