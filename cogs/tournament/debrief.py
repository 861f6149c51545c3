"""The reveal, and the buttons that come after it."""

import asyncio
from functools import partial

import discord
from discord.ext import commands

from bot.documents.report import report_files
from bot.matches.records import Match
from bot.platform import permissions
from bot.platform.message import Screen
from cogs.interaction.request import Ask
from cogs.interaction.router import button
from cogs.interaction.steps import as_trainer, confirm, replace_panel
from cogs.screens.debrief import survey_screen
from cogs.sync.coordinator import director_of
from cogs.sync.rooms import HOME, room, shared_pen
from cogs.sync.sections import tournament_in
from cogs.tournament.trainer import on_panel, own_match
from engine.events import Section
from engine.refusals import Reason, require
from engine.tournament import reveal


async def ask_to_reveal(ask: Ask, match: Match) -> None:
    _ = ask._
    tournament = tournament_in(match)
    reveal.require_finished(tournament)
    if match.kind == "solo":
        question = _("Ready to see what was going on?")
    else:
        question = _("Show the sheets to everyone? This closes the survey and cannot be undone.")
    await confirm(ask, question, match.id, "revealed")


async def send_report(ask: Ask, match: Match, *, named: bool) -> None:
    _ = ask._
    reveal.require_finished(tournament_in(match))
    await ask.defer()
    found = await director_of(ask).sections.debrief(match)
    created = discord.utils.snowflake_time(match.id)
    files = await asyncio.to_thread(
        report_files, ask.shared_text, found, named=named, created=created
    )
    await ask.send(Screen(content=_("The report. It holds spoilers."), uploads=files))


async def _require_stage(ask: Ask, match: Match, *, pictures: bool = False) -> None:
    """Say so now if the bot could not post, rather than leave the room waiting."""
    await director_of(ask).rehome(ask, match)
    channel = ask.bot.get_channel(room(match, HOME).channel or 0)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        needed = permissions.to_post(in_thread=isinstance(channel, discord.Thread))
        needed.attach_files = pictures
        permissions.require_permissions(needed, channel.permissions_for(channel.guild.me))


class Debriefing(commands.Cog):
    @button("reveal")
    async def press_reveal(self, ask: Ask, match_id: int) -> None:
        await ask_to_reveal(ask, await own_match(ask, match_id))

    @button("revealed")
    async def confirm_revealing(self, ask: Ask, match_id: int) -> None:
        match = await own_match(ask, match_id)
        if match.kind == "solo":
            await as_trainer(ask, match_id, reveal.reveal)
            await self.turn_page(ask, match_id, Section.SHEETS, 0)
        else:
            await _require_stage(ask, match)
            await on_panel(ask, match_id, reveal.reveal)

    @button("show")
    async def press_show(self, ask: Ask, match_id: int, section: Section) -> None:
        await _require_stage(
            ask, await own_match(ask, match_id), pictures=section is Section.CHARTS
        )
        await on_panel(ask, match_id, partial(reveal.show, section=section))

    @button("discuss")
    async def press_discussion(self, ask: Ask, match_id: int, topic: int) -> None:
        await _require_stage(ask, await own_match(ask, match_id))
        await on_panel(ask, match_id, partial(reveal.discuss, topic=topic))

    @button("names")
    async def press_names(self, ask: Ask, match_id: int, named: int) -> None:
        await on_panel(ask, match_id, partial(reveal.use_names, named=bool(named)))

    @button("turn")
    async def turn_page(self, ask: Ask, match_id: int, section: Section, page: int) -> None:
        match = await own_match(ask, match_id)
        require(tournament_in(match).revealed, Reason.NOT_REVEALED)
        require(section is not Section.DISCUSSION, Reason.UNKNOWN_BUTTON)
        if section is Section.CHARTS:
            await ask.defer()
        pen = ask.pen(match_id) if match.kind == "solo" else shared_pen(ask.bot, match)
        await ask.edit(await director_of(ask).sections.screen(pen, match, section, page))

    @button("story")
    async def press_story(self, ask: Ask, match_id: int) -> None:
        match = await ask.manager.get(ask.server, match_id)
        tournament = tournament_in(match)
        require(tournament.revealed, Reason.NOT_REVEALED)
        require(tournament.find(ask.user), Reason.NO_STORY)
        await replace_panel(
            ask, await director_of(ask).sections.story(ask.pen(match_id), match, ask.user)
        )

    @button("answers")
    async def press_answers(self, ask: Ask, match_id: int) -> None:
        await ask.send(survey_screen(ask.pen(), tournament_in(await own_match(ask, match_id))))

    @button("report")
    async def press_report(self, ask: Ask, match_id: int) -> None:
        match = await own_match(ask, match_id)
        await send_report(ask, match, named=tournament_in(match).named)
