"""People's pace, under Discord's rate limits and with 100 ms of latency."""

import asyncio
import re
import time
from statistics import median

from benchmarks.harness import (
    CARD_SECONDS,
    LATENCY,
    TABLES_A_SERVER,
    Result,
    Watch,
    deal_tables,
    ms,
    p99,
    running,
)
from tests.fake_discord.process import BASELINE, BotProcess, until
from tests.fake_discord.scenes import PATIENCE, Table, Tournament, posts

# discord.py waits this long for further servers before any bot is ready.
GUILD_WAIT = 2
# The bell's calls are spread over a game's cards, so the default of 5 costs less a card than this.
GAME_MINUTES = 3
# Calls in this time after everyone has their new hand still count as the bell's.
BELL_AFTERMATH_SECONDS = 10


async def _one_table():
    async with running(limits=True, latency=LATENCY) as (bot, crowd, [guild]):
        crowd.pace = CARD_SECONDS
        table = Table(crowd, guild)
        await table.open(sets=2)
        watch = Watch(bot, crowd)
        await table.host.insist(table.board, "Deal")
        await table.end(2 * PATIENCE)
        await watch.after(2)
    calls = watch.counts["global calls"]
    found = f"{calls / watch.cards:.2f}: {calls} calls, {watch.cards} cards"
    return Result("global calls a card, one table", "≤ 1.2", found, calls <= 1.2 * watch.cards)


async def _seconds(began, holds):
    await until(holds, PATIENCE)
    return time.monotonic() - began


async def start():
    """From the trainer's press to what the players see."""
    async with running(limits=True, latency=LATENCY) as (_, crowd, [guild]):
        crowd.pace = CARD_SECONDS
        scene = Tournament(crowd, guild, people=40)
        await scene.open(games=2)

        def in_threads():
            threads = [c for c in guild.channels.values() if c.parent and c.messages]
            return sum(len(thread.present) for thread in threads) == len(scene.players)

        practice = await _seconds((await scene.next()).made_at, in_threads)
        await until(lambda: scene.seated("Practice"), PATIENCE)

        def hall_ready():
            return posts(scene.hall, "Game 1 of") and not any(
                c.parent for c in guild.channels.values()
            )

        hall = await _seconds((await scene.next()).made_at, hall_ready)
    yield Result(
        "40 players: from the press to all in their thread",
        "≤ 5 s",
        f"{practice:.1f} s",
        practice <= 5,
    )
    yield Result(
        "40 players: from the press to the hall ready", "≤ 2 s", f"{hall:.1f} s", hall <= 2
    )


async def tournament():
    """One whole game up to and including its bell. The lone table, being idle, runs beside it."""
    alone = asyncio.create_task(_one_table())
    async with running(limits=True, latency=LATENCY) as (bot, crowd, [guild]):
        crowd.pace = CARD_SECONDS
        scene = Tournament(crowd, guild, people=200)
        await scene.open(games=2, minutes=GAME_MINUTES)
        await scene.next()
        await until(lambda: scene.seated("Practice"), PATIENCE)
        await scene.next()
        await until(lambda: scene.seated("Game 1 of"), PATIENCE, every=0.1)
        watch = Watch(bot, crowd)
        [board] = await until(lambda: posts(scene.hall, "The bell rings"), PATIENCE)
        # The board gives the time to the nearest second. The earliest that it can mean is taken.
        bell = int(re.search(r"<t:(\d+)", board.text)[1]) - 0.5 - time.time() + time.monotonic()
        await asyncio.sleep(bell - time.monotonic())
        at_bell = crowd.discord.counts["global calls"]
        seated = await _seconds(bell, lambda: scene.seated("Game 2 of"))
        await watch.after(BELL_AFTERMATH_SECONDS)
        counts = crowd.discord.counts
    yield await alone
    calls, handover = watch.counts["global calls"], p99(watch.handovers)
    found = f"{calls / watch.cards:.4f}: {calls} calls, {watch.cards} cards"
    yield Result("global calls a card, 200 players", "≤ 0.05", found, calls <= 0.05 * watch.cards)
    for_bell = counts["global calls"] - at_bell
    yield Result("200 players: global calls for a bell", "≤ 3", str(for_bell), for_bell <= 3)
    missed, refused = counts["missed deadlines"], counts["global 429s"]
    yield Result("200 players: missed deadlines", "0", str(missed), not missed)
    yield Result("200 players: global 429s", "0", str(refused), not refused)
    yield Result("200 players: next player's panel, p99", "≤ 500 ms", ms(handover), handover <= 0.5)
    yield Result("200 players: bell to every new hand", "≤ 2 s", f"{seated:.1f} s", seated <= 2)


