"""These functions suggest values for a command's `tournament` option, and read it."""

from collections.abc import AsyncIterator
from datetime import datetime

import discord
from discord import app_commands

from bot.platform.client import Kwikslag
from bot.storage.history import PlayedMatch
from bot.wording.language import language_for
from bot.wording.user_text import clean_line, isolate
from engine.errors import Reason, UserError

# Discord's limit.
MAX_CHOICES = 25


async def _labelled(
    interaction: discord.Interaction[Kwikslag], past: AsyncIterator[PlayedMatch]
) -> AsyncIterator[tuple[PlayedMatch, str]]:
    _ = language_for(interaction.locale.value)
    zone = interaction.client.manager.servers[interaction.guild_id or 0].zone_or_utc
    unnamed = _("Tournament")
    async for each in past:
        name = isolate(clean_line(each.name)) or unnamed
        yield each, f"{name} · {datetime.fromtimestamp(each.at, zone):%Y-%m-%d %H:%M}"


async def choices(
    interaction: discord.Interaction[Kwikslag], past: AsyncIterator[PlayedMatch], typed: str
) -> list[app_commands.Choice[str]]:
    found = []
    async for each, label in _labelled(interaction, past):
        if typed.strip().casefold() in label.casefold():
            found.append(app_commands.Choice(name=label, value=str(each.match_id)))
        if len(found) == MAX_CHOICES:
            break
    return found


async def match_id_of(
    interaction: discord.Interaction[Kwikslag], past: AsyncIterator[PlayedMatch], typed: str
) -> int:
    """Find a tournament by its ID, name or label. If several match, take the first."""
    wanted = " ".join(typed.strip(' "').casefold().split())
    async for each, label in _labelled(interaction, past):
        if wanted and wanted in (str(each.match_id), each.name.casefold(), label.casefold()):
            return each.match_id
    raise UserError(Reason.NO_SUCH_TOURNAMENT)
