"""Gets screens out to Discord: one job at a time for each, the latest winning, with retries."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

import discord

from bot.matches.records import DiscordError, Match
from bot.platform.errors import THREAD_CLOSED, describe, is_fixable, is_refused, is_retryable
from bot.platform.rest import for_server
from bot.tasks import Tasks

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]
# What kind of thing a target draws, and which one.
Name = tuple[str, int | str]
BACKOFF_SECONDS = (1, 7, 15, 30)
# Discord bans addresses that pile up refused calls, so a refused job rests this many paces.
PACES_AFTER_REFUSAL = 30
REFUSED_RETRY_SECONDS = 45
# A job that has been refused for this long is tried only this often, or when it is asked for again.
SLOW_RETRY_SECONDS = 60 * 60
# With this many jobs of one kind under way, those that can wait do. An overloaded bot then falls
# behind on onlookers' screens, instead of piling up calls until it can answer no click in time.
CROWDED = 64


@dataclass(slots=True)
class _Target:
    match: Match
    job: Job | None = None
    rest: float = 0
    urgent: bool = False
    rested_at: float = 0
    barred_until: float = 0
    failures: int = 0
    refused_since: float | None = None
    task: asyncio.Task[None] | None = None
    timer: asyncio.TimerHandle | None = None


class Publisher:
    """A job draws from the state as it is when it runs, so running it again repairs anything.

    A job that gets no answer is tried again soon. One that Discord refuses becomes one of its
    match's `discord_errors`, which screens show, and is tried again slowly. `on_trouble` is called
    when either begins or ends.
    """

    def __init__(
        self,
        pace: float,
        on_idle: Callable[[Match], None],
        strained: Callable[[], bool],
        on_trouble: Callable[[Match], None] = lambda match: None,
    ) -> None:
        self._on_trouble = on_trouble
        self._failing: dict[int, set[Name]] = {}
        self._strained = strained
        self._pace = pace
        self._on_idle = on_idle
        self._targets: dict[tuple[int, Name], _Target] = {}
        self._busy: Counter[int] = Counter()
        self.active: Counter[str] = Counter()
        self._running: Counter[str] = Counter()
        self._queued: defaultdict[str, dict[tuple[int, Name], _Target]] = defaultdict(dict)
        self._later: dict[tuple[int, Name], asyncio.TimerHandle] = {}
        self._tasks = Tasks()
        self._closed = False

    def schedule(
        self, match: Match, name: Name, job: Job, *, rest: float = 0, urgent: bool = False
    ) -> None:
        """Run `job` soon. Its target then rests, and only an `urgent` job cuts that short."""
        if self._closed:
            return
        key = (match.id, name)
        if (target := self._targets.get(key)) is None:
            target = self._targets[key] = _Target(match)
            self._busy[match.id] += 1
            self.active[name[0]] += 1
        target.match, target.job, target.rest, target.urgent = (
            match,
            job,
            rest,
            target.urgent or urgent,
        )
        if target.task is None:
            self._wake(key, target)

    def later(self, match: Match, name: Name, seconds: float, call: Callable[[], None]) -> None:
        """Call this after a while, unless another call of that name replaces it meanwhile."""
        key = (match.id, name)

        def due() -> None:
            del self._later[key]
            call()

        if earlier := self._later.pop(key, None):
            earlier.cancel()
        if not self._closed:
            self._later[key] = asyncio.get_running_loop().call_later(seconds, due)

    def busy(self, match: Match) -> bool:
        return match.id in self._busy

    def failing(self, match: Match) -> Collection[Name]:
        """Its jobs that wait to be tried again."""
        return self._failing.get(match.id, ())

    async def finished(self, match: Match, name: Name, patience: float) -> None:
        """Wait for a target's running job, but no longer than `patience` seconds."""
        if (target := self._targets.get((match.id, name))) and target.task:
            await asyncio.wait([target.task], timeout=patience)

    def cancel(self, match: Match) -> None:
        """End its jobs, whether they are running, waiting or due later."""
        for key in [key for key in self._later if key[0] == match.id]:
            self._later.pop(key).cancel()
        for key in [key for key in self._targets if key[0] == match.id]:
            target, kind = self._targets.pop(key), key[1][0]
            self._queued[kind].pop(key, None)
            self.active[kind] -= 1
            if target.timer:
                target.timer.cancel()
            if target.task:
                target.task.cancel()
                self._make_room(kind)
        self._busy.pop(match.id, None)
        self._failing.pop(match.id, None)

    async def close(self) -> None:
        self._closed = True
        for timer in self._later.values():
            timer.cancel()
        for target in self._targets.values():
            if target.timer:
                target.timer.cancel()
        await self._tasks.close()

    def _wake(self, key: tuple[int, Name], target: _Target, not_before: float = 0) -> None:
        if target.timer:
            target.timer.cancel()
        ready_at = max(not_before, target.barred_until, 0 if target.urgent else target.rested_at)
        if (wait := ready_at - time.monotonic()) > 0:
            target.timer = asyncio.get_running_loop().call_later(wait, self._start, key, target)
        else:
            self._start(key, target)

    def _start(self, key: tuple[int, Name], target: _Target) -> None:
        target.timer = None
        kind = key[1][0]
        if target.job and target.rest and not target.urgent and self._crowded(kind):
            self._queued[kind][key] = target
            return
        if target.job:
            self._queued[kind].pop(key, None)
            self._running[kind] += 1
            target.task = self._tasks.spawn(self._run(key, target))
            return
        del self._targets[key]
        self.active[kind] -= 1
        self._busy[target.match.id] -= 1
        if not self._busy[target.match.id]:
            del self._busy[target.match.id]
            self._on_idle(target.match)

    def _crowded(self, kind: str) -> bool:
        """Never with no job running, since it is the end of one that starts the next."""
        return self._running[kind] >= (1 if self._strained() else CROWDED)

    async def _run(self, key: tuple[int, Name], target: _Target) -> None:
        # The answer to the click behind this job is then on the wire before any drawing starts.
        await asyncio.sleep(0)
        job, target.job, target.urgent = target.job, None, False
        for_server.set(target.match.server)
        error = None
        try:
            if job:
                await job()
        except Exception as caught:
            error = caught
        if seconds := self._note_outcome(target, key[1], error):
            target.job, target.urgent = target.job or job, True
        target.task, target.rested_at = None, time.monotonic() + target.rest
        self._make_room(key[1][0])
        self._wake(key, target, time.monotonic() + seconds if seconds else 0)

    def _note_outcome(self, target: _Target, name: Name, error: Exception | None) -> float:
        """Returns the seconds after which to try the job again, or 0 if it is not to be."""
        match, seconds = target.match, 0.0
        before = target.failures > 0, match.discord_errors.get(name)
        if error and is_retryable(error):
            log.warning("Will retry %s of %s: %s", name, match, describe(error))
            seconds = BACKOFF_SECONDS[min(target.failures, len(BACKOFF_SECONDS) - 1)]
            target.failures += 1
            self._failing.setdefault(match.id, set()).add(name)
            return seconds
        if isinstance(error, discord.HTTPException):
            log.warning("Discord refused %s of %s: %s", name, match, describe(error))
            seconds = self._note_refusal(target, name, error)
        elif error:
            log.error("Could not draw %s of %s", name, match, exc_info=error)
        if not seconds:
            target.refused_since = None
            match.discord_errors.pop(name, None)
        if target.failures:
            target.failures = 0
            self._failing[match.id].remove(name)
            if not self._failing[match.id]:
                del self._failing[match.id]
        if before != (False, match.discord_errors.get(name)):
            self._on_trouble(match)
        return seconds

    def _note_refusal(self, target: _Target, name: Name, error: discord.HTTPException) -> float:
        now = time.monotonic()
        target.barred_until = now + PACES_AFTER_REFUSAL * self._pace
        if target.refused_since is None:
            target.refused_since = now
        slow = now > target.refused_since + SLOW_RETRY_SECONDS
        # After an hour, only what someone in the server can put right is still worth trying.
        if error.code not in THREAD_CLOSED and not (
            is_fixable(error) if slow else is_refused(error)
        ):
            return 0
        target.match.discord_errors[name] = DiscordError(error.code, error.text)
        return SLOW_RETRY_SECONDS if slow else REFUSED_RETRY_SECONDS

    def _make_room(self, kind: str) -> None:
        """A job has ended, so as many of those that wait start as can."""
        self._running[kind] -= 1
        while self._queued[kind] and not self._crowded(kind):
            self._start(*next(iter(self._queued[kind].items())))
