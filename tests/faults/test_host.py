"""Whatever keeps the bot from working, `run` and `doctor` give the host the same line about it."""

import asyncio
import ssl
import subprocess

import pytest

from bot.demo.simulator.limits import ApiError
from bot.demo.simulator.routes import ENTRY_POINT
from bot.doctor import COMMANDS
from bot.storage import schema
from tests.fake_discord.faults import FakeDiscord
from tests.fake_discord.process import KWIKSLAG, BotProcess, until
from tests.fake_discord.scenes import Table
from tests.faults.audit import Record, check_conduct
from tests.stored import query


async def doctor(bot):
    """The exit status, and what it printed."""
    process = BotProcess(bot.discord, bot.folder, (KWIKSLAG[0], "doctor"), **bot.settings)
    await process.launch()
    return await process.ended(), process.log


def trouble(bot):
    return [line for line in bot.log if " INFO " not in line]


async def last_words(bot):
    assert await bot.ended() == 1
    [line] = trouble(bot)
    assert bot.discord.token not in line
    return line.removeprefix("Error: ")


async def told_by_run(bot):
    await bot.launch()
    return await last_words(bot)


async def told_by_both(bot):
    cause = await told_by_run(bot)
    status, lines = await doctor(bot)
    assert status == 1 and lines[2:] == [f"FIX   Discord: {cause}"]
    return cause


async def test_all_is_well(discord, guild, kwikslag):
    async with kwikslag() as bot:
        status, lines = await doctor(bot)

    assert status == 0 and [line[:2] for line in lines] == ["ok"] * 3
    assert "a running Kwikslag is using it" in lines[1]
    assert not trouble(bot) and not discord.invalid
    assert discord.gateway.counts["identify"] == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (ApiError(401, 0, "401: Unauthorized"), "put the new one in the environment"),
        (ApiError(429, 0, "You are being blocked"), "too many requests"),
        (ApiError(403, 0, "<html>\n</html>"), "firewall or proxy"),
        (ApiError(503, 0, "upstream connect error"), "Discord is failing"),
    ],
)
async def test_a_refused_login(discord, kwikslag, answer, cause):
    discord.refusing["read_user"] = answer
    assert cause in await told_by_both(kwikslag())


async def test_nothing_listens(tmp_path):
    async with FakeDiscord() as discord:
        pass
    cause = await told_by_both(BotProcess(discord, tmp_path))
    assert f"({discord.url.removeprefix('http://')}: Connection refused). Check the net" in cause


async def test_a_certificate_that_python_does_not_trust(tmp_path):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(request.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert", "key")
    async with FakeDiscord(tls=tls) as discord:
        cause = await told_by_both(BotProcess(discord, tmp_path))
    assert "does not trust the certificate of 127.0.0.1" in cause and "SSL_CERT_FILE" in cause


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"interactions_endpoint_url": "http://127.0.0.1/clicks"}, "Interactions Endpoint URL"),
        ({"integration_types_config": {"1": {}}}, "Tick Guild Install"),
    ],
)
async def test_an_application_that_nobody_could_play_with(discord, kwikslag, choice, cause):
    discord.application = choice
    assert cause in await told_by_both(kwikslag())
    assert not discord.calls["put_commands"]


async def test_an_application_with_activities_keeps_its_entry_point(discord, guild, kwikslag):
    discord.application = {"flags": 1 << 17}
    launch = {"id": "1", "application_id": str(discord.bot.id), "version": "1", "name": "launch"}
    launch |= {"type": ENTRY_POINT, "description": "Launch an activity", "handler": 2}
    discord.commands[None] = [dict(launch)]

    async with kwikslag() as bot:
        status, _ = await doctor(bot)

    assert status == 0 and not trouble(bot)
    assert launch in discord.commands[None]
    assert {command["name"] for command in discord.commands[None]} == {"launch", *COMMANDS}


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        (
            {"errors": {"0": {"name": {"_errors": [{"code": "BAD", "message": "No."}]}}}},
            "0.name: No.",
        ),
        ({"errors": {"_errors": [{"code": "BIG", "message": "Too large."}]}}, "Invalid Form Body"),
        ({}, "50035: Invalid Form Body"),
    ],
)
async def test_rejected_commands_are_explained_until_they_are_accepted(
    discord, guild, kwikslag, details, cause
):
    async with kwikslag() as bot:
        pass
    discord.refusing["put_commands"] = ApiError(400, 50035, "Invalid Form Body", **details)

    said = await told_by_run(kwikslag())
    status, lines = await doctor(bot)
    assert cause in said
    assert status == 1 and lines[-1] == f"FIX   Discord: At the last start: {said}"

    discord.refusing.clear()
    async with kwikslag():
        pass
    assert (await doctor(bot))[0] == 0


