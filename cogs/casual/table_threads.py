"""Whoever finds the channel's table full or playing gets a table in a thread."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

import discord

from bot.matches import limits
from bot.matches.records import DiscordError, Match
from bot.platform import permissions
from bot.platform.errors import NETWORK_ERRORS, describe, is_refused
from bot.platform.fix_hints import advice, fix_hint
from bot.platform.formatter import with_shared_labels
from bot.platform.markup import channel_link, lines
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from cogs.casual import lookup
from engine.casual import hosting
from engine.casual.state import CasualGame
from engine.step import Step

log = logging.getLogger(__name__)

_NEEDED = discord.Permissions(create_public_threads=True, send_messages_in_threads=True)
# Discord can keep a new thread waiting for minutes.
THREAD_TIMEOUT = 10
_server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def open_table_in_thread(
    request: Request, build: Callable[[Step], CasualGame], *, share: bool
) -> None:
    """Open the table in a thread. With `share`, point to one with a free seat if there is one."""
    live = request.manager.live(request.server)
    limits.require_free(live, request.user)
    limits.require_below_limit(live, "casual")
    await request.defer(loading=True)
    # One at a time, so that those who come together end up together.
    async with _server_locks.setdefault(request.server, asyncio.Lock()):
        answer = await _find_or_open(request, build, share=share)
    await request.send(
        Screen(content=with_shared_labels(answer, request._, request.shared_language))
    )


async def _find_or_open(
    request: Request, build: Callable[[Step], CasualGame], *, share: bool
) -> str:
    _, manager = request._, request.manager
    busy = _("This channel's table is full or playing.")
    elsewhere = _("Use `/table start` in another channel, or in a thread that you make.")
    here = request.interaction.channel
    if isinstance(here, discord.Thread) and not here.is_private():
        here = here.parent
    if not isinstance(here, discord.TextChannel):
        return lines(busy, elsewhere)
    tables = {
        thread.id: lookup.game_in(request.manager, request.server, thread.id)
        for thread in _own_threads(here)
    }
    if share and (free := next((m for m in tables.values() if m and _has_seat(m, request)), None)):
        return lines(busy, _("Press **Join** in {thread}.", thread=channel_link(free.channel)))
    if (missing := permissions.missing(_NEEDED, request.interaction.app_permissions)).value:
        return lines(busy, elsewhere, permissions.ask_for(_, missing))
    thread = next((thread for thread, match in tables.items() if match is None), None)
    if thread is None:
        name = request.shared_language("Table {number}", number=len(tables) + 2)
        try:
            async with asyncio.timeout(THREAD_TIMEOUT):
                thread = await request.bot.rest.create_public_thread(here.id, name)
        except NETWORK_ERRORS:
            return lines(busy, elsewhere)
        except discord.HTTPException as error:
            log.warning("Discord made no thread in server %s: %s", request.server, describe(error))
            hint = fix_hint(_, DiscordError(error.code, error.text), _NEEDED)
            return lines(busy, elsewhere, hint if is_refused(error) else "")
    match = await manager.create(request.interaction.id, request.server, thread, build)
    await request.sync.wait_for(match)
    yours = _(
        "You host a new one in {thread}. Go there and press **Join** to see your cards.",
        thread=channel_link(thread),
    )
    return lines(busy, *(advice(_, match) or [yours]))


def _own_threads(channel: discord.TextChannel) -> list[discord.Thread]:
    """Return the bot's public threads, which can be used again for a new table."""
    own = (thread for thread in channel.threads if thread.owner_id == channel.guild.me.id)
    return [thread for thread in own if not (thread.is_private() or thread.locked)]


def _has_seat(match: Match[CasualGame], request: Request) -> bool:
    return hosting.has_free_seat(match.state) and not match.state.has_removed(request.user)
