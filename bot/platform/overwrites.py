"""These functions work out a channel's permission overwrites, and a safe order to set them in.

Threads have no overwrites of their own, so their channel's hold in them too.
"""

from collections.abc import Collection, Mapping

from discord import PermissionOverwrite
from discord.abc import GuildChannel

# Both go by the ID of a role or a member. A server's own ID stands for its @everyone.
Overwrites = Mapping[int, PermissionOverwrite]
# View Channel, where an overwrite allows or denies it.
Viewers = Mapping[int, bool]

MAX_PER_REQUEST = 100

_READ_ONLY = {
    "read_message_history": True,
    "send_messages": False,
    "add_reactions": False,
    "create_public_threads": False,
    "create_private_threads": False,
    "send_messages_in_threads": True,
}
# Manage Threads lets staff look in on every private thread.
_STAFF = {
    "view_channel": True,
    "send_messages": True,
    "send_messages_in_threads": True,
    "manage_threads": True,
    "create_private_threads": True,
}
_EMPTY = PermissionOverwrite()


def overwrites_of(channel: GuildChannel) -> Overwrites:
    return {who.id: overwrite for who, overwrite in channel.overwrites.items()}


def viewers_in(overwrites: Overwrites) -> Viewers:
    """Take only View Channel, since a role's permission to type would override our denial."""
    return {
        who: overwrite.view_channel
        for who, overwrite in overwrites.items()
        if overwrite.view_channel is not None
    }


def only_these(server: int, users: Collection[int]) -> Viewers:
    return {server: False} | dict.fromkeys(users, True)


def with_viewers(
    overwrites: Overwrites, server: int, viewers: Viewers, staff: Collection[int]
) -> Overwrites:
    """Let nobody see the channel but these viewers and its staff.

    Where the viewers say nothing of a role or member, a moderator's denial stays.
    """

    def view(who: int) -> bool | None:
        was = overwrites.get(who, _EMPTY).view_channel
        if who in staff:
            return True if viewers else was
        return viewers.get(who, False if was is False and who != server else None)

    everyone = dict.fromkeys((*overwrites, *viewers, *staff))
    changed = {who: _changed(overwrites, who, view_channel=view(who)) for who in everyone}
    return {who: overwrite for who, overwrite in changed.items() if not overwrite.is_empty()}


def with_staff(overwrites: Overwrites, users: Collection[int]) -> Overwrites:
    return {**overwrites, **{user: _changed(overwrites, user, **_STAFF) for user in users}}


def as_read_only(overwrites: Overwrites, server: int, staff: Collection[int]) -> Overwrites:
    return with_staff({**overwrites, server: _changed(overwrites, server, **_READ_ONLY)}, staff)


def for_first_request(overwrites: Overwrites, server: int, staff: Collection[int]) -> Overwrites:
    """Return as many as one request takes, chosen so that they let in nobody who is barred."""

    def priority(who: int) -> tuple[bool, bool]:
        return who != server and who not in staff, overwrites[who].view_channel is not False

    if len(overwrites) <= MAX_PER_REQUEST:
        return overwrites
    # One place is kept for @everyone.
    in_order = sorted(overwrites.keys() - {server}, key=priority)
    taken, left_out = in_order[: MAX_PER_REQUEST - 1], in_order[MAX_PER_REQUEST - 1 :]
    everyone = overwrites.get(server, _EMPTY)
    if any(overwrites[who].view_channel is False for who in left_out):
        everyone = _changed(overwrites, server, view_channel=False)
    return {server: everyone} | {who: overwrites[who] for who in taken}


def changes(present: Overwrites, wanted: Overwrites, staff: Collection[int]) -> Overwrites:
    """Order the changes safely: staff, so that the bot keeps access, then hiding, then showing.

    An empty overwrite is one to take away.
    """

    def openness(overwrites: Overwrites, who: int) -> int:
        return (False, None, True).index(overwrites.get(who, _EMPTY).view_channel)

    def priority(who: int) -> tuple[bool, bool]:
        return who not in staff, openness(wanted, who) > openness(present, who)

    in_order = sorted({*present, *wanted}, key=priority)
    after = {who: wanted.get(who, _EMPTY) for who in in_order}
    return {
        who: overwrite for who, overwrite in after.items() if overwrite != present.get(who, _EMPTY)
    }


def _changed(overwrites: Overwrites, who: int, **bits: bool | None) -> PermissionOverwrite:
    overwrite = PermissionOverwrite.from_pair(*overwrites.get(who, _EMPTY).pair())
    overwrite.update(**bits)
    return overwrite
