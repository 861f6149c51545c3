"""Real processes go from one to two, as the manual says, in the middle of their games."""

import signal

from tests.fake_discord.process import KWIKSLAG, BotProcess, until
from tests.fake_discord.scenes import Table
from tests.faults.audit import Record, check_conduct
from tests.stored import query


async def reshard(bot, *olds):
    command = (KWIKSLAG[0], "reshard", *map(str, olds))
    process = BotProcess(bot.discord, bot.folder, command, **bot.settings)
    await process.launch()
    return await process.ended(), "\n".join(process.log)


async def test_from_one_process_to_two_and_back(discord, crowd, kwikslag, tmp_path):
    guilds = [discord.add_guild() for _ in range(2)]
    for folder in ("0", "1", "joined"):
        (tmp_path / folder).mkdir()
    halves = [kwikslag(tmp_path / shard, shard_count=2, shard_ids=shard) for shard in "01"]
    crowd.resting = True
    async with kwikslag() as whole, crowd:
        tables = [await Table(crowd, guild).deal(sets=1) for guild in guilds]
        await until(lambda: all(any(p.cards for p in table.players) for table in tables))
        status, said = await reshard(halves[0], whole.database)
        assert status == 1 and "A running Kwikslag is using" in said
        await whole.stop(signal.SIGKILL)
        assert [(await reshard(half, whole.database))[0] for half in halves] == [0, 0]

        unprepared = kwikslag(shard_count=2, shard_ids=0)
        await unprepared.launch()
        assert await unprepared.ended() == 1
        [line] = unprepared.log
        assert f"such as {guilds[1].id}, that do not belong to this process" in line

        async with halves[0], halves[1]:
            crowd.resting = False
            for table in tables:
                await table.end()

    for half, guild in zip(halves, guilds, strict=True):
        assert query(half.database, "SELECT id FROM servers") == [(guild.id,)]
        check_conduct(half)
    joined = kwikslag(tmp_path / "joined")
    assert (await reshard(joined, *(half.database for half in halves)))[0] == 0
    record = Record(joined.database)
    record.check(crowd.played)
    assert len(record.cards()) == 2 * 28
