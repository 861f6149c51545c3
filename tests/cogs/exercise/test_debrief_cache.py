"""Many askers share one reading of a stored log."""

import asyncio
from collections import Counter
from dataclasses import replace
from datetime import datetime

import pytest

from bot.matches.records import Match
from bot.storage.database import Database
from bot.storage.store import Store
from cogs.exercise.debriefs import Debriefs
from engine import actions
from engine.events import RoundEnded
from tests.engine.simulated import FIRST_USER, Hall, guests
from tests.reports import ENGLISH, report_files


class CountingStore(Store):
    """Its pages are short, and it counts how often each match's rounds are read."""

    def __init__(self, database):
        super().__init__(database)
        self.readings = Counter()

    def read_log(self, match_id, kind):
        self.readings[match_id] += kind is RoundEnded
        return super().read_log(match_id, kind, page_size=5)

    async def put(self, match_id, hall, before=None):
        match = Match(match_id, match_id, 1, hall.state)
        await self.save(match, before, hall.log, [], now=0, time_of_day=0, reopen=False)
        return match


@pytest.fixture
async def store(tmp_path):
    database = await Database.open(tmp_path / "test.db")
    yield CountingStore(database)
    await database.close()


def found(debriefs, match):
    return debriefs.draw(match, lambda debrief: debrief)


async def test_a_room_shares_one_reading_whatever_the_trainer_does_next(store):
    hall = Hall(guests(8), games=2).play_out(8)
    match, debriefs = await store.put(1, hall), Debriefs(store)

    assert await asyncio.gather(*(found(debriefs, match) for _ in range(8))) == [hall.debrief()] * 8
    hall.do(actions.forget, user=FIRST_USER)
    match.state = replace(hall.state, named=True)
    assert await found(debriefs, match) == hall.debrief(named=True)
    assert store.readings[1] == 1


async def test_a_short_log_does_not_wait_for_another_servers_long_one(store):
    long = await store.put(1, Hall(guests(12)).play_out(14))
    short = await store.put(2, Hall(guests(6), games=1).play_out(1))
    debriefs = Debriefs(store)
    first = asyncio.create_task(found(debriefs, long))
    await asyncio.sleep(0)

    assert (await found(debriefs, short)).rounds == 2
    assert not first.done()
    assert (await first).rounds == 3 * 4 * 14


async def test_a_report_does_not_wait_for_another_servers(store, monkeypatch):
    hall = Hall(guests(6), games=1).play_out(1)
    slow, other = await store.put(1, hall), await store.put(2, hall)
    debriefs = Debriefs(store)
    for match in slow, other:
        await found(debriefs, match)
    reading, may_finish = asyncio.Event(), asyncio.Event()

    async def read_log(match_id, kind):
        if match_id == slow.id:
            reading.set()
            await may_finish.wait()
        yield []

    monkeypatch.setattr(store, "read_log", read_log)
    options = {"named": False, "created": datetime(2026, 1, 5)}
    held_up = asyncio.create_task(debriefs.report(ENGLISH, slow, **options))
    await reading.wait()

    files, _ = await asyncio.wait_for(debriefs.report(ENGLISH, other, **options), 30)

    assert files and not held_up.done()
    may_finish.set()
    await held_up


async def test_a_rehearsal_in_progress_is_read_again_once_it_has_played_on(store):
    hall = Hall(computers=8)
    hall.move_on()
    hall.move_on()
    match, debriefs = await store.put(1, hall), Debriefs(store)
    early = await found(debriefs, match)
    hall.log = []
    hall.move_on()
    match = await store.put(1, hall, before=match.state)

    assert (await found(debriefs, match)).rounds == early.rounds + len(hall.of(RoundEnded))
    assert hall.of(RoundEnded)


async def test_a_reading_leaves_out_what_is_logged_after_it_began(store):
    hall = Hall(guests(6), games=1).play_out(7)
    match = await store.put(1, hall)
    pages = store.read_log(1, RoundEnded)
    first = await anext(pages)
    await store.put(1, hall, before=match.state)
    rest = [data async for page in pages for data in page]

    assert (len(first), len(first + rest)) == (5, len(hall.of(RoundEnded)))


async def test_reports_asked_together_each_have_the_names_that_were_asked_for(store):
    hall = Hall(guests(8), games=2).play_out(3)
    match, debriefs = await store.put(1, hall), Debriefs(store)
    created = datetime(2026, 1, 5)

    (named, _), (unnamed, _) = await asyncio.gather(
        debriefs.report(ENGLISH, match, named=True, created=created),
        debriefs.report(ENGLISH, match, named=False, created=created),
    )

    assert named == report_files(hall, named=True)
    assert unnamed == report_files(hall, named=False)


async def test_the_same_report_asked_for_together_is_made_once(store):
    hall = Hall(guests(8), games=2).play_out(3)
    match, debriefs = await store.put(1, hall), Debriefs(store)
    options = {"named": False, "created": datetime(2026, 1, 5)}

    reports = await asyncio.gather(*(debriefs.report(ENGLISH, match, **options) for _ in range(5)))

    assert reports == [(report_files(hall, named=False), False)] * 5
    # Once for the figures, and once for the file of rounds.
    assert store.readings[1] == 2


async def test_the_counts_of_an_exercise_outlive_a_restart(store):
    hall = Hall(guests(8), games=2).play_out(8)
    match, found = await store.put(1, hall), hall.debrief()

    for _ in range(2):
        assert await Debriefs(store).counts(match) == (found.rounds, found.group.total)
    assert store.readings[1] == 1
