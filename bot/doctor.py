"""The checks of `kwikslag doctor`. Each returns what it found, or raises what to fix."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
from discord.gateway import DiscordWebSocket

from bot import diagnosis, run
from bot.platform.startup import SPARE_LOGINS
from bot.settings import Settings, SetupError
from bot.storage import copies, files, schema, shards

COMMANDS = {
    *("table", "hand", "rules", "help", "stats", "standings"),
    *("daily", "forget-me", "moderate", "server", "tournament"),
}
TIMEOUT_SECONDS = 40


def check_database(settings: Settings) -> str:
    path = files.real_path(settings.database)
    schema.check_location(path)
    if not path.exists():
        return f"{path} does not exist; a new, empty one will be created at the first start"
    with schema.opened(path) as connection:
        version = schema.check_usable(connection, path)
        shards.check_same_shards(connection, path, shards.Shards.of(settings))
        query = "SELECT id FROM games WHERE status = 'set aside'"
        unreadable_games = [str(game) for (game,) in connection.execute(query)] if version else []
    found = f"{path} is sound"
    if pending := len(schema.migrations()) - version:
        found += f"; the next start backs it up and applies {pending} migration(s)"
    else:
        found += "; no migration is pending"
    if files.is_claimed(path):
        found += "; a running Kwikslag is using it"
    if exposed := copies.non_private_files(path):
        found += f"; other users can read {exposed[0].name} until the next start makes it private"
    if unreadable_games:
        found += (
            f"; unreadable games were set aside, their scores kept: {', '.join(unreadable_games)}"
        )
    return found


async def check_discord(settings: Settings, warn: Callable[[str], None]) -> str:
    token = settings.token()
    running, refused = _last_start(settings)
    run.use_simulator(settings)
    with diagnosis.as_setup_error():
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            discord.Client(intents=discord.Intents.none()) as client,
        ):
            await client.login(token)
            assert client.application
            diagnosis.check_application(client.application)
            listed = await discord.app_commands.CommandTree(client).fetch_commands()
            servers = [server async for server in client.fetch_guilds(limit=1)]
            advised, _, logins = await client.http.get_bot_gateway()
            shard = [min(settings.shard_ids or [0]), settings.shard_count or advised]
            # A running bot shows that its shards are accepted.
            may_log_in = not running and logins["remaining"] > SPARE_LOGINS
            await _try_gateway(token, shard if may_log_in else None)
    application = client.application
    for warning in diagnosis.warnings_about(application, in_a_server=bool(servers)):
        warn(warning)
    if refused:
        raise SetupError(f"At the last start: {refused}")
    if absent := COMMANDS - {command.name for command in listed}:
        raise SetupError(
            f"Logged in as {client.user}, but Discord lacks /{', /'.join(sorted(absent))}. "
            "Start `kwikslag run` once: it registers the commands, or says why it cannot."
        )
    return f"logged in as {client.user}; all commands are registered"


def _last_start(settings: Settings) -> tuple[bool, str | None]:
    """Return whether the bot is running, and why Discord refused its commands if it did."""
    # `check_database` reports a database that cannot be read.
    with suppress(SetupError):
        if schema.is_kwikslag_database(path := files.real_path(settings.database)):
            if files.is_claimed(path):
                return True, None
            with schema.opened(path) as connection:
                return False, connection.execute("SELECT commands_refused FROM host").fetchone()[0]
    return False, None


async def _try_gateway(token: str, shard: list[int] | None) -> None:
    """Open the gateway, which a firewall may block. With a `shard`, check that it can log in."""
    address = DiscordWebSocket.DEFAULT_GATEWAY.with_query(v=10, encoding="json")
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
        answer = await socket.receive()
        if shard and answer.type is aiohttp.WSMsgType.TEXT:
            properties = {"os": sys.platform, "browser": "kwikslag", "device": "kwikslag"}
            intents = discord.Intents(guilds=True).value
            login = {"token": token, "shard": shard, "intents": intents, "properties": properties}
            await socket.send_json({"op": DiscordWebSocket.IDENTIFY, "d": login})
            answer = await socket.receive()
        if answer.type is not aiohttp.WSMsgType.TEXT:
            raise SetupError(diagnosis.cause_of_close(socket.close_code or 0))
