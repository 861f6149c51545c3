"""Jobs carry changes to Discord. Of those with one name, one runs at a time and the latest wins."""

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
# A category, such as `board`, and the room, user or message that the job is for.
JobName = tuple[str, int | str]
BACKOFF_SECONDS = (1, 7, 15, 30)
# Discord bans addresses that pile up refused calls, so a refused job waits this many paces.
REFUSED_COOLDOWN_PACES = 30
REFUSED_RETRY_SECONDS = 45
# A job that has been refused for this long is tried only this often, or when it is asked for again.
SLOW_RETRY_SECONDS = 60 * 60
# With this many jobs of one category under way, the rest wait unless urgent. An overloaded bot then
# falls behind on onlookers' screens, instead of piling up calls until no click is answered in time.
MAX_RUNNING = 64


@dataclass(slots=True)
class _Entry:
    match: Match
    job: Job | None = None
    cooldown: float = 0
    urgent: bool = False
    cooldown_ends: float = 0
    blocked_until: float = 0
    failures: int = 0
    refused_since: float | None = None
    task: asyncio.Task[None] | None = None
    timer: asyncio.TimerHandle | None = None


class Jobs:
    """A job draws from the state as it is when it runs, so running it again repairs anything.

    A job that gets no answer is tried again soon, and `on_recovered` is called once it gets one. A
    job that Discord refuses is tried again slowly. Until then it is among its match's
    `discord_errors`, which screens show, and `on_errors_changed` is called when those change.
    """

    def __init__(
        self,
        pace: float,
        on_idle: Callable[[Match], None],
        is_overloaded: Callable[[], bool],
        on_errors_changed: Callable[[Match], None] = lambda match: None,
        on_recovered: Callable[[Match], None] = lambda match: None,
    ) -> None:
        self._on_recovered = on_recovered
        self._on_errors_changed = on_errors_changed
        self._failing: dict[int, set[JobName]] = {}
        self._is_overloaded = is_overloaded
        self._pace = pace
        self._on_idle = on_idle
        self._entries: dict[tuple[int, JobName], _Entry] = {}
        self._busy: Counter[int] = Counter()
        self.active: Counter[str] = Counter()
        self._running: Counter[str] = Counter()
        self._queued: defaultdict[str, dict[tuple[int, JobName], _Entry]] = defaultdict(dict)
        self._later: dict[tuple[int, JobName], asyncio.TimerHandle] = {}
        self._tasks = Tasks()
        self._closed = False

    def schedule(
        self, match: Match, name: JobName, job: Job, *, cooldown: float = 0, urgent: bool = False
    ) -> None:
        """Run `job` soon. Its name then has a `cooldown`, which only an `urgent` job cuts short."""
        if self._closed:
            return
        key = (match.id, name)
        if (entry := self._entries.get(key)) is None:
            entry = self._entries[key] = _Entry(match)
            self._busy[match.id] += 1
            self.active[name[0]] += 1
        entry.match, entry.job, entry.cooldown = match, job, cooldown
        entry.urgent = entry.urgent or urgent
        if entry.task is None and (entry.urgent or entry.timer is None):
            self._start_when_ready(key, entry)

    def later(self, match: Match, name: JobName, seconds: float, call: Callable[[], None]) -> None:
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

    def failing(self, match: Match) -> Collection[JobName]:
        """Return the match's jobs that got no answer and wait to be tried again."""
        return self._failing.get(match.id, ())

    async def finished(self, match: Match, name: JobName, timeout: float) -> None:
        """Wait for the running job of this name, but no longer than `timeout` seconds."""
        if (entry := self._entries.get((match.id, name))) and entry.task:
            await asyncio.wait([entry.task], timeout=timeout)

    def cancel(self, match: Match) -> None:
        """End the match's jobs, whether they are running, waiting or due later."""
        for key in [key for key in self._later if key[0] == match.id]:
            self._later.pop(key).cancel()
        for key in [key for key in self._entries if key[0] == match.id]:
            entry, category = self._entries.pop(key), key[1][0]
            self._queued[category].pop(key, None)
            self.active[category] -= 1
            if entry.timer:
                entry.timer.cancel()
            if entry.task:
                entry.task.cancel()
                self._start_queued(category)
        self._busy.pop(match.id, None)
        self._failing.pop(match.id, None)

    async def close(self) -> None:
        self._closed = True
        for timer in self._later.values():
            timer.cancel()
        for entry in self._entries.values():
            if entry.timer:
                entry.timer.cancel()
        await self._tasks.close()

    def _start_when_ready(
        self, key: tuple[int, JobName], entry: _Entry, not_before: float = 0
    ) -> None:
        if entry.timer:
            entry.timer.cancel()
        ready_at = max(not_before, entry.blocked_until, 0 if entry.urgent else entry.cooldown_ends)
        if (wait := ready_at - time.monotonic()) > 0:
            entry.timer = asyncio.get_running_loop().call_later(wait, self._start, key, entry)
        else:
            self._start(key, entry)

    def _start(self, key: tuple[int, JobName], entry: _Entry) -> None:
        entry.timer = None
        category = key[1][0]
        if entry.job and entry.cooldown and not entry.urgent and self._is_full(category):
            self._queued[category][key] = entry
            return
        if entry.job:
            self._queued[category].pop(key, None)
            self._running[category] += 1
            entry.task = self._tasks.spawn(self._run(key, entry))
            return
        del self._entries[key]
        self.active[category] -= 1
        self._busy[entry.match.id] -= 1
        if not self._busy[entry.match.id]:
            del self._busy[entry.match.id]
            self._on_idle(entry.match)

    def _is_full(self, category: str) -> bool:
        """It is never full with no job running, since the end of one starts the next."""
        return self._running[category] >= (1 if self._is_overloaded() else MAX_RUNNING)

    async def _run(self, key: tuple[int, JobName], entry: _Entry) -> None:
        # The answer to the click behind this job is then on the wire before any drawing starts.
        await asyncio.sleep(0)
        job, entry.job, entry.urgent = entry.job, None, False
        for_server.set(entry.match.server)
        error = None
        try:
            if job:
                await job()
        except Exception as caught:
            error = caught
        if seconds := self._note_outcome(entry, key[1], error):
            entry.job, entry.urgent = entry.job or job, True
        entry.task, entry.cooldown_ends = None, time.monotonic() + entry.cooldown
        self._start_queued(key[1][0])
        self._start_when_ready(key, entry, time.monotonic() + seconds if seconds else 0)

    def _note_outcome(self, entry: _Entry, name: JobName, error: Exception | None) -> float:
        """Return the seconds after which to try the job again, or 0 for never."""
        match, seconds = entry.match, 0.0
        before = match.discord_errors.get(name)
        if error and is_retryable(error):
            log.warning("Will retry %s of %s: %s", name, match, describe(error))
            seconds = BACKOFF_SECONDS[min(entry.failures, len(BACKOFF_SECONDS) - 1)]
            entry.failures += 1
            self._failing.setdefault(match.id, set()).add(name)
            return seconds
        if isinstance(error, discord.HTTPException):
            log.warning("Discord refused %s of %s: %s", name, match, describe(error))
            seconds = self._note_discord_error(entry, name, error)
        elif error:
            log.error("Could not draw %s of %s", name, match, exc_info=error)
        if not seconds:
            entry.refused_since = None
            match.discord_errors.pop(name, None)
        if entry.failures:
            entry.failures = 0
            self._failing[match.id].remove(name)
            if not self._failing[match.id]:
                del self._failing[match.id]
            self._on_recovered(match)
        if before != match.discord_errors.get(name):
            self._on_errors_changed(match)
        return seconds

    def _note_discord_error(
        self, entry: _Entry, name: JobName, error: discord.HTTPException
    ) -> float:
        now = time.monotonic()
        entry.blocked_until = now + REFUSED_COOLDOWN_PACES * self._pace
        if entry.refused_since is None:
            entry.refused_since = now
        slow = now > entry.refused_since + SLOW_RETRY_SECONDS
        # After an hour, only what someone in the server can put right is still worth trying.
        if error.code not in THREAD_CLOSED and not (
            is_fixable(error) if slow else is_refused(error)
        ):
            return 0
        entry.match.discord_errors[name] = DiscordError(error.code, error.text)
        return SLOW_RETRY_SECONDS if slow else REFUSED_RETRY_SECONDS

    def _start_queued(self, category: str) -> None:
        """Count a job as ended, and start as many of the queued ones as may run."""
        self._running[category] -= 1
        while self._queued[category] and not self._is_full(category):
            self._start(*next(iter(self._queued[category].items())))
