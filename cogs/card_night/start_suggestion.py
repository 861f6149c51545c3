"""The suggestion that shows how `starts` is being read, while it is typed."""

from datetime import datetime

import discord
from babel.dates import format_datetime
from discord.app_commands import Choice

from bot.platform.client import Kwikslag
from bot.wording.errors import SENTENCES
from bot.wording.language import language_for
from bot.wording.times import read_time
from engine.errors import UserError

# Discord's limit, for a choice's name and for its value.
_CHOICE_LENGTH = 100


def suggest_start(interaction: discord.Interaction[Kwikslag], typed: str) -> list[Choice[str]]:
    """The value is a timestamp, so that picking it later still books the time that it shows."""
    if not 0 < len(typed.strip()) <= _CHOICE_LENGTH:
        return []
    _, now = language_for(interaction.locale.value), interaction.created_at.timestamp()
    server = interaction.client.manager.servers[interaction.guild_id or 0]
    try:
        starts = round(read_time(typed, now, server.zone, _.code))
    except UserError as user_error:
        why = _(SENTENCES[user_error.reason]).replace("`", "")
        return [Choice(name=f"❌ {why}", value=typed.strip())]
    # `read_time` can read this form too, since Discord may send a choice's name for its value.
    local = datetime.fromtimestamp(starts, server.zone_or_utc)
    shown = format_datetime(local, "EEEE d MMMM y HH:mm", locale=_.locale)
    return [Choice(name=f"{shown} ({server.zone_or_utc})", value=f"<t:{starts}:F>")]
