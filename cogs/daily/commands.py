"""These cogs answer `/daily`, and the buttons of a day and of a try."""

from functools import partial

from discord import app_commands

from bot.matches.records import Match
from bot.platform.markup import timestamp
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.storage.pages import PageQuery
from bot.wording.errors import SENTENCES
from cogs.daily import panels
from cogs.daily.days import DayKind
from cogs.daily.screens import text
from cogs.daily.tries import TryKind
from cogs.table.commands import read_public_sheet
from cogs.table.sheet import back_to_hand, sheet_screen, why_screen
from engine.actions import Action
from engine.cards import Card
from engine.daily import playing
from engine.daily.state import DailyTry, Day
from engine.errors import Reason, UserError, require
from engine.phrases import N_
from engine.step import Step

# After these the try goes on, and its player should see it as it now is.
_REDRAWN = (Reason.STALE, Reason.DOUBLE_TAP, Reason.MUST_FOLLOW, Reason.NOT_YOUR_TURN)


def _require_allowed_here(request: Request) -> None:
    """Whoever stands in an exercise's channel may yet enter it."""
    request.require_no_secret()
    reserved = request.manager.is_reserved(request.server, request.channel)
    require(not reserved, Reason.CHANNEL_RESERVED)


async def _open_today(request: Request) -> None:
    _require_allowed_here(request)
    _, days = request._, request.sync.kind(DayKind)
    if day := await days.today(request):
        # The panel should be the lower of the two.
        await request.sync.wait_for(day)
        return await panels.show_day(request, day)
    begins = timestamp(await days.next_begins(request.server), "f")
    over = _("Today's deal is over, as the time zone changed. The next begins: {time}", time=begins)
    return await panels.show(
        request, Screen(text=over, rows=((text.earlier_days(request.formatter()),),))
    )


class DailyCog(RoutedCog):
    @app_commands.command(description=N_("Play today's deal, the same for everyone here."))
    @with_request
    async def daily(self, request: Request) -> None:
        await _open_today(request)

    @button("daily", Who.ANYONE)
    async def press_play(self, request: Request, no_match: int) -> None:
        await _open_today(request)

    @button("daily_counts", Who.ANYONE)
    async def press_what_counts(self, request: Request, no_match: int) -> None:
        await request.send(text.explanation(request.formatter()))


class DayCog(RoutedCog):
    @button("begin_try", Who.ANYONE)
    async def press_begin(self, request: Request, day: Match[Day]) -> None:
        if day is not request.sync.kind(DayKind).open_day(request.server):
            return await _open_today(request)
        _require_allowed_here(request)
        own = await request.sync.kind(TryKind).find_or_begin(request, day)
        self.router.double_taps.note_move(request.interaction, own.state.only_table.version)
        await panels.bring_up_to_date(request, own)
        return await panels.show_try(request, own)

    @button("rules", Who.ANYONE)
    async def press_rules(self, request: Request, day: Match[Day]) -> None:
        request.require_no_secret()
        fmt, sheet = request.formatter(), await read_public_sheet(request, day)
        await panels.show(request, sheet_screen(fmt, sheet, (text.back_to_today(fmt),)))

    @button("scores", Who.ANYONE)
    async def press_standings(self, request: Request, day: Match[Day]) -> None:
        days = request.sync.kind(DayKind)
        query = PageQuery(f"{days.scope} {day.state.date}", 0, request.user, public=False)
        await request.send(await days.standings(request.formatter(), request.server, query))


class TryCog(RoutedCog):
    async def _move(self, request: Request, match: Match[DailyTry], move: Action[DailyTry]) -> bool:
        """Make the move and answer with the panel. Return whether the move was allowed."""
        panels.require_own(request, match)

        def make(daily: DailyTry, step: Step) -> DailyTry:
            after = move(daily, step)
            # The computers answer at once, so the next hand is under the finger straight away.
            self.router.double_taps.note_move(request.interaction, after.only_table.version)
            return after

        note = ""
        try:
            await request.act(match, request.sync.kind(TryKind).unless_over(match, make))
        except UserError as user_error:
            if user_error.reason not in _REDRAWN:
                raise
            note = request._(SENTENCES[user_error.reason])
        await panels.show_try(request, match, note)
        return not note

    @button("play", Who.ANYONE)
    async def press_card(
        self, request: Request, match: Match[DailyTry], table: int, version: int, card: Card
    ) -> None:
        def play(daily: DailyTry, step: Step) -> DailyTry:
            second = self.router.double_taps.is_second(request.interaction, version)
            require(not second, Reason.DOUBLE_TAP)
            return playing.play_card(daily, step, card=card, version=version)

        if await self._move(request, match, play):
            self.router.exempt_last_click(request.user)

    @button("next_set", Who.ANYONE)
    async def press_next_set(self, request: Request, match: Match[DailyTry], number: int) -> None:
        await self._move(request, match, partial(playing.deal_next, number=number))

    @button("hand", Who.ANYONE)
    @button("refresh", Who.ANYONE)
    async def press_show_hand(self, request: Request, match: Match[DailyTry]) -> None:
        await panels.bring_up_to_date(request, match)
        await panels.show_try(request, match)

    @button("rules", Who.ANYONE)
    async def press_rules(self, request: Request, match: Match[DailyTry]) -> None:
        await panels.bring_up_to_date(request, match)
        fmt = request.formatter(match.id)
        await panels.show(request, sheet_screen(fmt, match.state.sheet, back_to_hand(fmt)))

    @button("why", Who.ANYONE)
    async def press_why(
        self, request: Request, match: Match[DailyTry], first: Card, *others: Card
    ) -> None:
        await panels.bring_up_to_date(request, match)
        fmt, rules = request.formatter(match.id), match.state.sheet.rules
        await panels.show(request, why_screen(fmt, (first, *others), rules))
