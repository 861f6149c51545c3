"""A daily panel changes only when it is pressed, so each press is answered with all of it."""

from bot.matches.records import Match
from bot.platform.fix_hints import with_advice
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.sync.drawing import with_note
from bot.storage import daily, results
from cogs.daily import calendar
from cogs.daily.days import DayKind
from cogs.daily.screens import panel
from cogs.daily.tries import TryKind
from cogs.table import buttons
from engine.actions import wait
from engine.daily.state import DailyTry, Day
from engine.daily.views import try_view
from engine.errors import Reason, UserError, require


async def show(request: Request, screen: Screen) -> None:
    await request.show(screen.as_layout())


def require_own(request: Request, match: Match[DailyTry]) -> None:
    """Every button of a try passes here, since its cards would show an entrant another sheet."""
    request.require_no_secret()
    require(match.state.person.user == request.user, Reason.TRY_ERASED)


async def bring_up_to_date(request: Request, match: Match[DailyTry]) -> None:
    """Its reader meets its sheet again, and its day may have ended a moment ago."""
    require_own(request, match)
    await request.note_sheet_read(match.state.sheet)
    await request.act(match, request.sync.kind(TryKind).unless_over(match, wait))


async def try_on(request: Request, date: str) -> Match[DailyTry]:
    """Return the asker's try of this date."""
    request.require_no_secret()
    result = await daily.result_of(request.database, request.server, request.user, date)
    if result is None:
        raise UserError(Reason.DAY_NOT_PLAYED)
    match = await request.manager.get_of(DailyTry, request.server, result.try_id)
    await bring_up_to_date(request, match)
    return match


async def show_day(request: Request, day: Match[Day]) -> None:
    """Show the asker's try, or else what they need to know before they begin."""
    if own := await request.sync.kind(TryKind).find(day, request.user):
        await bring_up_to_date(request, own)
        return await show_try(request, own)
    database, state = request.database, day.state
    yesterday = calendar.days_from(state.date, -1)
    last = await daily.result_of(database, request.server, request.user, yesterday)
    streak = last.streak if last else 0
    screen = panel.introduction(request.formatter(day.id), state.date, state.ends, streak)
    return await show(request, with_advice(request._, day, screen))


async def show_try(request: Request, match: Match[DailyTry], note: str = "") -> None:
    if match.state.over:
        return await show(request, await _result(request, match))
    screen = panel.during(request.formatter(match.id), try_view(match.state))
    return await show(request, with_note(screen, note))


async def _result(request: Request, match: Match[DailyTry]) -> Screen:
    database, state, user = request.database, match.state, request.user
    ranking = daily.ranking(database, match.server, state.date)
    own = await daily.result_of(database, match.server, user, state.date)
    standing = panel.Standing(
        await ranking.place_of(user),
        await ranking.size(),
        own.streak if own else 0,
        await results.of_person(database, state.day, user),
    )
    today = request.sync.kind(DayKind).open_day(match.server)
    day = today if today and today.id == state.day else None
    scores = buttons.scores(request.formatter(state.day))
    fmt = request.formatter(match.id)
    screen = panel.result(fmt, try_view(state), standing, scores, day_over=day is None)
    return with_advice(request._, day, screen) if day else screen
