"""What a card night's host can do, by button or by command."""

from bot.matches.records import Match
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from cogs.card_night import hosting
from cogs.card_night.lobbies import drop_departed
from cogs.card_night.screens import news
from engine.card_night.state import CardNight
from engine.card_night.views import winners_of
from engine.tournament import add_computer, remove_computer


class HostingCog(RoutedCog):
    @button("next_command", Who.OWNER_OR_MODERATOR)
    async def move_on(self, request: Request, match: Match[CardNight]) -> None:
        """Typed twice, it must not cut short the wait for those who were pinged."""
        if match.state.in_lobby:
            await hosting.begin_or_ask(request, match)
        else:
            await hosting.show_to_host(request, match)

    @button("panel_command", Who.OWNER_OR_MODERATOR)
    async def bring_back_panel(self, request: Request, match: Match[CardNight]) -> None:
        # Whoever looks for the panel may be missing the lobby too.
        request.sync.redraw(match)
        await drop_departed(request.bot, match)
        await hosting.show_to_host(request, match)

    @button("begin", Who.OWNER_OR_MODERATOR)
    async def press_start(self, request: Request, match: Match[CardNight]) -> None:
        await hosting.begin_or_ask(request, match)

    @button("early", Who.OWNER_OR_MODERATOR)
    async def confirm_starting(self, request: Request, match: Match[CardNight]) -> None:
        await hosting.begin(request, match)

    @button("hurry", Who.OWNER_OR_MODERATOR)
    async def press_hurry(self, request: Request, match: Match[CardNight]) -> None:
        await hosting.speed_up(request, match)

    @button("computers", Who.OWNER_OR_MODERATOR)
    async def press_computers(self, request: Request, match: Match[CardNight], more: int) -> None:
        change = add_computer if more > 0 else remove_computer
        await hosting.show_to_host(request, await request.act(match, change))

    @button("stop_command", Who.OWNER_OR_MODERATOR)
    @button("abort", Who.OWNER_OR_MODERATOR)
    async def press_stop(self, request: Request, match: Match[CardNight]) -> None:
        await hosting.ask_to_stop(request, match)

    @button("aborted", Who.OWNER_OR_MODERATOR)
    async def confirm_stopping(self, request: Request, match: Match[CardNight]) -> None:
        await hosting.stop(request, match)

    @button("winners", Who.ANYONE)
    async def turn_winners(
        self, request: Request, match: Match[CardNight], game: int, page: int
    ) -> None:
        winners = winners_of(match.state, game)
        await request.show(news.winners_page(request.formatter(match.id), winners, game, page))
