"""The buttons that only an open tournament has."""

from bot.matches.records import Match
from cogs.card_night import host_steps
from cogs.card_night.screens import news
from cogs.interaction.guards import Who
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button
from engine.actions import on_tournament
from engine.card_night.views import winners_of
from engine.exercise import phases


class HostingCog(RoutedCog):
    @button("begin", Who.TRAINER_OR_MODERATOR)
    async def press_start(self, request: Request, match: Match) -> None:
        await host_steps.begin_or_ask(request, match)

    @button("early", Who.TRAINER_OR_MODERATOR)
    async def confirm_starting(self, request: Request, match: Match) -> None:
        await host_steps.begin(request, match)

    @button("hurry", Who.TRAINER_OR_MODERATOR)
    async def press_hurry(self, request: Request, match: Match) -> None:
        await host_steps.speed_up(request, match)

    @button("computers", Who.TRAINER_OR_MODERATOR)
    async def press_computers(self, request: Request, match: Match, more: int) -> None:
        change = phases.add_computer if more > 0 else phases.remove_computer
        await host_steps.show_to_host(request, await request.act(match, on_tournament(change)))

    @button("abort", Who.TRAINER_OR_MODERATOR)
    async def press_stop(self, request: Request, match: Match) -> None:
        await host_steps.ask_to_stop(request, match)

    @button("aborted", Who.TRAINER_OR_MODERATOR)
    async def confirm_stopping(self, request: Request, match: Match) -> None:
        await host_steps.stop(request, match)

    @button("winners", Who.ANYONE)
    async def turn_winners(self, request: Request, match: Match, game: int, page: int) -> None:
        winners = winners_of(match.tournament, game)
        await request.show(news.winners_page(request.formatter(match.id), winners, game, page))
