"""Discord fails, goes away, refuses, or is split into shards."""

import asyncio
import sys

from discord import Permissions

from bot.platform.connection import QUIET_SECONDS
from tests.fake_discord.faults import DROP
from tests.fake_discord.process import until
from tests.fake_discord.scenes import PATIENCE, Table, Tournament, posts
from tests.faults.audit import Record, check_conduct
from tests.faults.sizes import FAILING_TABLES, FULL, OUTAGE_SECONDS
from tests.stored import query

TURN_SECONDS = 5


async def caught_up(table):
    """Nobody in these tests presses Refresh."""
    await until(lambda: all("The game is over" in p.panel.text for p in table.players), PATIENCE)
    await until(lambda: "is closed" in table.board.text, PATIENCE)
    assert len(posts(table.channel, "Result")) == len(posts(table.channel, "is closed")) == 1


async def test_screens_catch_up_when_one_call_in_ten_fails(discord, guild, crowd, kwikslag):
    async with kwikslag(turn_seconds=TURN_SECONDS) as bot, crowd:
        tables = [await Table(crowd, guild).deal(sets=1 + 2 * FULL) for _ in range(FAILING_TABLES)]
        discord.failing = 0.1
        if FULL:
            await Tournament(crowd, discord.add_guild(), people=24).run(cards=100)
        for table in tables:
            await table.end()
            await caught_up(table)

    assert discord.counts["injected failures"] > 5
    record = Record(bot.database)
    record.check(crowd.played)
    assert not record.unasked(crowd.played)
    check_conduct(bot)
    print(f"\n{discord.counts}; {len(record.cards())} cards")


async def test_an_answer_is_given_again_after_two_server_errors_or_a_lost_connection(
    discord, guild, crowd, kwikslag
):
    async with kwikslag() as bot, crowd:
        table = Table(crowd, guild, people=3, playing=False)
        await table.open(sets=1)
        await until(lambda: all(player.user.name in table.board.text for player in table.players))
        for player, failures in zip(table.players, ([500, 502], [DROP]), strict=False):
            discord.answers_failing = failures
            asked = discord.slash(player.user, table.channel, "hand")
            assert await asked and not discord.answers_failing
        await table.host.insist(table.board, "Deal")
        # Each panel is live, so the bot has learned which message its answer made.
        await until(lambda: all("Round 1" in player.panel.text for player in table.players))

    assert not any("was lost" in line for line in bot.log)


async def test_nobody_loses_a_turn_to_a_connection_that_dies_without_closing(
    discord, guild, crowd, kwikslag
):
    crowd.pace = 0.03
    turn = QUIET_SECONDS + 1
    async with kwikslag(turn_seconds=turn) as bot, crowd:
        table = await Table(crowd, guild).deal(sets=1)
        await until(lambda: len(crowd.played) > 3)
        discord.gateway.fall_silent()
        await until(lambda: any("does not answer" in line for line in bot.log))
        await asyncio.sleep(2)
        discord.gateway.drop()
        await table.end(PATIENCE)

    record = Record(bot.database)
    assert len(record.cards()) == 28 and not record.unasked(crowd.played)


async def test_nobody_loses_a_turn_while_the_gateway_is_down(discord, guild, crowd, kwikslag):
    crowd.pace = 0.03
    async with kwikslag(turn_seconds=TURN_SECONDS) as bot, crowd:
        tables = [await Table(crowd, guild).deal(sets=1) for _ in range(3)]
        await until(lambda: len(crowd.played) > 6)
        discord.gateway.drop()
        await until(lambda: discord.gateway.counts["resume"] and len(crowd.played) > 20)

        # Turned away once, discord.py waits and identifies anew, which takes longer than a turn.
        await discord.gateway.outage(OUTAGE_SECONDS)
        for table in tables:
            await table.end(PATIENCE + 3 * OUTAGE_SECONDS)
            await caught_up(table)

    assert discord.gateway.counts["identify"] == 2
    record = Record(bot.database)
    record.check(crowd.played)
    assert len(record.cards()) == 3 * 28
    assert not record.unasked(crowd.played)
    assert not discord.invalid


async def test_a_403_or_a_404_is_not_retried_at_once_and_a_dead_token_is_dropped(
    discord, guild, crowd, kwikslag
):
    crowd.resting = True
    async with kwikslag(pace_seconds=0.2) as bot, crowd:
        barred, deleted, expired = [await Table(crowd, guild).deal(sets=1) for _ in range(3)]
        await until(
            lambda: all(any(p.cards for p in t.players) for t in (barred, deleted, expired))
        )
        unseen = str(Permissions(view_channel=True).value)
        barred.channel.overwrites = [{"id": discord.bot.id, "type": 1, "allow": 0, "deny": unseen}]
        # Without the gateway's event, so that the bot learns of it from a 404.
        del discord.channels[deleted.channel.id]
        for token, interaction in list(discord.interactions.items()):
            if interaction.channel is expired.channel:
                del discord.interactions[token]
        crowd.pace, crowd.resting = 0.03, False

        await expired.end()
        await until(lambda: "The game is over" in barred.host.panel.text)
        waiting = "SELECT channel_id FROM games WHERE status != 'done'"
        await until(lambda: query(bot.database, waiting) == [(barred.channel.id,)])
        refused = discord.refusals.copy()
        await asyncio.sleep(1.5)

    assert discord.refusals == refused
    assert {status for _, status in refused} == {401, 403, 404}
    assert refused["edit_by_token", 401] <= len(expired.players)
    assert refused.total() <= 15
    check_conduct(bot)


async def test_two_shards_in_one_process(discord, crowd, kwikslag):
    discord.shards = 2
    guilds = [discord.add_guild() for _ in range(2)]
    async with kwikslag() as bot, crowd:
        table = await Table(crowd, guilds[0]).deal(sets=1)
        await Tournament(crowd, guilds[1], people=6).run()
        await table.end()

    assert discord.gateway.sessions.keys() == {0, 1}
    Record(bot.database).check(crowd.played)
    check_conduct(bot)


async def test_two_processes_each_with_a_shard_and_a_database(discord, crowd, kwikslag, tmp_path):
    guilds = [discord.add_guild() for _ in range(2)]
    for shard in "01":
        (tmp_path / shard).mkdir()
    first, second = (kwikslag(tmp_path / shard, shard_count=2, shard_ids=shard) for shard in "01")
    async with first, second, crowd:
        for table in [await Table(crowd, guild).deal(sets=1) for guild in guilds]:
            await table.end()

    for bot, guild in zip((first, second), guilds, strict=True):
        assert query(bot.database, "SELECT server_id FROM games") == [(guild.id,)]
        assert len(Record(bot.database).cards()) == 28
        check_conduct(bot)


A_YEAR_AHEAD = """
from datetime import timedelta
import discord
from bot.cli import main
true = discord.utils.utcnow
discord.utils.utcnow = lambda: true() + timedelta(days=365)
main()
"""


async def test_the_time_comes_from_discords_answers_and_not_from_the_machine(
    discord, guild, crowd, kwikslag
):
    crowd.resting = True
    async with kwikslag() as bot, crowd:
        table = await Table(crowd, guild).deal(sets=1)
        await bot.stop()
        bot.command = (sys.executable, "-c", A_YEAR_AHEAD, "run")
        await bot.start()
        # Before any click, which would tell the time too.
        await until(lambda: query(bot.database, "SELECT 1 FROM games WHERE behind > 0"))
        crowd.resting = False
        await table.end(PATIENCE)

    assert len(Record(bot.database).cards()) == 28 and not discord.calls["create_emoji"]
    check_conduct(bot)
