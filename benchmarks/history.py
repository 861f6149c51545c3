"""What a long past does to memory and to `/standings`."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random
from statistics import median

from benchmarks.harness import Result, Watch, ms, running
from tests.fake_discord.scenes import Table

GAMES = 10_000
# By then SQLite's cache and Python's pools have filled.
WARM = 2_000
FLAT_MIB = 2
MEMBERS = 2_000


async def games():
    """The shortest game there is, with pace 0 so that its five computers do not pause."""
    async with running(pace_seconds=0) as (bot, crowd, [guild]):
        table = await Table(crowd, guild, people=1).deal(sets=1, computers=5, level="easy")
        sizes = []
        for count in (WARM, GAMES):
            watch = Watch(bot, crowd)
            await table.play_on(lambda count=count: table.finished < count, seconds=10)
            sizes.append(watch.stop().mib)
            if count == WARM:
                await table.again()
    growth = sizes[1] - sizes[0]
    found = f"{growth:+.1f} MiB: {sizes[0]:.1f} at {WARM:,} games, {sizes[1]:.1f} at {GAMES:,}"
    yield Result("memory over 10,000 games", f"flat (≤ +{FLAT_MIB} MiB)", found, growth <= FLAT_MIB)


def _fill(path, rounds):
    """Copies the one game that was played, and shares its rounds out among the members."""
    with closing(sqlite3.connect(path)) as database, database:
        [(game, server)] = database.execute("SELECT id, server_id FROM games").fetchall()
        [(each,)] = database.execute("SELECT count(*) FROM facts WHERE kind = 'RoundEnded'")
        copies = [(copy, game) for copy in range(1, -(-rounds // each))]
        database.executemany(
            "INSERT INTO games SELECT ?, server_id, channel_id, kind, 'done', format, snapshot, "
            "saved_at, season, name, played_at, behind FROM games WHERE id = ?",
            copies,
        )
        database.executemany(
            "INSERT INTO facts (game_id, kind, data) SELECT ?, kind, data FROM facts "
            "WHERE game_id = ? AND kind = 'RoundEnded'",
            copies,
        )
        chance = Random(1)
        won = [chance.randrange(2 * rounds // MEMBERS) for _ in range(MEMBERS)]
        database.executemany(
            "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (server, scope, user, f"Member {user}", count // 8, count, count // 3)
                for scope in ("all", "season 1")
                for user, count in enumerate(won, 1)
            ],
        )


async def standings():
    async def prepare(bot, crowd, guilds, rounds):
        table = await Table(crowd, guilds[0], people=3).deal(sets=3)
        await table.end()
        await bot.stop()
        await asyncio.to_thread(_fill, bot.database, rounds)
        await bot.start()
        return table

    async def ask(table):
        asked = await table.host.command(table.channel, "standings", scope="all-time")
        assert "Member" in asked.original.text
        return asked.seconds

    # Pace 0 lifts the flood limit, which would refuse most of these.
    async with running(pace_seconds=0) as first, running(pace_seconds=0) as second:
        tables = await prepare(*first, 100_000), await prepare(*second, 1_000_000)
        times = [[await ask(table) for table in tables] for _ in range(300)]
    few, many = (median(side) for side in zip(*times, strict=True))
    found = f"{many / few:.2f}×: {ms(many)} against {ms(few)}"
    yield Result("/standings, 1,000,000 rounds", "≤ 1.5× 100,000", found, many <= 1.5 * few)
