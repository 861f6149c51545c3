"""One table's room: who is in it, its board, and its news, in that order."""

import logging
import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256

import discord

from bot.matches.records import Match, Post, Room
from bot.matches.rooms import HALL, HOME, players_in, room, room_name, table_at
from bot.platform.client import Kwikslag
from bot.platform.errors import describe, may_pass
from bot.platform.message import Screen
from bot.platform.rest import UNKNOWN_CHANNEL, UNKNOWN_MESSAGE
from bot.platform.wall_time import wall_time
from cogs.screens import board, lobby, news
from cogs.sync import hall
from cogs.sync.formatters import shared_formatter
from cogs.sync.sections import Sections
from engine.actions import on_table
from engine.events import Called, Reminded, Shown, TrainerAdded
from engine.table import moves
from engine.table.state import Stage, Table
from engine.table.views import table_view
from engine.tournament.views import overview, progress_of

log = logging.getLogger(__name__)

# Discord limits edits of messages over an hour old.
BOARD_LIFE_SECONDS = 55 * 60
# How far our clock and Discord's may differ.
CLOCK_SLACK_SECONDS = 5
_FACE = re.compile(r"<:\w+:\d+>\s")


class BoardSync:
    def __init__(self, bot: Kwikslag, sections: Sections) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._store = bot.manager.store
        self._sections = sections
        self._shown: dict[int, dict[str, Screen]] = {}

    def forget(self, match: Match) -> None:
        """Assume nothing about what is on show."""
        self._shown.pop(match.id, None)

    async def update(self, match: Match, number: int) -> None:
        table = table_at(match, number)
        name = room_name(table)
        if room(match, name).cleared:
            return await self.discard_posts(match, number)
        if table and match.style.has_hall:
            if match.state.over:
                return await self.discard_posts(match, number)
            if room(match, name).channel is None or not hall.in_order(match, match.tournament):
                return None
            await self._seat(match, name, table)
            latest = match.tournament.table(number)
            # Play must not be drawn while someone who has moved on could still see it.
            if latest.game != table.game or match.state.over:
                return None
        try:
            await self._draw(match, name, number)
        except discord.Forbidden:
            # News must not pile up behind a board that the bot may not touch.
            await self._post_all(match, name, number)
            raise
        if table and not table.visible:
            show = on_table(number, partial(moves.show, game=table.game), in_pause=True)
            await self._bot.manager.act(match.server, match.id, show)
        return await self._post_all(match, name, number)

    async def discard_posts(self, match: Match, number: int) -> None:
        for post in _posts_for(match, number):
            await self._posted(match, HOME, post)

    async def _seat(self, match: Match, name: str, table: Table) -> None:
        """Let the leavers out and clear the last game away before anyone new is let in."""
        here = room(match, name)
        channel = here.channel or 0
        wanted = players_in(table)
        if room(match, HALL).on_trust:
            wanted |= room(match, HALL).members
        if (here.members, here.guests, here.game) == (wanted, wanted, table.game):
            return
        here.members &= wanted
        here.guests |= wanted
        await self._store.save_rooms(match, name)
        for user in here.guests - wanted:
            await self._rest.set_member(channel, user, present=False)
            here.guests.discard(user)
        if here.game != table.game:
            for message in filter(None, (here.board, *here.messages)):
                await self._rest.delete(channel, message)
            here.game, here.board, here.messages = table.game, None, []
        for user in wanted - here.members:
            await self._rest.set_member(channel, user, present=True)
            here.members.add(user)
        await self._store.save_rooms(match, name)

    async def _draw(self, match: Match, name: str, number: int) -> None:
        here = room(match, name)
        channel = here.channel or 0
        screen = self._board(match, number, here)
        shown = self._shown.setdefault(match.id, {})
        if here.board and _is_too_old(match, number, here.board):
            await self._rest.delete(channel, here.board)
            here.board = None
        if here.board is None and match.recovered:
            marks = board.marks(shared_formatter(self._bot, match), here.game)
            found = (m for m in await self._rest.own_messages(channel) if marks & _button_ids(m))
            here.board = next((message.id for message in found), None)
            shown.pop(name, None)
            await self._store.save_rooms(match, name)
        if here.board and shown.pop(name, None) != screen:
            try:
                await self._rest.edit(channel, here.board, replace(screen, pings=()))
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                here.board = None
        if here.board is None and not match.state.over:
            nonce = sha256(f"{match.id} {channel} {here.boards}".encode()).hexdigest()[:20]
            here.board = await self._rest.send(channel, screen, nonce)
            here.boards += 1
            await self._store.save_rooms(match, name)
        shown[name] = screen

    def _board(self, match: Match, number: int, here: Room) -> Screen:
        fmt, state = shared_formatter(self._bot, match), match.state
        if isinstance(state, Table):
            return board.board(fmt, table_view(state), None)
        if not number:
            return lobby.lobby(fmt, overview(state))
        table = state.table(number)
        screen = board.board(fmt, table_view(table), progress_of(state))
        arrivals = tuple(
            user
            for user in sorted(players_in(table) & here.members)
            if here.remade or (table.game - 1, number) not in state.entrant(user).path
        )
        if not arrivals or table.stage is Stage.OVER:
            return screen
        return replace(screen, content=news.welcome(fmt, arrivals), pings=arrivals)

    async def _post_all(self, match: Match, name: str, number: int) -> None:
        for post in _posts_for(match, number):
            here = room(match, name)
            if room_name(table_at(match, number)) != name:
                return
            try:
                if screen := await self._news(match, post):
                    message = await self._send_once(here.channel or 0, post, screen)
                    here.messages += [message] if number else []
            except discord.HTTPException as error:
                if may_pass(error) or error.code == UNKNOWN_CHANNEL:
                    raise
                log.warning("Discord refused a message of %s: %s", match, describe(error))
            await self._posted(match, name, post)

    async def _send_once(self, channel: int, post: Post, screen: Screen) -> int:
        """A nonce lasts minutes only, so after a restart we look whether it went out already."""
        # A player's reminders all read alike, and one too many does less harm than one lost.
        if post.recovered and not isinstance(post.news, Reminded):
            made = datetime.fromtimestamp(post.made_at - CLOCK_SLACK_SECONDS, UTC)
            for message in await self._rest.own_messages(channel):
                recent = message.id >= discord.utils.time_snowflake(made)
                # A section's text follows the tournament, which may have moved on since.
                if recent and _is_copy(message, screen, by_title=isinstance(post.news, Shown)):
                    return message.id
        return await self._rest.send(channel, screen, post.id)

    async def _posted(self, match: Match, name: str, post: Post) -> None:
        room(match, name)
        await self._store.save_rooms(match, name, posted=post)
        match.posts = [other for other in match.posts if other is not post]

    async def _news(self, match: Match, post: Post) -> Screen | None:
        fmt, event = shared_formatter(self._bot, match), post.news
        if isinstance(event, TrainerAdded):
            return news.trainer_added(fmt, event.user)
        if isinstance(event, Shown):
            return await self._sections.screen(fmt, match, event.exhibit, event.page)
        table = table_at(match, event.table)
        players = {player.number: player for player in match.state.players}
        if isinstance(event, Called):
            return news.call(fmt, players[event.player], match.tournament.trainers)
        return news.table_news(fmt, event, table_view(table), players) if table else None


def _posts_for(match: Match, number: int) -> list[Post]:
    return [post for post in match.posts if post.news.table == number]


def _is_too_old(match: Match, number: int, message: int) -> bool:
    table = table_at(match, number)
    age = wall_time() - discord.utils.snowflake_time(message).timestamp()
    return table is not None and table.stage is Stage.PLAYING and age > BOARD_LIFE_SECONDS


def _button_ids(message: discord.Message) -> set[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return {item.custom_id for row in rows for item in row.children}


def _is_copy(message: discord.Message, screen: Screen, *, by_title: bool) -> bool:
    """Card faces may have come or gone since, so they are left out of the comparison."""
    embed = next(iter(message.embeds), discord.Embed())
    pairs = [(message.content, screen.content), (embed.title or "", screen.title)]
    if not by_title:
        pairs.append((embed.description or "", screen.text))
    return all(_FACE.sub("", a).strip() == _FACE.sub("", b).strip() for a, b in pairs)
