"""This cog answers the buttons under a card night's results."""

from bot.matches.records import Match
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from cogs.card_night import standings
from cogs.card_night.screens import news
from engine.card_night.state import CardNight
from engine.card_night.views import night_view, winners_of


class ResultsCog(RoutedCog):
    @button("counts", Who.ANYONE)
    async def press_what_counts(self, request: Request, match: Match[CardNight]) -> None:
        await request.send(news.explanation(request.formatter(), night_view(match.state)))

    @button("own_games", Who.ANYONE)
    async def press_my_games(self, request: Request, match: Match[CardNight]) -> None:
        fmt, database = request.formatter(), request.database
        await request.send(await standings.own_games(fmt, database, match, request.user))

    @button("winners", Who.ANYONE)
    async def turn_winners(
        self, request: Request, match: Match[CardNight], game: int, page: int
    ) -> None:
        winners = winners_of(match.state, game)
        await request.show(news.winners_page(request.formatter(match.id), winners, game, page))
