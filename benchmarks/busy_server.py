"""A server with years of history, made by copying one match of each kind that was really played."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

from benchmarks.harness import running
from benchmarks.report_log import MATCH, store_tournament
from bot.demo.simulator.world import MODERATOR
from tests.fake_discord.process import until
from tests.fake_discord.scenes import OpenTournament, Table
from tests.stored import query

A_YEAR = {"casual": 20_000, "card_night": 365, "exercise": 50}
EXERCISE = {"people": 32, "games": 4, "table_size": 4, "rounds": 25}
MEMBERS = 2_000
SEASONS_A_YEAR = 12
# The regular plays in every tenth match, and has this many rated sets a year.
RATED_SETS_A_YEAR = 2_000


@asynccontextmanager
async def busy_server(years):
    """Yields the bot, a regular who may also train, and their channel."""
    # Pace 0 lifts the flood limit, which would refuse most of the commands that are timed.
    async with running(pace_seconds=0) as (bot, crowd, [guild]):
        night = OpenTournament(crowd, guild, people=3)
        await night.open(games=1)
        await night.end()
        table = await Table(crowd, guild).deal(sets=1)
        await table.end()
        await until(lambda: not query(bot.database, "SELECT 1 FROM games WHERE status != 'done'"))
        await bot.stop()
        await store_tournament(bot.database, guild.id, table.channel.id, **EXERCISE)
        regular = night.players[0]
        await asyncio.to_thread(_copy_history, bot.database, years, guild.id, regular.user.id)
        guild.grant(regular.user, MODERATOR)
        await bot.start()
        yield bot, regular, night.channel


def _copy_history(path, years, server, regular):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE games SET played_at = 0 WHERE id = ?", (MATCH,))
        played = database.execute("SELECT kind, id FROM games").fetchall()
        first = 1
        for kind, original in played:
            copies = range(first, first := first + A_YEAR[kind] * years)
            _copy_match(database, kind, original, copies)
            rows = [(regular, copy, copy) for copy in copies[::10]]
            database.executemany("INSERT INTO appearances VALUES (?, ?, ?)", rows)
        seasons = (f"season {season}" for season in range(1, SEASONS_A_YEAR * years + 1))
        database.executemany(
            "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (server, scope, user, f"Member {user}", user % 50, user % 400, user % 150)
                for scope in ("all", *seasons)
                for user in range(1, MEMBERS + 1)
            ],
        )
        sets = RATED_SETS_A_YEAR * max(years, 1)
        database.execute("UPDATE ratings SET sets = ? WHERE user_id = ?", (sets, regular))
        database.executemany(
            "INSERT OR REPLACE INTO past_ratings VALUES (?, ?, ?, ?, ?)",
            [(server, regular, n, 1000 + n * 300 // sets % 70, 1e9) for n in range(1, sets + 1)],
        )


def _copy_match(database, kind, original, copies):
    rows = [(copy, original) for copy in copies]
    database.executemany(
        "INSERT INTO games SELECT ?1, server_id, channel_id, kind, 'done', format, snapshot, "
        "saved_at, season, name, ?1, behind FROM games WHERE id = ?2",
        rows,
    )
    # Of the casual games, a command reads only a person's last few.
    tables = "SELECT ?, number, snapshot, saved_at FROM tables WHERE game_id = ?"
    database.executemany(f"INSERT INTO tables {tables}", rows[-100:] if kind == "casual" else rows)
    # Only the summary reads earlier logs, and it is measured on the last year's.
    if kind == "exercise":
        database.executemany(
            "INSERT INTO totals SELECT server_id, 'tournament ' || ?, 1, 'Member 1', 1, 5, 2 "
            "FROM games WHERE id = ?",
            rows,
        )
        facts = "SELECT ?, kind, data FROM facts WHERE game_id = ? ORDER BY id"
        database.executemany(
            f"INSERT INTO facts (game_id, kind, data) {facts}", rows[-A_YEAR[kind] :]
        )
