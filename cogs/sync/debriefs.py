"""Debriefs and reports from the stored log: a page at a time, and off the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.documents.cohorts import Counts
from bot.documents.report import Report
from bot.matches.records import Match
from bot.platform.message import Upload
from bot.storage.store import Store, from_json
from bot.wording.language import Language
from engine.debrief import Debrief, debrief
from engine.debrief.summary import Summariser, Summary
from engine.events import RoundEnded, SetEnded

T = TypeVar("T")
F = TypeVar("F", RoundEnded, SetEnded)

KEPT = 16


@dataclass(slots=True)
class _Kept:
    """A match's summary, and how far play had come when it was made."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    summary: Summary | None = None
    progress: object = None


@dataclass(slots=True, weakref_slot=True)
class _Reports:
    """A server's reports in the making. The files hold names, so they go with the last asker."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    rounds: dict[object, tuple[Upload, ...]] = field(default_factory=dict)


class Debriefs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: Callable[[int], _Kept] = lru_cache(KEPT)(lambda match_id: _Kept())
        self._reports: WeakValueDictionary[int, _Reports] = WeakValueDictionary()
        # A few numbers each, so that a summary file need not read every log again.
        self._counts: dict[int, Counts] = {}
        # Every busy thread slows the loop, so logs take turns with one, page by page.
        self._reading = asyncio.Lock()

    async def draw(self, match: Match, draw: Callable[[Debrief], T]) -> T:
        """A whole room asks at once. They share one reading of the log, and are served in turn."""
        kept = self._kept(match.id)
        async with kept.lock:
            tournament = match.tournament
            moments = [table.moment for table in tournament.tables]
            progress = tournament.finished or (tournament.rehearsal, moments)
            if kept.summary is None or kept.progress != progress:
                kept.summary, kept.progress = await self._summarise(match), progress
            found = partial(debrief, match.tournament, kept.summary)
            return await asyncio.to_thread(lambda: draw(found()))

    async def counts(self, match: Match) -> Counts:
        """Of a finished tournament."""
        if match.id not in self._counts:
            self._counts[match.id] = await self.draw(
                match, lambda d: Counts(d.rounds, d.group.total)
            )
        return self._counts[match.id]

    @asynccontextmanager
    async def report(
        self, _: Language, match: Match, *, named: bool, created: datetime
    ) -> AsyncIterator[list[tuple[Upload, ...]]]:
        """The files of each message. Those who wait for the same rounds share them.

        Send them inside the block: an upload copies its file, so a server's go one at a time.
        """
        reports = self._reports.setdefault(match.server, _Reports())
        async with reports.lock:
            report = await self.draw(match, partial(Report, _, named=named, created=created))
            same = match.id, _.code, tuple(report.names.items())
            if same not in reports.rounds:
                file = report.rounds_file()
                await self._read(match, RoundEnded, file.add)
                reports.rounds[same] = await asyncio.to_thread(file.finish)
            yield await asyncio.to_thread(report.messages, reports.rounds[same])

    async def _summarise(self, match: Match) -> Summary:
        summariser = Summariser(match.tournament)
        await self._read(match, RoundEnded, summariser.add_rounds)
        await self._read(match, SetEnded, summariser.add_sets)
        return await asyncio.to_thread(summariser.summary)

    async def _read(self, match: Match, kind: type[F], add: Callable[[Iterable[F]], None]) -> None:
        async for page in self._store.log_of(match.id, kind):
            async with self._reading:
                await asyncio.to_thread(add, (from_json(kind, data) for data in page))
