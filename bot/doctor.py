"""`kwikslag doctor`: each check says what it found, or raises what to fix. It changes nothing."""

import discord

from bot import run
from bot.settings import Settings, SetupError
from bot.storage import files, schema

COMMANDS = {
    *("table", "hand", "rules", "help", "stats", "standings"),
    *("forget-me", "server", "tournament"),
}


def check_database(settings: Settings) -> str:
    path = files.real(settings.database)
    schema.check_place(path)
    if not path.exists():
        return f"{path} will be created at the first start"
    with schema.opened(path) as connection:
        version = schema.check_usable(connection, path)
        query = "SELECT id FROM games WHERE status = 'set aside'"
        aside = [str(game) for (game,) in connection.execute(query)] if version else []
    found = f"{path} is sound"
    if pending := len(schema.migrations()) - version:
        found += f"; the next start backs it up and applies {pending} migration(s)"
    else:
        found += "; no migration is pending"
    if files.is_claimed(path):
        found += "; a running Kwikslag is using it"
    if aside:
        found += f"; unreadable games were set aside, their scores kept: {', '.join(aside)}"
    return found


async def check_discord(settings: Settings) -> str:
    token = settings.token()
    run.use_stand_in(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        with run.explained():
            await client.login(token)
            listed = await discord.app_commands.CommandTree(client).fetch_commands()
    if absent := COMMANDS - {command.name for command in listed}:
        raise SetupError(
            f"Logged in as {client.user}, but Discord lacks /{', /'.join(sorted(absent))}. "
            "Start `kwikslag run` once: it registers the commands."
        )
    return f"logged in as {client.user}; all commands are registered"
