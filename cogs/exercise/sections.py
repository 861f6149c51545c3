"""What a trainer puts before the room, fetched from the record and drawn off the event loop."""

from dataclasses import replace
from functools import partial

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter, paragraphs
from bot.platform.message import Row, Screen
from bot.platform.paging import page_buttons
from bot.storage import totals
from bot.storage.pages import nearest_page, page_among
from cogs.card_night.screens import text as open_text
from cogs.exercise.debriefs import Debriefs
from cogs.exercise.screens import debrief as screens
from cogs.exercise.screens import solo, tournament_text
from cogs.exercise.screens.story import story_screen
from cogs.exercise.screens.trainer import discussion_button
from cogs.standings import screens as standings
from cogs.table import buttons
from engine.card_night.scores import Place
from engine.card_night.views import open_view
from engine.events import Section
from engine.exercise.debrief import Debrief
from engine.exercise.reveal import has_results
from engine.exercise.state import Tournament
from engine.exercise.views import progress


class Sections:
    def __init__(self, bot: Kwikslag) -> None:
        self._manager = bot.manager
        self._store = bot.manager.store
        self.debriefs = Debriefs(self._store)

    async def screen(self, fmt: Formatter, match: Match, section: Section, page: int) -> Screen:
        if section is Section.STANDINGS:
            return await self._final_standings(fmt, match)
        return _marked(fmt, match, await self._section(fmt, match, section, page))

    async def standings(
        self,
        fmt: Formatter,
        server: int,
        title: str,
        scope: str,
        number: int,
        asker: int,
        *,
        public: bool,
    ) -> Screen:
        """The totals hold no computers, so a rehearsal's standings come from its log."""
        page = await totals.page_of(self._store.database, server, scope, number, asker)
        if not page.lines and (match_id := totals.tournament_of(scope)):
            match = await self._manager.get(server, match_id)
            if match.style.runs_itself:
                return await self._open_standings(fmt, match, number, asker, public=public)
            if match.tournament.rehearsal:
                ranked = await self.debriefs.draw(match, lambda found: found.standings)
                lines = [
                    totals.Line(s.rank, 0, fmt.name(s.player), s.sets, s.rounds, 0) for s in ranked
                ]
                title = tournament_text.marked(fmt, title, rehearsal=True)
                page = page_among(lines, number)
        return standings.standings(
            fmt, title, page, standings.totals_line, scope, asker, public=public
        )

    async def _open_standings(
        self, fmt: Formatter, match: Match, number: int, asker: int, *, public: bool
    ) -> Screen:
        """They are in its state, where the names stay as they were when it ended."""
        _, view = fmt._, open_view(match.tournament)

        async def named(place: Place) -> Place:
            name = await totals.name_of(self._store.database, match.server, place.player.user or 0)
            return replace(place, player=replace(place.player, name=name or place.player.name))

        own = next((place for place in view.places if place.player.user == asker), None)
        page = page_among(view.places, number, own and await named(own))
        page = replace(page, lines=tuple([await named(place) for place in page.lines]))
        title = _("Standings") + f" · {open_text.name(fmt, view)}"
        line = partial(open_text.place_line, scoring=view.options.scoring)
        scope = totals.tournament_scope(match.id)
        screen = standings.standings(fmt, title, page, line, scope, asker, public=public)
        if not view.places:
            ended = open_text.ended(fmt, view) if view.ending else ""
            return replace(screen, text=paragraphs(ended, open_text.no_places(fmt, view)))
        return replace(screen, footer=open_text.ranked_by(fmt, view))

    async def _section(self, fmt: Formatter, match: Match, section: Section, page: int) -> Screen:
        if section is Section.SHEETS:
            screen = screens.sheets_screen(fmt, match.tournament)
            return _leading_on(fmt, match.tournament, screen, section, 0, 1)
        return await self.debriefs.draw(match, partial(_paged, fmt, section, page))

    async def story(self, fmt: Formatter, match: Match, user: int) -> Screen:
        screen = await self.debriefs.draw(match, partial(story_screen, fmt, user=user))
        rows = (solo.ways_on(fmt, None),) if match.style.self_guided else ()
        return _marked(fmt, match, replace(screen, rows=rows))

    async def _final_standings(self, fmt: Formatter, match: Match) -> Screen:
        _ = fmt._
        scope = totals.tournament_scope(match.id)
        words, buttons = tournament_text.closing_words(fmt, progress(match.tournament))
        title = _("Final standings")
        screen = await self.standings(fmt, match.server, title, scope, 0, 0, public=True)
        places = screen.text if has_results(match.tournament) else _(tournament_text.NO_RESULTS)
        return replace(screen, text=paragraphs(places, words), rows=(*screen.rows, buttons))


def _marked(fmt: Formatter, match: Match, screen: Screen) -> Screen:
    title = tournament_text.marked(fmt, screen.title, rehearsal=match.tournament.rehearsal)
    return replace(screen, title=title)


def _paged(fmt: Formatter, section: Section, page: int, found: Debrief) -> Screen:
    if section is Section.CLASHES:
        draw, pages = screens.clash_screen, screens.clash_pages(found)
    elif section is Section.CHARTS:
        draw, pages = screens.chart_screen, screens.chart_pages(fmt, found)
    else:
        draw, pages = screens.discussion_screen, len(found.tournament.topics)
    page = nearest_page(page, pages)
    return _leading_on(fmt, found.tournament, draw(fmt, found, page), section, page, pages)


def _leading_on(
    fmt: Formatter, tournament: Tournament, screen: Screen, at: Section, page: int, pages: int
) -> Screen:
    row: Row
    if tournament.style.self_guided:
        row = solo.ways_on(fmt, at, page, pages)
    elif at is Section.SHEETS:
        row = (buttons.my_story(fmt),)
    elif at is Section.DISCUSSION:
        # The panel has scrolled away by now, so the next topic is offered here too.
        row = (discussion_button(fmt, page + 1, pages),) * (page + 1 < pages)
    else:
        row = page_buttons(fmt, page, pages, "turn", at) * (pages > 1)
    return replace(screen, rows=(*screen.rows, row))
