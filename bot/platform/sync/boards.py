"""Boards are sent and edited here, with the one cache of what each is showing."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from hashlib import sha256
from math import sqrt

import discord

from bot.matches.records import Match
from bot.matches.rooms import room
from bot.platform.client import Kwikslag
from bot.platform.message import Screen
from bot.platform.sync.drawing import shared_formatter
from bot.platform.sync.wanted import Board

# A lone board waits this many paces between edits. With n boards busy each waits √n times as long,
# so that their share of the global rate limit grows only as √n.
BOARD_PACES = 1.5
# Discord allows three edits in six seconds of messages over an hour old. So a board in play is
# replaced before then, and an old lobby waits longer.
BOARD_LIFE_SECONDS = 55 * 60
OLD_BOARD_PACES = 2.5


class Boards:
    def __init__(self, bot: Kwikslag, save_rooms: Callable[[Match, str], Awaitable[None]]) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._save_rooms = save_rooms
        self._shown: dict[int, dict[str, Screen]] = {}
        self._run = secrets.token_hex(6)

    def forget(self, match: Match) -> None:
        """Assume nothing about what is on show."""
        self._shown.pop(match.id, None)

    def cooldown(self, match: Match, name: str, board: Board, busy: int) -> float:
        """Return it in paces. A lobby does not slow down, as people watch it for their name."""
        message = room(match, name).board
        paces = OLD_BOARD_PACES if message and self._is_old(message) else BOARD_PACES
        return paces * sqrt(max(1, busy)) if board.in_play else paces

    async def update(self, match: Match, name: str, board: Board) -> None:
        channel, name = room(match, name).channel or 0, board.record or name
        here, fmt = room(match, name), shared_formatter(self._bot, match)
        if board.record and here.game != board.game:
            here.game, here.board = board.game, None
        screen = board.draw(fmt)
        here.guests.update(screen.pings)
        shown = self._shown.setdefault(match.id, {})
        if here.board and board.in_play and self._is_old(here.board):
            # Panels are shown as replies to it, so it is shrunk and not deleted.
            _ = fmt._
            moved = Screen(content=_("This table's board has moved to a newer message."))
            await self._rest.edit(channel, here.board, moved)
            here.board = None
        if here.board is None and match.recovered and board.unique_buttons:
            ids = {fmt.id(str(verb), *arguments) for verb, *arguments in board.unique_buttons}
            found = (m for m in await self._rest.own_messages(channel) if ids & button_ids(m))
            here.board = next((message.id for message in found), None)
            shown.pop(name, None)
            await self._bot.manager.store.save_rooms(match, name)
        if here.board and shown.pop(name, None) != screen:
            kept = await self._rest.edit(
                channel, here.board, replace(screen, pings=(), ping_role=None)
            )
            here.board = here.board if kept else None
        if here.board is None and not (match.state.over or board.edit_only):
            # Without unique buttons it cannot be found again, so its kind deletes a crash's copy.
            run = "" if board.unique_buttons else self._run
            here.board = await self._rest.send(
                channel, screen, nonce_for(f"{run}{match.id}", channel, here.game, here.boards)
            )
            here.boards += 1
            await self._save_rooms(match, name)
        shown[name] = screen

    def _is_old(self, message: int) -> bool:
        sent = discord.utils.snowflake_time(message).timestamp()
        return self._bot.connection.time() > sent + BOARD_LIFE_SECONDS


def button_ids(message: discord.Message) -> set[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return {item.custom_id for row in rows for item in row.children}


def nonce_for(*parts: object) -> str:
    """For a few minutes, Discord answers a repeated nonce with the message that it already has."""
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:20]
