"""`kwikslag doctor`: each check says what it found, or raises what to fix. It changes nothing."""

import asyncio
from collections.abc import Callable

import aiohttp
import discord
from discord.gateway import DiscordWebSocket

from bot import diagnosis, run
from bot.settings import Settings, SetupError
from bot.storage import copies, files, schema, shards

COMMANDS = {
    *("table", "hand", "rules", "help", "stats", "standings"),
    *("forget-me", "server", "tournament"),
}
# The type of the command that Discord adds for an Activity, and will not let a sync remove.
ENTRY_POINT = 4
PATIENCE_SECONDS = 40


def check_database(settings: Settings) -> str:
    path = files.real(settings.database)
    schema.check_place(path)
    if not path.exists():
        return f"{path} does not exist; a new, empty one will be created at the first start"
    with schema.opened(path) as connection:
        version = schema.check_usable(connection, path)
        shards.check_own(connection, path, shards.Shards.of(settings))
        query = "SELECT id FROM games WHERE status = 'set aside'"
        aside = [str(game) for (game,) in connection.execute(query)] if version else []
    found = f"{path} is sound"
    if pending := len(schema.migrations()) - version:
        found += f"; the next start backs it up and applies {pending} migration(s)"
    else:
        found += "; no migration is pending"
    if files.is_claimed(path):
        found += "; a running Kwikslag is using it"
    if exposed := copies.open_to_others(path):
        found += f"; the next start makes {exposed[0].name} private, which other users can now read"
    if aside:
        found += f"; unreadable games were set aside, their scores kept: {', '.join(aside)}"
    return found


async def check_discord(settings: Settings, warn: Callable[[str], None]) -> str:
    token = settings.token()
    run.use_stand_in(settings)
    with diagnosis.explained():
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            discord.Client(intents=discord.Intents.none()) as client,
        ):
            await client.login(token)
            assert client.application
            diagnosis.check_application(client.application)
            listed = await discord.app_commands.CommandTree(client).fetch_commands()
            servers = [server async for server in client.fetch_guilds(limit=1)]
            await _reach_gateway()
    application = client.application
    for warning in diagnosis.warnings_about(application, in_a_server=bool(servers)):
        warn(warning)
    if application.flags.embedded and any(c.type.value == ENTRY_POINT for c in listed):
        raise SetupError(diagnosis.ACTIVITIES_ON)
    if absent := COMMANDS - {command.name for command in listed}:
        raise SetupError(
            f"Logged in as {client.user}, but Discord lacks /{', /'.join(sorted(absent))}. "
            "Start `kwikslag run` once: it registers the commands, or says why it cannot."
        )
    return f"logged in as {client.user}; all commands are registered"


async def _reach_gateway() -> None:
    """A firewall may block WebSockets alone. Not identifying spends none of the day's logins."""
    address = DiscordWebSocket.DEFAULT_GATEWAY.with_query(v=10, encoding="json")
    async with aiohttp.ClientSession() as session, session.ws_connect(address):
        pass
