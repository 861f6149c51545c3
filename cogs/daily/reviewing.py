"""These cogs answer the buttons that look back on a try."""

from bot.matches.records import Match
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.storage import daily
from bot.storage.pages import nearest_page
from cogs.daily import calendar, panels
from cogs.daily.days import DayKind
from cogs.daily.screens import panel
from cogs.daily.screens import review as screens
from engine.cards import Card
from engine.computer.solver import Solution
from engine.daily import review
from engine.daily.state import DailyTry
from engine.daily.views import own_view, try_view
from engine.errors import Reason, UserError, require


async def _solved(request: Request, match: Match[DailyTry]) -> list[Solution]:
    state = match.state
    require(state.over, Reason.TRY_UNFINISHED)
    in_time = request.time_of_day < state.ends + calendar.REVIEW_SECONDS
    require(in_time, Reason.REVIEW_TOO_LATE)
    return await request.sync.kind(DayKind).solving.solutions(state)


async def _verdict(
    request: Request, state: DailyTry, costly: review.CostlyCard, solution: Solution
) -> review.Verdict:
    return await request.sync.kind(DayKind).solving.run(review.judge(state, costly, solution))


class ReviewCog(RoutedCog):
    @button("earlier_days", Who.ANYONE)
    async def press_earlier_days(self, request: Request, no_match: int) -> None:
        request.require_no_secret()
        manager, server = request.manager, request.server
        today = request.sync.kind(DayKind).date_now(server)
        first = calendar.days_from(today, -calendar.REVIEW_DAYS)
        results = await daily.results_of(request.database, server, request.user, first, today)
        tries = [(await manager.get_of(DailyTry, server, each.try_id)).state for each in results]
        views = [try_view(each) for each in tries if request.time_of_day >= each.ends]
        await panels.show(request, panel.earlier_days(request.formatter(), views))

    @button("day_result", Who.ANYONE)
    async def press_result(self, request: Request, no_match: int, date: str) -> None:
        await panels.show_try(request, await panels.try_on(request, date))

    @button("review", Who.ANYONE)
    async def press_review(self, request: Request, no_match: int, date: str, page: int) -> None:
        match = await panels.try_on(request, date)
        fmt, state = request.formatter(match.id), match.state
        solutions = await _solved(request, match)
        if not (cards := review.costly_cards(state, solutions)):
            return await panels.show(request, screens.nothing_lost(fmt, try_view(state)))
        page = nearest_page(page, len(cards))
        verdict = await _verdict(request, state, cards[page], solutions[cards[page].index])
        screen = screens.costly_card(fmt, date, cards[page], verdict, page, len(cards))
        return await panels.show(request, screen)


class RetryCog(RoutedCog):
    @button("retry", Who.ANYONE)
    async def press_retry(
        self, request: Request, match: Match[DailyTry], page: int, played: str, hints: int
    ) -> None:
        """Nothing is stored: `played` holds the new cards, as their places in the dealt hand."""
        await panels.bring_up_to_date(request, match)
        fmt, state = request.formatter(match.id), match.state
        solutions = await _solved(request, match)
        try:
            costly = review.costly_cards(state, solutions)[page]
            dealt = state.deals[costly.index].hands[0]
            line = (*costly.line, *(dealt[int(place)] for place in played))
        except (IndexError, ValueError):
            raise UserError(Reason.UNKNOWN_BUTTON) from None
        view = own_view(review.replay(state, costly.index, line))
        if not view.hand:
            own = state.sets[costly.index].won
            return await panels.show(
                request, screens.retried(fmt, state.date, page, view, costly, own)
            )

        def id_for(card: Card | None) -> str:
            if card is None:
                return fmt.id("retry", page, played, 1)
            return fmt.id("retry", page, f"{played}{dealt.index(card)}", hints)

        hint, solution = None, solutions[costly.index]
        if hints and played:
            hint = review.best_card(solution, line, view)
        elif hints:
            # Of equally good cards, it is the one that the review named.
            hint = (await _verdict(request, state, costly, solution)).best
        return await panels.show(request, screens.retry(fmt, state.date, page, view, hint, id_for))
