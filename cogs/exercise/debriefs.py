"""This module reads the stored log for debriefs and reports, in pages and off the event loop."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial
from typing import TypeVar, cast

from bot.documents.groups import Counts, Group
from bot.documents.report import Report
from bot.matches.records import Match
from bot.platform.message import Upload
from bot.storage import exercise_counts
from bot.storage.store import Store, from_json, to_json
from bot.wording.language import Language
from engine.errors import UserError
from engine.events import RoundEnded, SetEnded
from engine.exercise.debrief import Debrief, debrief
from engine.exercise.debrief.summary import Summariser, Summary
from engine.exercise.state import Exercise

T = TypeVar("T")
F = TypeVar("F", RoundEnded, SetEnded)

# A report's files, and whether the rounds were too many to be among them.
Files = tuple[tuple[Upload, ...], bool]

CACHE_SIZE = 16


@dataclass(slots=True)
class _CacheEntry:
    """An entry holds a match's summary, and how far play had come when it was made."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    summary: Summary | None = None
    progress: object = None


class Debriefs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: Callable[[int], _CacheEntry] = lru_cache(CACHE_SIZE)(
            lambda match_id: _CacheEntry()
        )
        # A server's reports are made one at a time, since each holds all its rounds in memory.
        self._reporting: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        # The reports that are being made. Whoever asks for the same one meanwhile shares it.
        self._reports: dict[object, asyncio.Task[Files]] = {}
        # Every busy thread slows the loop, so logs take turns with one, page by page.
        self._reading = asyncio.Lock()

    async def draw(self, match: Match[Exercise], draw: Callable[[Debrief], T]) -> T:
        """Call `draw` with the debrief. Callers take turns, and share one reading of the log."""
        cached = self._cache(match.id)
        async with cached.lock:
            exercise = match.state
            versions = [table.version for table in exercise.tables]
            progress = exercise.finished or (exercise.rehearsal, versions)
            if cached.summary is None or cached.progress != progress:
                cached.summary, cached.progress = await self._summarise(match), progress
            found = partial(debrief, match.state, cached.summary)
            return await asyncio.to_thread(lambda: draw(found()))

    async def counts(self, match: Match[Exercise]) -> Counts:
        """Return the counts of a finished exercise, whose log is read for them only once."""
        database = self._store.database
        if data := await exercise_counts.read(database, match.id):
            return cast(Counts, from_json(Counts, data))
        counts = await self.draw(match, lambda found: Counts(found.rounds, found.group.total))
        with suppress(UserError):
            await exercise_counts.save(database, match.id, to_json(counts))
        return counts

    async def report(
        self,
        _: Language,
        match: Match[Exercise],
        *,
        named: bool,
        created: datetime,
        earlier: tuple[Group, ...] = (),
    ) -> Files:
        key = match.id, id(match.state), _, named, created, earlier
        make = partial(Report, _, named=named, created=created, earlier=earlier)
        if key not in self._reports:
            self._reports[key] = asyncio.create_task(self._report(match, make))
        try:
            return await self._reports[key]
        finally:
            self._reports.pop(key, None)

    async def _report(self, match: Match[Exercise], make: Callable[[Debrief], Report]) -> Files:
        report = await self.draw(match, make)
        async with self._reporting[match.server]:
            if not report.has_too_many_rounds:
                await self._read(match, RoundEnded, report.rounds.add)
            return await asyncio.to_thread(report.files), report.has_too_many_rounds

    async def _summarise(self, match: Match[Exercise]) -> Summary:
        summariser = Summariser(match.state)
        await self._read(match, RoundEnded, summariser.add_rounds)
        await self._read(match, SetEnded, summariser.add_sets)
        return await asyncio.to_thread(summariser.summary)

    async def _read(
        self, match: Match[Exercise], kind: type[F], add: Callable[[Iterable[F]], None]
    ) -> None:
        async for page in self._store.read_log(match.id, kind):
            async with self._reading:
                await asyncio.to_thread(add, (from_json(kind, data) for data in page))
