"""Keeps the real clock out of the tests that run on simcord.

Left alone, simcord rings near timers by the real clock, and the database answers from a thread of
its own. Both are slow, and both make a test depend on how busy the machine is.
"""

import asyncio
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from unittest.mock import patch

import aiosqlite
import simcord

from tests import quick_copies

# A timer as near as this only yields to other work.
AT_ONCE_SECONDS = 0.001
# This much real time passes only if the bot is in an endless loop.
STUCK_SECONDS = 120

quick_copies.install()


class Env(simcord.Env):
    """Settling runs the bot until it is idle, and sits through its pauses up to `short_pause`."""

    def __init__(self, bot, short_pause=0):
        super().__init__(bot, shard_count=1, settle_timeout=STUCK_SECONDS)
        self._short_pause = short_pause
        self._pauses = []

    def _schedule_timer(self, timer, *call):
        """No real timer stands behind a simulated one."""
        if timer.when <= self._virtual_time + self._short_pause:
            self._pauses.append(timer)

    def _end_of_pauses(self):
        now = self._virtual_time
        self._pauses = [p for p in self._pauses if p.when > now and not p.handle.cancelled()]
        return max((pause.when for pause in self._pauses), default=now)

    def timers(self):
        self._work.callbacks = [c for c in self._work.callbacks if not c.handle.cancelled()]
        return [callback for callback in self._work.callbacks if callback.when is not None]

    async def _settle_internal(self, **options):
        give_up = self._loop.time() + STUCK_SECONDS
        # A test that moves the clock itself gets no more time than it asked for.
        latest = self._virtual_time + (0 if self._advancing else self._short_pause)
        while (seconds_left := give_up - self._loop.time()) > 0:
            await asyncio.sleep(0)
            if self._loop._ready:
                continue
            if self._work.executors:
                await asyncio.wait(
                    self._work.executors, timeout=seconds_left, return_when=asyncio.FIRST_COMPLETED
                )
                continue
            first = min(self.timers(), key=attrgetter("when"), default=None)
            until = max(self._virtual_time, min(self._end_of_pauses(), latest))
            if first is None or first.when > until + AT_ONCE_SECONDS:
                return
            self._move_clock(first.when)
            first.handle._run()
        raise TimeoutError("the bot never comes to rest")


@contextmanager
def database_on_the_loop(after_change=None):
    """Run each of aiosqlite's jobs on the event loop, letting other tasks run before and after."""

    async def execute(connection, work, *args, **kwargs):
        await asyncio.sleep(0)
        inside = connection._conn
        # Waiting for the disk would take most of the time, and no power is cut here.
        inside.execute("PRAGMA synchronous = OFF")
        changes, result = inside.total_changes, work(*args, **kwargs)
        if after_change and work != inside.close and inside.total_changes != changes:
            after_change()
        await asyncio.sleep(0)
        return result

    connect = partial(aiosqlite.connect, check_same_thread=False)
    with (
        patch.object(aiosqlite, "connect", connect),
        patch.object(aiosqlite.Connection, "_execute", execute),
    ):
        yield
