"""What a long past does to memory, to the database and to the commands that read it."""

import asyncio
from math import prod
from statistics import median

import psutil

from benchmarks.busy_server import busy_server
from benchmarks.harness import Result, Watch, ms, running
from benchmarks.report import ask_report
from bot.demo.simulator.world import MODERATOR
from tests.fake_discord.process import until
from tests.fake_discord.scenes import Table
from tests.stored import query

GAMES = 10_000
# By then SQLite's cache and Python's pools have filled.
WARM = 2_000
FLAT_MIB = 2
STORED_GAMES = 200
COMMANDS = [
    ("standings", {}),
    *(("standings", {"scope": scope}) for scope in ("all-time", "rating", "tournament")),
    ("stats", {}),
    ("hand", {}),
    ("rules", {}),
    ("tournament panel", {}),
]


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


async def stored():
    """Games of one set are the dearest, since each keeps a snapshot of its own."""
    async with running(pace_seconds=0) as (bot, crowd, [guild]):
        table = await Table(crowd, guild).deal(sets=1)
        sizes = []
        for count in (10, 10 + STORED_GAMES):
            await table.play_on(lambda count=count: table.finished < count)
            await until(
                lambda: not query(bot.database, "SELECT 1 FROM games WHERE status = 'open'")
            )
            [size] = query(bot.database, "SELECT * FROM pragma_page_count, pragma_page_size")
            sizes.append(prod(size))
            await table.again()
    each = (sizes[1] - sizes[0]) / STORED_GAMES / 1000
    yield Result("stored for a casual set", "≤ 4 KB", f"{each:.1f} KB", each <= 4)


async def _until_counted(bot):
    """A copied exercise is counted in the background, as a played one was on its day."""
    process = psutil.Process(bot.pid)
    while await asyncio.to_thread(process.cpu_percent, 0.5) > 5:
        pass


async def _restart(bot):
    await _until_counted(bot)
    await bot.stop()
    await bot.start()


async def first():
    """What is asked first after a start finds nothing cached."""
    async with busy_server(0) as new, busy_server(1) as old:
        stats, reports = [], ([], [])
        for _ in range(3):
            for (bot, regular, channel), times in zip((new, old), reports, strict=True):
                await _restart(bot)
                stats.append((await regular.command(channel, "stats")).seconds)
                times.append((await ask_report(bot.discord, channel))[0])
    yield Result("first /stats after a start", "≤ 300 ms", ms(median(stats)), median(stats) <= 0.3)
    none, year = map(median, reports)
    found = f"{year / none:.2f}×: {year:.2f} s against {none:.2f} s"
    yield Result("first report, a year of exercises", "≤ 1.2× with none", found, year <= 1.2 * none)


async def _ask_everything(bot, regular, channel):
    """Returns the seconds to each answer, by what was asked."""
    discord, seconds = bot.discord, {}
    for words, options in COMMANDS:
        asked = await regular.command(channel, words, **options)
        seconds[" ".join([f"/{words}", *options.values()])] = asked.seconds
    for words in ("standings", "tournament report"):
        await (asked := discord.suggest(regular.user, channel, words, "tournament", ""))
        assert len(asked.answer_body["choices"]) == 25
        seconds[f"suggestions for /{words}"] = asked.seconds
    elsewhere = discord.add_channel(channel.guild)
    [newcomer] = regular.crowd.gather(1, elsewhere, playing=False)
    channel.guild.grant(newcomer.user, MODERATOR)
    for words in ("table start", "table leave", "tournament create", "tournament stop"):
        asked = await newcomer.command(elsewhere, words)
        seconds[f"/{words} by a newcomer"] = asked.seconds
        await newcomer.insist(asked.original, "Confirm")
    await until(lambda: not query(bot.database, "SELECT 1 FROM games WHERE status != 'done'"))
    return seconds


async def commands():
    async with busy_server(1) as one, busy_server(10) as ten:
        for bot, *_ in (one, ten):
            await _until_counted(bot)
        turns = [[await _ask_everything(*server) for server in (one, ten)] for _ in range(25)]
    for what in turns[0][0]:
        few, many = (median(each[what] for each in side) for side in zip(*turns, strict=True))
        found = f"{many / few:.2f}×: {ms(many)} against {ms(few)}"
        yield Result(f"ten years: {what}", "≤ 1.5× one year", found, many <= 1.5 * few)
