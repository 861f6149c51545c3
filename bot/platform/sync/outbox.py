"""The news in the outbox is posted from here, each item once."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

import discord

from bot.matches.records import Match, Post
from bot.matches.rooms import room
from bot.platform.client import Kwikslag
from bot.platform.errors import is_fixable, is_refused
from bot.platform.kind import kind_of
from bot.platform.message import Screen
from bot.platform.sync.drawing import shared_formatter
from engine.events import News, Reminded

# How far our clock and Discord's may differ.
CLOCK_SLACK_SECONDS = 5
# Refused news is dropped once its match's clock has run for this long.
KEPT_SECONDS = 60 * 60
_FACE = re.compile(r"<:\w+:\d+>\s")


class Outbox:
    def __init__(self, bot: Kwikslag, refresh: Callable[[Match], None]) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._refresh = refresh

    async def send(self, match: Match, name: str) -> None:
        """Post what waits for this room, or drop it if the room is gone for good."""
        kind, here = kind_of(self._bot, match), room(match, name)
        posted: list[News] = []
        discord_error: discord.HTTPException | None = None
        blocked = False
        for post in match.posts[:]:
            if kind.room_for(match, post.news) != name:
                continue
            # The same news that has piled up, such as one player's calls, is posted once.
            wanted = not (here.cleared or blocked or post.news in posted)
            fmt = shared_formatter(self._bot, match)
            pages = await kind.draw_news(fmt, match, post.news) if wanted else []
            waits, noted = blocked, False
            try:
                for number, screen in enumerate(pages):
                    message = await self._send_once(here.channel or 0, post, screen, number)
                    noted = kind.note_posted(match, screen, message)
            except discord.HTTPException as error:
                if not is_refused(error):
                    raise
                discord_error, waits = error, is_fixable(error)
                # A picture needs a permission that the news after it does not.
                blocked = waits and not any(screen.uploads for screen in pages)
            if waits and self._can_wait(match, post):
                continue
            posted.append(post.news)
            await self._bot.manager.store.save_rooms(match, *([name] if noted else []), posted=post)
            match.posts = [other for other in match.posts if other is not post]
            if noted:
                self._refresh(match)
        if discord_error:
            raise discord_error

    def _can_wait(self, match: Match, post: Post) -> bool:
        since = max(post.made_at, match.clock.started_at)
        return not match.clock.running or self._bot.connection.time() < since + KEPT_SECONDS

    async def _send_once(self, channel: int, post: Post, screen: Screen, page: int) -> int:
        """A nonce lasts minutes only, so after a restart we look whether it went out already."""
        # A player's reminders all read alike, and one too many does less harm than one lost.
        if post.recovered and not isinstance(post.news, Reminded):
            made = datetime.fromtimestamp(post.made_at - CLOCK_SLACK_SECONDS, UTC)
            for message in await self._rest.own_messages(channel):
                recent = message.id >= discord.utils.time_snowflake(made)
                if recent and _is_copy(message, screen, by_title=post.news.known_by_title):
                    return message.id
        return await self._rest.send(channel, screen, f"{post.id}{page or ''}")


def _is_copy(message: discord.Message, screen: Screen, *, by_title: bool) -> bool:
    """Card faces may have come or gone since, so they are left out of the comparison."""
    embed = next(iter(message.embeds), discord.Embed())
    pairs = [(message.content, screen.content), (embed.title or "", screen.title)]
    if not by_title:
        pairs.append((embed.description or "", screen.text))
    return all(_FACE.sub("", a).strip() == _FACE.sub("", b).strip() for a, b in pairs)
