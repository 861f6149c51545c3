"""This cog handles the reveal, and the buttons that come after it."""

from functools import partial

import discord

from bot.matches.records import Match
from bot.matches.rooms import HOME, room
from bot.platform import permissions
from bot.platform.markup import channel_link
from bot.platform.requests.answers import replace_panel
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.platform.sync.drawing import shared_formatter
from cogs.exercise.deleted_rooms import move_home
from cogs.exercise.kind import ExerciseKind
from cogs.exercise.reports import release_reflections, send_report
from cogs.exercise.screens import solo
from cogs.exercise.screens.answers import answers_screen
from cogs.exercise.secrecy import require_no_spoiler
from cogs.exercise.trainer_actions import (
    act_as_trainer,
    ask_to_reveal,
    free_earlier_entrants,
    renew_panel,
)
from engine.errors import Reason, require
from engine.exercise import reveal
from engine.exercise.events import Section
from engine.exercise.state import Exercise
from engine.exercise.trainer import by_trainer


async def _require_posting(
    request: Request, match: Match[Exercise], *, pictures: bool = False
) -> None:
    """Say so now if the bot may not or could not post, rather than leave the room waiting."""
    require_no_spoiler(request, match, public=True)
    await move_home(request, match)
    channel = request.bot.get_channel(room(match, HOME).channel or 0)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        also = permissions.TO_ATTACH if pictures else None
        permissions.refuse_if_any(permissions.missing_in(channel, also))


def _posted(request: Request, match: Match[Exercise]) -> str:
    _, channel = request._, channel_link(room(match, HOME).channel or match.channel)
    return _("It is being posted in {channel}, for everyone.", channel=channel)


class DebriefCog(RoutedCog):
    @button("reveal")
    async def press_reveal(self, request: Request, match: Match[Exercise]) -> None:
        await ask_to_reveal(request, match)

    @button("revealed")
    async def confirm_revealing(self, request: Request, match: Match[Exercise]) -> None:
        if match.state.solo:
            require_no_spoiler(request, match)
            await request.act(match, by_trainer(request.user, reveal.reveal))
            await self.turn_page(request, match, Section.SHEETS, 0)
        else:
            await _require_posting(request, match)
            await act_as_trainer(request, match, reveal.reveal, _posted(request, match))
            await free_earlier_entrants(request, match)

    @button("show")
    async def press_show(self, request: Request, match: Match[Exercise], section: Section) -> None:
        await _require_posting(request, match, pictures=section is Section.CHARTS)
        await act_as_trainer(
            request, match, partial(reveal.show, section=section), _posted(request, match)
        )

    @button("discuss")
    async def press_discussion(self, request: Request, match: Match[Exercise], topic: int) -> None:
        await _require_posting(request, match)
        await act_as_trainer(
            request, match, partial(reveal.discuss, topic=topic), _posted(request, match)
        )

    @button("names")
    async def press_names(self, request: Request, match: Match[Exercise], named: int) -> None:
        _ = request._
        done = _("Replays and the report now use pseudonyms.")
        if named:
            done = _("Replays and the report now use real names.")
        await act_as_trainer(request, match, partial(reveal.use_names, named=bool(named)), done)

    @button("turn")
    async def turn_page(
        self, request: Request, match: Match[Exercise], section: Section, page: int
    ) -> None:
        reveal.require_revealed(match.state)
        # A room's topics are posted one by one, and a solo player is shown no standings.
        unpaged = Section.STANDINGS if match.state.solo else Section.DISCUSSION
        require(section is not unpaged, Reason.UNKNOWN_BUTTON)
        require_no_spoiler(request, match, public=not request.in_place)
        if section is Section.CHARTS:
            await request.defer()
        fmt = (
            request.formatter(match.id)
            if match.state.solo
            else shared_formatter(request.bot, match)
        )
        screen = await request.sync.kind(ExerciseKind).sections.screen(fmt, match, section, page)
        await (replace_panel(request, screen) if match.state.solo else request.edit(screen))

    @button("story", Who.ANYONE)
    async def press_story(self, request: Request, match: Match[Exercise]) -> None:
        reveal.require_story(match.state, request.user)
        require_no_spoiler(request, match)
        await replace_panel(
            request,
            await request.sync.kind(ExerciseKind).sections.story(
                request.formatter(match.id), match, request.user
            ),
        )

    @button("ending")
    async def press_finish(self, request: Request, match: Match[Exercise]) -> None:
        reveal.require_revealed(match.state)
        require_no_spoiler(request, match)
        await replace_panel(request, solo.ending(request.formatter(match.id)))

    @button("answers")
    async def press_answers(
        self, request: Request, match: Match[Exercise], page: int | None = None
    ) -> None:
        """The panel's button has no `page`. The paging buttons of the answers have one."""
        require(not match.state.solo, Reason.UNKNOWN_BUTTON)
        require_no_spoiler(request, match)
        if page is None:
            await renew_panel(request, match)
            await release_reflections(request, match)
        screen = answers_screen(request.formatter(match.id), match.state, page or 0)
        await (request.send(screen) if page is None else request.show(screen))

    @button("report")
    async def press_report(self, request: Request, match: Match[Exercise]) -> None:
        await send_report(request, match, named=match.state.named)
