"""This module fetches and draws the sections of the debrief, and each player's story."""

from dataclasses import replace
from functools import partial

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter, page_buttons
from bot.platform.markup import paragraphs
from bot.platform.message import Row, Screen
from bot.storage import totals
from bot.storage.pages import PageQuery, nearest_page, page_among
from cogs.exercise.debriefs import Debriefs
from cogs.exercise.screens import debrief as screens
from cogs.exercise.screens import exercise_buttons, exercise_text, solo
from cogs.exercise.screens.story import story_screen
from cogs.exercise.screens.trainer import discussion_button
from cogs.standings.pages import standings_page
from cogs.standings.screens import standings, totals_line
from engine.exercise.debrief import Debrief
from engine.exercise.events import Section
from engine.exercise.reveal import has_results
from engine.exercise.state import Exercise
from engine.exercise.views import progress


class Sections:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self.debriefs = Debriefs(bot.manager.store)

    async def screen(
        self, fmt: Formatter, match: Match[Exercise], section: Section, page: int
    ) -> Screen:
        if section is Section.STANDINGS:
            return await self._final_standings(fmt, match)
        if section is Section.SHEETS:
            sheets = screens.sheets_screen(fmt, match.state)
            screen = _with_navigation(fmt, match.state, sheets, section, 0, 1)
        else:
            screen = await self.debriefs.draw(match, partial(_paged, fmt, section, page))
        return _with_rehearsal_label(fmt, match, screen)

    async def rehearsal_standings(
        self, fmt: Formatter, match: Match[Exercise], title: str, query: PageQuery
    ) -> Screen:
        """The totals hold no computers, so these come from the log."""
        ranked = await self.debriefs.draw(match, lambda found: found.standings)
        lines = [totals.Line(s.rank, 0, fmt.name(s.player), s.sets, s.rounds, 0) for s in ranked]
        title = exercise_text.with_rehearsal_label(fmt, title, rehearsal=True)
        page = page_among(lines, query.number)
        return standings(fmt, title, page, totals_line, query)

    async def story(self, fmt: Formatter, match: Match[Exercise], user: int) -> Screen:
        screen = await self.debriefs.draw(match, partial(story_screen, fmt, user=user))
        rows = (solo.navigation_buttons(fmt, None),) if match.state.solo else ()
        return _with_rehearsal_label(fmt, match, replace(screen, rows=rows))

    async def _final_standings(self, fmt: Formatter, match: Match[Exercise]) -> Screen:
        _ = fmt._
        scope = totals.tournament_scope(match.id)
        words, buttons = exercise_text.closing_words(fmt, progress(match.state))
        title = _("Final standings")
        query = PageQuery(scope, number=0, asker=0, public=True)
        screen = await standings_page(self._bot, fmt, match.server, title, query)
        places = screen.text if has_results(match.state) else _(exercise_text.NO_RESULTS)
        return replace(screen, text=paragraphs(places, words), rows=(*screen.rows, buttons))


def _with_rehearsal_label(fmt: Formatter, match: Match[Exercise], screen: Screen) -> Screen:
    title = exercise_text.with_rehearsal_label(fmt, screen.title, rehearsal=match.state.rehearsal)
    return replace(screen, title=title)


def _paged(fmt: Formatter, section: Section, page: int, found: Debrief) -> Screen:
    if section is Section.CLASHES:
        draw, pages = screens.clash_screen, screens.clash_pages(found)
    elif section is Section.CHARTS:
        draw, pages = screens.chart_screen, screens.chart_pages(fmt, found)
    else:
        draw, pages = screens.discussion_screen, len(found.exercise.topics)
    page = nearest_page(page, pages)
    return _with_navigation(fmt, found.exercise, draw(fmt, found, page), section, page, pages)


def _with_navigation(
    fmt: Formatter, exercise: Exercise, screen: Screen, at: Section, page: int, pages: int
) -> Screen:
    row: Row
    if exercise.solo:
        row = solo.navigation_buttons(fmt, at, page, pages)
    elif at is Section.SHEETS:
        row = (exercise_buttons.my_story(fmt),)
    elif at is Section.DISCUSSION:
        # The panel has scrolled away by now, so the next topic is offered here too.
        row = (discussion_button(fmt, page + 1, pages),) if page + 1 < pages else ()
    else:
        row = page_buttons(fmt, page, pages, "turn", at) if pages > 1 else ()
    return replace(screen, rows=(*screen.rows, row))
