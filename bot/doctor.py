"""`kwikslag doctor`: each check says what it found, or raises what to fix. It changes nothing."""

import os
import sqlite3

import discord

from bot import run
from bot.settings import Settings, SetupError
from bot.storage import schema

COMMANDS = {
    *("table", "hand", "rules", "help", "stats", "standings"),
    *("forget-me", "server", "tournament"),
}


def check_database(settings: Settings) -> str:
    path = settings.database.resolve()
    folder = next(parent for parent in path.parents if parent.exists())
    if not all(os.access(place, os.W_OK) for place in (folder, path) if place.exists()):
        raise SetupError(f"{path} cannot be written. Fix its owner, or change KWIKSLAG_DATABASE.")
    if not path.exists():
        return f"{path} will be created at the first start"
    try:
        with schema.open_existing(path) as connection:
            version = schema.version_of(connection, path)
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise SetupError(f"{path} is damaged. Restore a backup.")
            query = "SELECT id FROM games WHERE status = 'set aside'"
            aside = [str(game) for (game,) in connection.execute(query)] if version else []
    except sqlite3.Error as error:
        raise SetupError(f"{path} cannot be read ({error}). Restore a backup.") from None
    found = f"{path} is sound"
    if pending := len(schema.migrations()) - version:
        found += f"; the next start backs it up and applies {pending} migration(s)"
    else:
        found += "; no migration is pending"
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
