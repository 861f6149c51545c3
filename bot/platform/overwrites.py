"""Who may see and do what in a tournament's hall."""

from collections.abc import Iterable

import discord
from discord import PermissionOverwrite

from bot.platform.rest import Overwrites


def hall_overwrites(
    guild: discord.Guild, viewers: Overwrites, trainers: Iterable[int]
) -> Overwrites:
    """Threads have no overwrites of their own, so these hold in them too."""
    everyone = PermissionOverwrite(
        view_channel=viewers.get(guild.default_role, PermissionOverwrite()).view_channel,
        read_message_history=True,
        send_messages=False,
        add_reactions=False,
        create_public_threads=False,
        create_private_threads=False,
        send_messages_in_threads=True,
    )
    staff = {guild.me.id, *trainers}
    return {
        **{target: rule for target, rule in viewers.items() if target.id not in staff},
        guild.default_role: everyone,
        **{discord.Object(user): _staff_overwrite() for user in staff},
    }


def _staff_overwrite() -> PermissionOverwrite:
    """Manage Threads lets a trainer look in on every private thread."""
    return PermissionOverwrite(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        manage_threads=True,
        create_private_threads=True,
    )
