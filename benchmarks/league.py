"""Whether a season finds a skilled champion, and what a large export costs."""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from random import Random
from statistics import fmean

from benchmarks.daily import chosen_day, play_day
from benchmarks.harness import Result, Watch, deal_tables, ms, running
from benchmarks.ratings import PLAYERS
from benchmarks.ratings_club import careless, play
from bot.demo.simulator.world import MODERATOR
from bot.documents.csv_files import MAX_UPLOAD_BYTES
from engine.league import DAY_WORTH, NIGHT_WORTH, Prize
from engine.sheets import CLASSIC
from tests.fake_discord.process import until

SEASONS, DAYS, NIGHTS, GAMES = 1000, 30, 4, 6
# Seasons draw their days and nights from this many of each, which are really played.
DAYS_PLAYED, NIGHTS_PLAYED = 120, 40
ATTENDANCE = 0.8
MEMBERS, AT_A_NIGHT, AT_A_DAY, YEARS = 2000, 30, 100, 10


def _night(people, chance):
    """Returns each player's tenths above par. After each game they are seated by standing."""
    there = chance.sample(range(PLAYERS), round(ATTENDANCE * PLAYERS / 3) * 3)
    scores = dict.fromkeys(there, 0)
    for _ in range(GAMES):
        there.sort(key=scores.get)
        for start in range(0, len(there), 3):
            table = there[start : start + 3]
            ended = play([people[p] for p in table], CLASSIC[0].rules, chance.getrandbits(63))
            for player, outcome in zip(table, ended.outcomes, strict=True):
                scores[player] += round(10 * outcome.above_par)
    return scores


async def season():
    """Player 0 is the most careful. Everyone comes to each event with the same chance."""
    chance = Random(1)
    people = [careless(place / (PLAYERS - 1)) for place in range(PLAYERS)]
    days = [
        [play_day(day, strategy, chance)[0] for strategy in people]
        for day in map(chosen_day, range(DAYS_PLAYED))
    ]
    nights = [_night(people, chance) for _ in range(NIGHTS_PLAYED)]
    champions = []
    for _ in range(SEASONS):
        events = [(NIGHT_WORTH, scores) for scores in chance.sample(nights, NIGHTS)]
        for day in chance.sample(days, DAYS):
            there = (player for player in range(PLAYERS) if chance.random() < ATTENDANCE)
            events.append((DAY_WORTH, {player: day[player] for player in there}))
        points = Counter()
        for worth, scores in events:
            points.update({p: award.points for p, award in Prize(worth).awards(scores).items()})
        champions.append(points.most_common(1)[0][0])
    top = {size: fmean(champion < size for champion in champions) for size in (5, 10)}
    found = f"{top[5]:.0%} of {SEASONS} seasons; among the ten most skilled in {top[10]:.0%}"
    yield Result("champion among the five most skilled", "> 50%", found, top[5] > 0.5)


def _fill(database, server):
    """A busy year has a card night and a daily deal every day."""
    chance = Random(1)
    names = [f"Player {chance.getrandbits(40):x}" for _ in range(MEMBERS)]
    with closing(sqlite3.connect(database)) as connection, connection:
        run = connection.executemany
        run("INSERT OR IGNORE INTO servers (id) VALUES (?)", [(server,)])
        people = [(server, user, name) for user, name in enumerate(names, 1)]
        run("INSERT INTO totals VALUES (?, 'all', ?, ?, 1, 2, 3)", people)
        for number in range(2 * 365 * YEARS):
            kind, size = (("card_night", AT_A_NIGHT), ("day", AT_A_DAY))[number % 2]
            key, day = number + 1, str(date(2017, 1, 1) + timedelta(days=number // 2))
            run(
                "INSERT INTO games (id, server_id, channel_id, kind, status, format, saved_at) "
                "VALUES (?, ?, 0, ?, 'done', 3, 0)",
                [(key, server, kind)],
            )
            run("INSERT INTO events VALUES (?, ?, 1, ?, 1, 0)", [(key, server, day)])
            players = enumerate(chance.sample(range(1, MEMBERS + 1), size), 1)
            run(
                "INSERT INTO results (game_id, user_id, rank, score, points) "
                "VALUES (?, ?, ?, ?, ?)",
                [
                    (key, user, rank, chance.randint(0, 20), size + 1 - rank)
                    for rank, user in players
                ],
            )


async def export():
    """Ten tables play beside it."""
    async with running() as (bot, crowd, [guild]):
        await bot.stop()
        _fill(bot.database, guild.id)
        await bot.start()
        crowd.pace = 1
        await deal_tables(crowd, [guild], 10, gap=0.1)
        channel = crowd.discord.add_channel(guild)
        [manager] = crowd.gather(1, channel, playing=False)
        guild.grant(manager.user, MODERATOR)
        watch = Watch(bot, crowd)
        asked = await manager.command(channel, "server export")
        await until(lambda: asked.original.attachments or "`period`" in asked.original.text, 120)
        watch.stop()
    size = max((len(file.data) for file in asked.original.attachments), default=0)
    results = 365 * YEARS * (AT_A_NIGHT + AT_A_DAY)
    found = (
        f"{size / 2**20:.1f} MiB for {results:,} results, in {watch.seconds:.0f} s; "
        f"slowest answer beside it {ms(max(watch.answers))}, {watch.mib:.0f} MiB"
    )
    yield Result("export of ten busy years", "≤ 10 MiB", found, 0 < size <= MAX_UPLOAD_BYTES)