async def test_a_bot_that_keeps_restarting_does_not_use_up_the_days_logins(discord, kwikslag):
    discord.logins = {"remaining": 3, "reset_after": 3_600_000}
    bot = kwikslag()
    await bot.launch()
    try:
        await until(lambda: trouble(bot))
    finally:
        status = await bot.stop()
    await doctor(bot)

    assert status == 0 and "so the bot waits 3600 seconds" in trouble(bot)[0]
    assert not discord.gateway.counts["identify"]


async def test_a_failure_to_find_the_gateway_keeps_its_cause(discord, kwikslag):
    discord.refusing["read_gateway"] = ApiError(503, 0, "upstream connect error")
    assert "Discord is failing" in await told_by_both(kwikslag())


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (4004, "Discord refused DISCORD_TOKEN"),
        (4010, "does not accept this KWIKSLAG_SHARD_COUNT"),
        (4011, "KWIKSLAG_SHARD_COUNT is too low"),
        (4012, "version of its API"),
        (4013, "does not know the intents"),
        (4014, "does not allow the intents"),
    ],
)
async def test_a_close_code_that_allows_no_return(discord, kwikslag, code, cause):
    discord.gateway.close_code = code
    assert cause in await told_by_both(kwikslag())


async def test_a_token_reset_under_two_busy_shards(discord, crowd, kwikslag):
    discord.shards, crowd.pace = 2, 0.02
    guilds = [discord.add_guild() for _ in range(2)]
    async with kwikslag() as bot, crowd:
        for guild in guilds * 3:
            await Table(crowd, guild).deal(sets=1)
        await until(lambda: len(crowd.played) > 20)
        discord.token = "stand-in.token.after-the-reset"
        discord.gateway.drop()

        assert await bot.ended() == 1
        assert bot.log[-1].startswith("Error: Discord refused DISCORD_TOKEN")
        check_conduct(bot)

    Record(bot.database).check(crowd.played)


async def test_a_gateway_out_of_reach_is_tried_again_with_a_line_each_time(
    discord, guild, kwikslag
):
    discord.gateway.refusing = True
    bot = kwikslag()
    starting = asyncio.create_task(bot.start())
    try:
        await until(lambda: trouble(bot))
        status, lines = await doctor(bot)
        discord.gateway.refusing = False
        await starting
        before = len(trouble(bot))
        discord.gateway.refusing = True
        discord.gateway.drop()
        await until(lambda: len(trouble(bot)) > before)
    finally:
        await bot.stop()

    cause = lines[-1].removeprefix("FIX   Discord: ")
    assert status == 1 and "Discord is failing" in cause
    assert all(line.endswith(f"Trying the gateway again: {cause}") for line in trouble(bot))


async def test_what_does_not_stop_the_bot_is_a_warning(discord, kwikslag):
    discord.application = {
        "bot_require_code_grant": True,
        "privacy_policy_url": None,
        "description": "A card game.",
    }
    async with kwikslag(turn_secnds=9) as bot:
        await until(lambda: len(trouble(bot)) == 5)
    status, lines = await doctor(bot)

    notes = [line.removeprefix("note  ") for line in lines if line.startswith("note")]
    assert status == 0 and notes == [line.partition(" WARNING ")[2] for line in trouble(bot)]
    causes = (
        "Is it KWIKSLAG_TURN_SECONDS?",
        "Code Grant",
        "Privacy Policy URL on the General",
        "link in the Description on the General",
        "in no server yet",
    )
    assert all(cause in note for cause, note in zip(causes, notes, strict=True))


async def test_a_read_only_database_is_refused_before_ready(discord, kwikslag):
    bot = kwikslag()
    schema.migrate(bot.database)
    # Permissions would not stop root. SQLite also only reads a file with this byte in its header.
    with bot.database.open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")

    cause = await told_by_run(bot)
    assert not discord.gateway.counts["identify"]
    status, lines = await doctor(bot)

    assert "cannot be written (attempt to write a readonly database)" in cause
    assert status == 1 and f"FIX   Database: {cause}" in lines


async def test_damage_that_only_loading_the_games_finds_is_no_traceback(kwikslag):
    bot = kwikslag()
    schema.migrate(bot.database)
    query(bot.database, "INSERT INTO servers (id, zone) VALUES (7, CAST(x'ff' AS TEXT))")

    await bot.launch()

    assert await bot.ended() == 1
    cause, outcome = trouble(bot)
    assert "is damaged (some of its text is garbled)" in cause and "not be loaded" in outcome
