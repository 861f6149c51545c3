"""Who may see and do what in a tournament's hall, and how to get there without showing too much.

Threads have no overwrites of their own, so the hall's hold in them too.
"""

from collections.abc import Collection, Mapping

from discord import PermissionOverwrite
from discord.abc import GuildChannel

# Both go by the ID of a role or a member. A server's own ID stands for its @everyone.
Overwrites = Mapping[int, PermissionOverwrite]
# View Channel, where an overwrite allows or denies it.
Viewers = Mapping[int, bool]

MOST_IN_A_REQUEST = 100

_READ_ONLY = {
    "read_message_history": True,
    "send_messages": False,
    "add_reactions": False,
    "create_public_threads": False,
    "create_private_threads": False,
    "send_messages_in_threads": True,
}
# Manage Threads lets a trainer look in on every private thread.
_STAFF = {
    "view_channel": True,
    "send_messages": True,
    "send_messages_in_threads": True,
    "manage_threads": True,
    "create_private_threads": True,
}
_EMPTY = PermissionOverwrite()


def overwrites_of(channel: GuildChannel) -> Overwrites:
    return {who.id: rule for who, rule in channel.overwrites.items()}


def viewers_in(rules: Overwrites) -> Viewers:
    """Nothing but View Channel is taken, since a role's leave to type would beat our denial."""
    return {who: rule.view_channel for who, rule in rules.items() if rule.view_channel is not None}


def only_these(server: int, users: Collection[int]) -> Viewers:
    return {server: False} | dict.fromkeys(users, True)


def with_viewers(
    rules: Overwrites, server: int, viewers: Viewers, staff: Collection[int]
) -> Overwrites:
    """Let nobody see the channel but these viewers and its staff.

    Where the viewers say nothing of a role or member, a moderator's denial stays.
    """

    def view(who: int) -> bool | None:
        was = rules.get(who, _EMPTY).view_channel
        if who in staff:
            return True if viewers else was
        return viewers.get(who, False if was is False and who != server else None)

    everyone = dict.fromkeys((*rules, *viewers, *staff))
    changed = {who: _changed(rules, who, view_channel=view(who)) for who in everyone}
    return {who: rule for who, rule in changed.items() if not rule.is_empty()}


def with_staff(rules: Overwrites, users: Collection[int]) -> Overwrites:
    return {**rules, **{user: _changed(rules, user, **_STAFF) for user in users}}


def as_read_only(rules: Overwrites, server: int, staff: Collection[int]) -> Overwrites:
    return with_staff({**rules, server: _changed(rules, server, **_READ_ONLY)}, staff)


def for_first_request(rules: Overwrites, server: int, staff: Collection[int]) -> Overwrites:
    """As many as one request takes. With these alone nobody sees the channel who should not."""

    def place(who: int) -> tuple[bool, bool]:
        return who != server and who not in staff, rules[who].view_channel is not False

    if len(rules) <= MOST_IN_A_REQUEST:
        return rules
    # One place is kept for @everyone.
    in_order = sorted(rules.keys() - {server}, key=place)
    taken, left_out = in_order[: MOST_IN_A_REQUEST - 1], in_order[MOST_IN_A_REQUEST - 1 :]
    everyone = rules.get(server, _EMPTY)
    if any(rules[who].view_channel is False for who in left_out):
        everyone = _changed(rules, server, view_channel=False)
    return {server: everyone} | {who: rules[who] for who in taken}


def changes(present: Overwrites, wanted: Overwrites, staff: Collection[int]) -> Overwrites:
    """In a safe order: staff, so that the bot keeps its access, then what hides, then what shows.

    An empty overwrite is one to take away.
    """

    def openness(rules: Overwrites, who: int) -> int:
        return (False, None, True).index(rules.get(who, _EMPTY).view_channel)

    def place(who: int) -> tuple[bool, bool]:
        return who not in staff, openness(wanted, who) > openness(present, who)

    in_order = sorted({*present, *wanted}, key=place)
    after = {who: wanted.get(who, _EMPTY) for who in in_order}
    return {who: rule for who, rule in after.items() if rule != present.get(who, _EMPTY)}


def _changed(rules: Overwrites, who: int, **bits: bool | None) -> PermissionOverwrite:
    rule = PermissionOverwrite.from_pair(*rules.get(who, _EMPTY).pair())
    rule.update(**bits)
    return rule