async def _grow(bot, crowd, guilds, tables, seconds):
    # Opened slowly enough for their lobbies to stay under the global limit.
    await deal_tables(crowd, guilds, tables, gap=0.08)
    await asyncio.sleep(2 * CARD_SECONDS)
    return await Watch(bot, crowd).after(seconds)


async def tables():
    servers = 500 // TABLES_A_SERVER
    async with running(servers=servers, limits=True, latency=LATENCY) as (bot, crowd, guilds):
        crowd.pace = CARD_SECONDS
        few = await _grow(bot, crowd, guilds, 50, 20)
        many = await _grow(bot, crowd, guilds, 450, 30)
        missed = crowd.discord.counts["missed deadlines"]
        crowd.resting = True
        await bot.stop()
        crowd.discord.latency = 0
        bare = BotProcess(crowd.discord, bot.folder, BASELINE)
        starts = [[await _start(each) for each in (bare, bot)] for _ in range(3)]
    slow, quick = p99(many.answers), p99(few.answers)
    yield Result("500 tables: missed deadlines", "0", f"{missed}, at {_load(many)}", not missed)
    found = (
        f"{slow / quick:.1f}×: {ms(slow)} against {ms(quick)} "
        f"(less the latency, {ms(slow - LATENCY)} against {ms(quick - LATENCY)})"
    )
    yield Result("500 tables: answer, p99", "≤ 3× 50 tables", found, slow <= 3 * quick)
    yield Result("500 tables: memory", "≤ 130 MiB", f"{many.mib:.0f} MiB", many.mib <= 130)
    base, ours = (median(side) for side in zip(*starts, strict=True))
    found = (
        f"{ours / base:.1f}×: {ours:.2f} s against {base:.2f} s "
        f"(less discord.py's wait, {ours - GUILD_WAIT:.2f} s against {base - GUILD_WAIT:.2f} s)"
    )
    yield Result("start to ready, 500 games", "≤ 3× baseline", found, ours <= 3 * base)


async def _start(bot):
    async with asyncio.timeout(PATIENCE):
        seconds = await bot.start()
        await bot.stop()
    # The next start must not find the global limit spent.
    await asyncio.sleep(1)
    return seconds


async def capacity():
    """Adds tables until answers suffer. It runs only when named."""
    async with running(servers=50, limits=True, latency=LATENCY) as (bot, crowd, guilds):
        crowd.pace = CARD_SECONDS
        for count in range(100, 2501, 100):
            watch = await _grow(bot, crowd, guilds, 100, 15)
            missed, handover = watch.counts["missed deadlines"], p99(watch.handovers)
            calls = watch.counts["global calls"] / watch.seconds
            found = (
                f"{_load(watch)}, {watch.mib:.0f} MiB, {calls:.0f} global calls/s, "
                f"{missed} missed; "
                f"p99 answer {ms(p99(watch.answers))}, next panel {ms(handover)}"
            )
            met = not missed and handover <= 0.5
            yield Result(f"{count} tables", "none missed, panel ≤ 500 ms", found, met)
            if not met:
                break


def _load(watch):
    return f"{watch.cards / watch.seconds:.0f} cards/s, {watch.cpu / watch.seconds:.0%} of a core"
