"""The bot needs these Discord permissions, and asks for them by name."""

import discord
from discord import Permissions

from bot.wording.language import Language
from engine.phrases import N_

TO_POST = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
TO_ATTACH = Permissions(attach_files=True)
TO_PLAY = TO_POST | TO_ATTACH | Permissions(read_message_history=True)
TO_SEAT = Permissions(
    view_channel=True,
    send_messages_in_threads=True,
    embed_links=True,
    manage_channels=True,
    create_private_threads=True,
    manage_threads=True,
)
# A bot may deny only what it holds itself.
TO_SILENCE = Permissions(
    send_messages=True,
    add_reactions=True,
    create_public_threads=True,
    read_message_history=True,
)
# A channel can be made with its overwrites, but changing them afterwards takes this.
TO_CHANGE_ACCESS = Permissions(manage_roles=True)
ALL_NEEDED = TO_PLAY | TO_SEAT | TO_SILENCE | TO_CHANGE_ACCESS
# With this, a scheduled card night is also listed among the server's events.
TO_LIST_EVENTS = Permissions(create_events=True)
ON_INVITATION = ALL_NEEDED | TO_LIST_EVENTS

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "manage_channels": N_("Manage Channels"),
    "create_private_threads": N_("Create Private Threads"),
    "manage_threads": N_("Manage Threads"),
    "manage_roles": N_("Manage Roles"),
    "create_events": N_("Create Events"),
    "add_reactions": N_("Add Reactions"),
    "create_public_threads": N_("Create Public Threads"),
}


class MissingPermissions(Exception):
    def __init__(self, missing: Permissions) -> None:
        super().__init__(missing.value)
        self.missing = missing


def _to_post(*, in_thread: bool) -> Permissions:
    send = "send_messages_in_threads" if in_thread else "send_messages"
    return Permissions(view_channel=True, embed_links=True, **{send: True})


def missing(needed: Permissions, held: Permissions) -> Permissions:
    return Permissions(0 if held.administrator else needed.value & ~held.value)


def require_permissions(needed: Permissions, held: Permissions) -> None:
    refuse_if_any(missing(needed, held))


def refuse_if_any(missing: Permissions) -> None:
    if missing.value:
        raise MissingPermissions(missing)


def names(_: Language, permissions: Permissions) -> str:
    return ", ".join(_(name) for flag, name in _NAMES.items() if getattr(permissions, flag))


def ask_for(_: Language, permissions: Permissions) -> str:
    return _(
        "Ask an admin to give the bot these permissions: {names}.", names=names(_, permissions)
    )


def missing_to_post(interaction: discord.Interaction) -> discord.Permissions:
    """Return what the bot lacks to post in the interaction's channel."""
    needed = _to_post(in_thread=isinstance(interaction.channel, discord.Thread))
    return missing(needed, interaction.app_permissions)


def missing_in(
    channel: discord.abc.GuildChannel | discord.Thread, also: Permissions | None = None
) -> Permissions:
    """Return what the bot lacks to post in a channel, or of what it `also` needs there."""
    needed = _to_post(in_thread=isinstance(channel, discord.Thread)) | (also or Permissions())
    return missing(needed, channel.permissions_for(channel.guild.me))
