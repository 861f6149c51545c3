"""Before it connects, the bot registers its commands and rations its logins."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot import diagnosis
from bot.platform.errors import is_retryable
from bot.storage.database import Database
from engine.errors import UserError

log = logging.getLogger(__name__)

# Discord adds a command of this type for an Activity, and refuses a list that leaves it out.
ENTRY_POINT = 4
ENTRY_POINT_MISSING = 50240
# These are left for reconnecting while the bot runs.
SPARE_LOGINS = 50


async def register_commands(bot: commands.AutoShardedBot, database: Database) -> dict[str, int]:
    """Return their IDs. Store any error for `doctor`, which cannot try this without registering."""
    try:
        ids = await _upload_commands(bot)
    except discord.HTTPException as error:
        if not is_retryable(error):
            await _store_error(database, diagnosis.cause_of(error))
        raise
    await _store_error(database, None)
    return ids


async def _store_error(database: Database, cause: str | None) -> None:
    with suppress(UserError):
        await database.write(("UPDATE host SET commands_refused = ?", [(cause,)]))


async def _upload_commands(bot: commands.AutoShardedBot) -> dict[str, int]:
    try:
        return {command.name: command.id for command in await bot.tree.sync()}
    except discord.HTTPException as error:
        if error.code != ENTRY_POINT_MISSING:
            raise
        return await _upload_beside_entry_point(bot.tree)


async def _upload_beside_entry_point(
    tree: app_commands.CommandTree[commands.AutoShardedBot],
) -> dict[str, int]:
    """discord.py has no class for that command, so it is sent back just as Discord lists it."""
    assert tree.translator
    http, path = tree.client.http, f"/applications/{tree.client.application_id}/commands"
    listed = await http.request(Route("GET", path), params={"with_localizations": "true"})
    kept = [command for command in listed if command["type"] == ENTRY_POINT]
    own = [await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()]
    registered = await http.request(Route("PUT", path), json=own + kept)
    return {each["name"]: int(each["id"]) for each in registered if each["type"] != ENTRY_POINT}


async def ration_logins(bot: discord.AutoShardedClient) -> None:
    """Discord resets the token when a day's logins run out, however the bot is being restarted."""
    advised, _, limit = await bot.http.get_bot_gateway()
    needed = len(bot.shard_ids or range(bot.shard_count or advised))
    left, total = limit["remaining"], limit["total"]
    if wait := login_delay(left, total, needed, resets_in=limit["reset_after"] / 1000):
        log.warning(
            "Only %s of today's %s logins are left, so the bot waits %.0f seconds. "
            "Look earlier in the log for why it keeps restarting.",
            *(left, total, wait),
        )
        await asyncio.sleep(wait)


def login_delay(left: int, total: int, needed: int, *, resets_in: float) -> float:
    """Once half of the logins are used, the rest are spread over what is left of the day."""
    if left - needed >= total / 2:
        return 0
    return resets_in / max(1, (left - SPARE_LOGINS) // needed)
