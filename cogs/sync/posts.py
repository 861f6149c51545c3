"""News from the outbox, each posted once in its room."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.matches.records import Match, Post
from bot.matches.rooms import (
    HOME,
    home_channel,
    room,
    room_for_news,
    room_for_post,
    table_at,
)
from bot.platform.client import Kwikslag
from bot.platform.errors import is_curable, is_rejection
from bot.platform.message import Screen
from cogs.card_night.screens import news as open_news
from cogs.exercise.screens import tournament_text
from cogs.exercise.sections import Sections
from cogs.sync.boards import button_ids
from cogs.sync.formatters import shared_formatter
from cogs.table import news
from engine.card_night.views import open_view, winners_of
from engine.events import (
    Begun,
    Called,
    GameScored,
    News,
    Reminded,
    Section,
    Shown,
    SpeechReturned,
    StartedBy,
    StoppedBy,
    TournamentEnded,
    TrainerAdded,
    TrainerNeeded,
)
from engine.exercise.state import Phase
from engine.exercise.views import overview
from engine.table.views import table_view

# How far our clock and Discord's may differ.
CLOCK_SLACK_SECONDS = 5
# Refused news is dropped once its match's clock has run for this long.
KEPT_SECONDS = 60 * 60
# Their text follows the tournament, which may have moved on since they were posted.
_BY_TITLE = Shown | Begun | GameScored | TournamentEnded
_FACE = re.compile(r"<:\w+:\d+>\s")


class PostSync:
    def __init__(self, bot: Kwikslag, sections: Sections) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._sections = sections

    async def send(self, match: Match, name: str) -> None:
        """Post what waits for this room, or drop it if the room is gone for good."""
        here, called = room(match, name), set()
        rejection: discord.HTTPException | None = None
        blocked = False
        for post in match.posts[:]:
            if room_for_post(match, post.news) != name:
                continue
            wanted = not (here.cleared or blocked or post.news in called)
            surveying = match.style.has_trainer and match.tournament.phase is Phase.SURVEY
            pages = await self._pages(match, name, post.news) if wanted else []
            waits = blocked
            try:
                for number, screen in enumerate(pages):
                    message = await self._send_once(here.channel or 0, post, screen, number)
                    if post.news == Shown(Section.STANDINGS):
                        here.survey_post = message if surveying else None
            except discord.HTTPException as error:
                if not is_rejection(error):
                    raise
                rejection, waits = error, is_curable(error)
                # A picture needs a permission that the news after it does not.
                blocked = waits and not any(screen.uploads for screen in pages)
            if waits and self._can_wait(match, post):
                continue
            if isinstance(post.news, Called):
                # Calls that piled up from one player make one ping.
                called.add(post.news)
            changed = [name] if here.survey_post else []
            await self._bot.manager.store.save_rooms(match, *changed, posted=post)
            match.posts = [other for other in match.posts if other is not post]
        if rejection:
            raise rejection
        if here.survey_post and match.tournament.phase is not Phase.SURVEY and not here.cleared:
            await self._withdraw_invitation(match, name)

    async def _withdraw_invitation(self, match: Match, name: str) -> None:
        """The survey has closed, so the final standings are drawn again without it."""
        here, fmt = room(match, name), shared_formatter(self._bot, match)
        screen = await self._sections.screen(fmt, match, Section.STANDINGS, 0)
        await self._rest.edit(here.channel or 0, here.survey_post or 0, screen)
        here.survey_post = None
        await self._bot.manager.store.save_rooms(match, name)

    async def make_last_call(self, match: Match) -> None:
        """Edit the message that called a card night's players, shortly before its first deal."""
        if (channel := home_channel(match)) is None:
            return
        call = open_news.call(shared_formatter(self._bot, match), open_view(match.tournament))
        ids = {button.id for row in call.rows for button in row}
        for message in await self._rest.own_messages(channel):
            if button_ids(message) == ids:
                await self._rest.edit(channel, message.id, replace(call, content=message.content))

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
                if recent and _is_copy(message, screen, by_title=isinstance(post.news, _BY_TITLE)):
                    return message.id
        return await self._rest.send(channel, screen, f"{post.id}{page or ''}")

    async def _pages(self, match: Match, name: str, event: News) -> list[Screen]:
        if match.style.runs_itself:
            return self._of_open_tournament(match, event)
        screen = await self._screen(match, name, event)
        return [screen] if screen else []

    def _of_open_tournament(self, match: Match, event: News) -> list[Screen]:
        fmt, tournament = shared_formatter(self._bot, match), match.tournament
        view = open_view(tournament)
        winners = winners_of(tournament, view.scored)
        match event:
            case Begun() if not (view.game or view.ending):
                called = (p.user for p in view.people if p.user and p.number in event.players)
                manager, server = self._bot.manager, match.server
                own = ((user, manager.occupying(server, user)) for user in called)
                users = [user for user, busy in own if not (busy and busy.state.keeps_secret)]
                return open_news.begun(fmt, view, users)
            case GameScored() if event.game == view.scored:
                return [open_news.game_scored(fmt, view, winners)]
            case StoppedBy() | StartedBy():
                hosts = [host.user for host in tournament.trainers]
                return open_news.to_hosts(fmt, view, event, hosts)
            case TournamentEnded():
                return [open_news.podium(fmt, view, winners)]
        return []

    async def _screen(self, match: Match, name: str, event: News) -> Screen | None:
        """None for news that has gone out of date while it waited."""
        fmt = shared_formatter(self._bot, match)
        if room_for_news(match.state, event) is None:
            return None
        match event:
            case TrainerAdded():
                return news.trainer_added(fmt, event.user)
            case Called() | TrainerNeeded():
                view = overview(match.tournament)
                return news.for_trainers(fmt, event, view, private=name != HOME)
            case StoppedBy():
                return news.stopped_by(fmt, event.user, match.tournament.trainers)
            case SpeechReturned():
                return Screen(content=fmt._(tournament_text.MAY_TALK))
            case Shown(section) if section is not Section.STANDINGS and self._spoils(match):
                return None
            case Shown():
                return await self._sections.screen(fmt, match, event.exhibit, event.page)
        table = table_at(match.state, event.table)
        players = {player.number: player for player in match.state.players}
        return news.table_news(fmt, event, table_view(table), players) if table else None

    def _spoils(self, match: Match) -> bool:
        """Another tournament may have got players while a post was waiting."""
        from cogs.exercise.secrecy import spoils_in_public

        return spoils_in_public(self._bot, match)


def _is_copy(message: discord.Message, screen: Screen, *, by_title: bool) -> bool:
    """Card faces may have come or gone since, so they are left out of the comparison."""
    embed = next(iter(message.embeds), discord.Embed())
    pairs = [(message.content, screen.content), (embed.title or "", screen.title)]
    if not by_title:
        pairs.append((embed.description or "", screen.text))
    return all(_FACE.sub("", a).strip() == _FACE.sub("", b).strip() for a, b in pairs)
