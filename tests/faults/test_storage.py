"""The database is full, locked, damaged, too new, or someone else's."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from bot.storage.schema import APPLICATION_ID, migrate
from tests.fake_discord.process import until
from tests.fake_discord.scenes import Table
from tests.faults.audit import Record, check_conduct
from tests.stored import query


@contextmanager
def disk_full(bot):
    """The kernel fails every write to a file. Filling a real disk would take privileges."""
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def to_play(table):
    return await until(lambda: next((player for player in table.players if player.cards), None))


async def press_a_card(table):
    player = await to_play(table)
    click = await player.play_card(*next(iter(player.cards.items())))
    await until(lambda: click.original is not click.message or click.follow_ups, 10)
    return [click.original, *click.follow_ups][-1]


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
async def test_a_card_that_cannot_be_saved_is_refused_and_play_goes_on_afterwards(
    discord, guild, crowd, kwikslag
):
    crowd.resting = True
    async with kwikslag() as bot, crowd:
        tables = [await Table(crowd, guild).deal(sets=1) for _ in range(4)]
        for trouble in (disk_full, locked):
            hands = [(await to_play(table)).cards for table in tables]
            with trouble(bot):
                for answer in await asyncio.gather(*map(press_a_card, tables)):
                    assert answer.viewer and "could not be saved" in answer.text

            assert Record(bot.database).cards() == []
            for table, hand in zip(tables, hands, strict=True):
                player = await to_play(table)
                await player.insist(player.panel, "Refresh")
                assert player.cards == hand

        crowd.resting = False
        for table in tables:
            await table.end()

    record = Record(bot.database)
    record.check(crowd.played)
    assert len(record.cards()) == sum(card.accepted for card in crowd.played) == 4 * 28
    assert discord.counts["missed deadlines"] == 0
    check_conduct(bot)


async def test_a_corrupt_game_is_set_aside_and_the_others_go_on(guild, crowd, kwikslag):
    crowd.resting = True
    async with kwikslag() as bot, crowd:
        damaged = await Table(crowd, guild, playing=False).deal(sets=1)
        sound = await Table(crowd, guild).deal(sets=1)
        await to_play(damaged)
        await bot.stop()
        [(game,)] = query(bot.database, "SELECT min(id) FROM games")
        cut = "UPDATE tables SET snapshot = substr(snapshot, 1, 900) WHERE game_id = ?"
        query(bot.database, cut, game)
        await bot.start()

        answer = await press_a_card(damaged)
        assert answer.viewer and "This game is damaged" in answer.text
        crowd.resting = False
        await sound.end()
        asked = await damaged.host.command(damaged.channel, "table start")
        assert "You have a seat" in asked.original.text

    assert any(f"Set aside game {game} in server {guild.id}" in line for line in bot.log)
    check_conduct(bot)


def from_a_newer_release(path):
    migrate(path)
    query(path, "PRAGMA user_version = 999")


def in_a_migrations_way(path):
    query(path, f"PRAGMA application_id = {APPLICATION_ID}")
    query(path, "CREATE TABLE totals (kept)")


@pytest.mark.parametrize(
    ("prepare", "words"),
    [(from_a_newer_release, "newer Kwikslag"), (in_a_migrations_way, "could not be migrated")],
)
async def test_an_unusable_database_is_refused_and_left_as_it_was(kwikslag, prepare, words):
    bot = kwikslag()
    prepare(bot.database)
    before = bot.database.read_bytes()

    await bot.launch()

    assert await bot.ended() == 1
    [line] = bot.log
    assert words in line
    assert bot.database.read_bytes() == before


async def test_a_second_process_is_refused_and_the_first_plays_on(discord, guild, crowd, kwikslag):
    crowd.resting = True
    async with kwikslag() as first, crowd:
        table = await Table(crowd, guild).deal(sets=1)
        second = kwikslag()
        await second.launch()

        assert await second.ended() == 1
        [line] = second.log
        assert "Another Kwikslag is using" in line
        crowd.resting = False
        await table.end()

    assert discord.gateway.counts["identify"] == 1
    Record(first.database).check(crowd.played)
