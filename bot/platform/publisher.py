"""Gets screens out to Discord: one job at a time for each, the latest winning, with retries."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.matches.clock import wall_time
from bot.matches.records import Match
from bot.platform.errors import describe, may_pass
from bot.tasks import Tasks

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]
# What kind of thing a lane draws, and which one.
Name = tuple[str, int]
BACKOFF_SECONDS = (1, 7, 15, 30)
# Discord bans addresses that pile up refused calls, so a refused job rests this many paces.
PACES_AFTER_REFUSAL = 30
# With this many jobs of one kind under way, those that can wait do. An overloaded bot then falls
# behind on onlookers' screens, instead of piling up calls until it can answer no click in time.
CROWDED = 64


@dataclass(slots=True)
class _Lane:
    match: Match
    job: Job | None = None
    rest: float = 0
    urgent: bool = False
    rested_at: float = 0
    barred_until: float = 0
    failures: int = 0
    task: asyncio.Task[None] | None = None
    timer: asyncio.TimerHandle | None = None


class Publisher:
    """A job draws from the state as it is when it runs, so running it again repairs anything."""

    def __init__(
        self, pace: float, on_idle: Callable[[Match], None], strained: Callable[[], bool]
    ) -> None:
        self._strained = strained
        self._pace = pace
        self._on_idle = on_idle
        self._lanes: dict[tuple[int, Name], _Lane] = {}
        self._busy: Counter[int] = Counter()
        self.active: Counter[str] = Counter()
        self._running: Counter[str] = Counter()
        self._queued: defaultdict[str, dict[tuple[int, Name], _Lane]] = defaultdict(dict)
        self._tasks = Tasks()
        self._closed = False

    def schedule(
        self, match: Match, name: Name, job: Job, *, rest: float = 0, urgent: bool = False
    ) -> None:
        """Run `job` soon. Its lane then rests, and only an `urgent` job cuts that short."""
        if self._closed:
            return
        key = (match.id, name)
        if (lane := self._lanes.get(key)) is None:
            lane = self._lanes[key] = _Lane(match)
            self._busy[match.id] += 1
            self.active[name[0]] += 1
        lane.match, lane.job, lane.rest, lane.urgent = match, job, rest, lane.urgent or urgent
        if lane.task is None:
            self._wake(key, lane)

    def busy(self, match: Match) -> bool:
        return match.id in self._busy

    async def finished(self, match: Match, name: Name, patience: float) -> None:
        """Wait for a lane's running job, but no longer than `patience` seconds."""
        if (lane := self._lanes.get((match.id, name))) and lane.task:
            await asyncio.wait([lane.task], timeout=patience)

    async def close(self) -> None:
        self._closed = True
        for lane in self._lanes.values():
            if lane.timer:
                lane.timer.cancel()
        await self._tasks.close()

    def _wake(self, key: tuple[int, Name], lane: _Lane, not_before: float = 0) -> None:
        if lane.timer:
            lane.timer.cancel()
        ready_at = max(not_before, lane.barred_until, 0 if lane.urgent else lane.rested_at)
        if (wait := ready_at - wall_time()) > 0:
            lane.timer = asyncio.get_running_loop().call_later(wait, self._start, key, lane)
        else:
            self._start(key, lane)

    def _start(self, key: tuple[int, Name], lane: _Lane) -> None:
        lane.timer = None
        kind = key[1][0]
        if lane.job and lane.rest and not lane.urgent and self._crowded(kind):
            self._queued[kind][key] = lane
            return
        if lane.job:
            self._queued[kind].pop(key, None)
            self._running[kind] += 1
            lane.task = self._tasks.spawn(self._run(key, lane))
            return
        del self._lanes[key]
        self.active[kind] -= 1
        self._busy[lane.match.id] -= 1
        if not self._busy[lane.match.id]:
            del self._busy[lane.match.id]
            self._on_idle(lane.match)

    def _crowded(self, kind: str) -> bool:
        """Never with no job running, since it is the end of one that starts the next."""
        return self._running[kind] >= (1 if self._strained() else CROWDED)

    async def _run(self, key: tuple[int, Name], lane: _Lane) -> None:
        # The answer to the click behind this job is then on the wire before any drawing starts.
        await asyncio.sleep(0)
        job, lane.job, lane.urgent = lane.job, None, False
        retry_at = 0.0
        try:
            if job:
                await job()
            lane.failures = 0
        except Exception as error:
            if may_pass(error):
                log.warning("Will retry %s of %s: %s", key[1], lane.match, describe(error))
                backoff = BACKOFF_SECONDS[min(lane.failures, len(BACKOFF_SECONDS) - 1)]
                retry_at = wall_time() + backoff
                lane.job, lane.urgent, lane.failures = lane.job or job, True, lane.failures + 1
            elif isinstance(error, discord.HTTPException):
                log.warning("Discord refused %s of %s: %s", key[1], lane.match, describe(error))
                lane.barred_until = wall_time() + PACES_AFTER_REFUSAL * self._pace
            else:
                log.exception("Could not draw %s of %s", key[1], lane.match)
        lane.task, lane.rested_at = None, wall_time() + lane.rest
        self._running[kind := key[1][0]] -= 1
        if self._queued[kind]:
            self._start(*next(iter(self._queued[kind].items())))
        self._wake(key, lane, retry_at)
