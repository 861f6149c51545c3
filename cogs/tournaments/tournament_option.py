"""These functions suggest values for a command's `tournament` option, and read it."""

from collections.abc import Sequence
from datetime import datetime

import discord
from discord import app_commands

from bot.platform.client import Kwikslag
from bot.storage.store import PlayedMatch
from bot.wording.language import language_for
from bot.wording.user_text import clean_line, isolate
from engine.errors import Reason, UserError

# Discord's limit.
MAX_CHOICES = 25


def _labels(interaction: discord.Interaction[Kwikslag], past: Sequence[PlayedMatch]) -> list[str]:
    _ = language_for(interaction.locale.value)
    zone = interaction.client.manager.servers[interaction.guild_id or 0].zone_or_utc
    unnamed = _("Tournament")
    return [
        f"{isolate(clean_line(each.name)) or unnamed} · "
        f"{datetime.fromtimestamp(each.at, zone):%Y-%m-%d %H:%M}"
        for each in past
    ]


def choices(
    interaction: discord.Interaction[Kwikslag], past: Sequence[PlayedMatch], typed: str
) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=label, value=str(each.match_id))
        for each, label in zip(past, _labels(interaction, past), strict=True)
        if typed.strip().casefold() in label.casefold()
    ][:MAX_CHOICES]


def match_id_of(
    interaction: discord.Interaction[Kwikslag], past: Sequence[PlayedMatch], typed: str
) -> int:
    """Find a tournament by its ID, name or label. If several match, take the first."""
    wanted = " ".join(typed.strip(' "').casefold().split())
    for each, label in zip(past, _labels(interaction, past), strict=True):
        if wanted and wanted in (str(each.match_id), each.name.casefold(), label.casefold()):
            return each.match_id
    raise UserError(Reason.NO_SUCH_TOURNAMENT)
