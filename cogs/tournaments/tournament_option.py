"""These functions suggest values for a command's `tournament` option, and read it."""

from collections.abc import AsyncIterator
from datetime import datetime

import discord
from discord import app_commands

from bot.platform import suggestions
from bot.platform.client import Kwikslag
from bot.platform.suggestions import Suggestion
from bot.storage.history import PlayedMatch
from bot.wording.language import language_for
from bot.wording.user_text import clean_line, isolate
from engine.errors import Reason, UserError


async def _offered(
    interaction: discord.Interaction[Kwikslag], past: AsyncIterator[PlayedMatch]
) -> AsyncIterator[Suggestion]:
    _ = language_for(interaction.locale.value)
    zone = interaction.client.manager.servers[interaction.guild_id or 0].zone_or_utc
    unnamed = _("Tournament")
    async for each in past:
        name = isolate(clean_line(each.name)) or unnamed
        label = f"{name} · {datetime.fromtimestamp(each.at, zone):%Y-%m-%d %H:%M}"
        yield Suggestion(each.match_id, label, (each.name,))


async def choices(
    interaction: discord.Interaction[Kwikslag], past: AsyncIterator[PlayedMatch], typed: str
) -> list[app_commands.Choice[str]]:
    return await suggestions.choices(_offered(interaction, past), typed)


async def match_id_of(
    interaction: discord.Interaction[Kwikslag], past: AsyncIterator[PlayedMatch], typed: str
) -> int:
    """Find a tournament by its ID, name or label. If several match, take the first."""
    if found := await suggestions.find(_offered(interaction, past), typed):
        return found
    raise UserError(Reason.NO_SUCH_TOURNAMENT)
