"""A player sees here where each of their league points came from."""

from bot.platform.client import Kwikslag
from bot.platform.formatter import page_buttons, page_number
from bot.platform.kind import kind_named
from bot.platform.markup import escape, lines, paragraphs
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.storage import league, results
from bot.storage.pages import page_among
from bot.storage.results import LeagueEvent
from bot.wording.dates import in_words
from bot.wording.language import Language
from cogs.standings import screens


def event_name(bot: Kwikslag, _: Language, event: LeagueEvent) -> str:
    """It is plain text, which a message must escape."""
    return kind_named(bot, event.kind).event_name(_, event.name)


async def own_points(request: Request, season: int, number: int) -> Screen:
    _, fmt, database = request._, request.formatter(), request.database
    events = await results.events_of(database, request.server, season, request.user)
    page, rows = page_among(events, number), []
    for event in page.lines:
        if own := await results.of_person(database, event.id, request.user):
            what = f"{in_words(_, event.date)} · {escape(event_name(request.bot, _, event))}"
            given = screens.with_points(fmt, f"#{own.rank}", own.points)
            if own.voided_by is not None:
                given = f"~~{given}~~ · {screens.void_mark(fmt, own.voided_by)}"
            rows.append(f"{what} · {given}")
    place = await league.ranking(database, request.server, season).place_of(request.user)
    total = _("You have no points in this season.")
    if place:
        line = screens.with_points(fmt, f"**#{place.rank}**", place.score)
        total = _("Your place: {line}", line=line)
    title = _("My points") + " · " + _("Season {number}", number=season)
    paging = page_buttons(fmt, page.number, page.pages, "own_points", season)
    if page.pages > 1:
        title += " · " + page_number(fmt, page.number, page.pages)
    back = fmt.button(_("League"), "page", f"{screens.LEAGUE} {season}", request.user, 0)
    buttons = paging if page.pages > 1 else (), (back,)
    return Screen(title, paragraphs(total, lines(*rows)), buttons, footer=_(screens.POINTS_ARE))
