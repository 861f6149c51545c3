"""The champion's role is checked when it is chosen, and moves to each new champion."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from functools import partial

import discord

from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.errors import CALL_ERRORS, describe
from bot.storage import league, role_holders
from engine.errors import Reason, require

log = logging.getLogger(__name__)

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
)


class UnusableRole(Exception):
    """The chosen role has been deleted, or has gained moderating powers."""


def moderates(role: discord.Role) -> bool:
    """A single channel can give a role powers too."""
    allowed = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(held.value & _MODERATING.value for held in (role.permissions, *allowed))


def require_suitable(role: discord.Role, asker: discord.Member) -> None:
    guild = role.guild
    require(not (role.is_default() or role.managed), Reason.ROLE_NOT_GIVEN)
    require(not moderates(role), Reason.ROLE_MODERATES)
    could = asker.guild_permissions.manage_roles and role < asker.top_role
    require(could or asker.id == guild.owner_id, Reason.ROLE_ABOVE_ASKER)
    permissions.require_permissions(permissions.TO_CHANGE_ACCESS, guild.me.guild_permissions)
    require(role < guild.me.top_role, Reason.ROLE_ABOVE_BOT)


class ChampionRole:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._database = bot.manager.store.database
        self._moving: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def move(self, server: int) -> None:
        """Make the reigning champions the only people whom the bot has given a role."""
        async with self._moving[server]:
            chosen = self._bot.manager.servers[server].champion_role
            champions = await league.reigning(self._database, server) if chosen else set()
            wanted = {(user, chosen or 0) for user in champions}
            held = await role_holders.of_server(self._database, server)
            for user, role in held - wanted:
                await self._take(server, user, role)
            for user, role in wanted:
                await self._give(server, user, role)

    async def take_from(self, user: int) -> None:
        """An erasure does not wait for Discord to agree."""
        for server, role in await role_holders.of_user(self._database, user):
            try:
                await self._take(server, user, role)
            except CALL_ERRORS as error:
                log.warning("A champion's role stays in server %s: %s", server, describe(error))

    async def _give(self, server: int, user: int, role_id: int) -> None:
        guild, call = await self._bot.rest.guild(server), self._bot.rest.call
        role = guild.get_role(role_id)
        if role is None or moderates(role):
            raise UnusableRole
        # It is noted first, so that no crash leaves a role that is never taken back.
        await role_holders.add(self._database, server, user, role_id)
        # Whoever has left the server needs no role.
        with suppress(discord.NotFound):
            member = await call(partial(guild.fetch_member, user))
            await call(partial(member.add_roles, role))

    async def _take(self, server: int, user: int, role_id: int) -> None:
        guild, call = await self._bot.rest.guild(server), self._bot.rest.call
        with suppress(discord.NotFound):
            member = await call(partial(guild.fetch_member, user))
            await call(partial(member.remove_roles, discord.Object(role_id)))
        await role_holders.remove(self._database, server, user, role_id)
