"""This cog defines `/tournament` and the commands for any tournament. Each kind adds its own."""

import discord
from discord import app_commands

from bot.platform.formatter import in_rows
from bot.platform.markup import channel_link, lines
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, with_request
from cogs.tournaments.kind import Candidate, tournament_kinds
from engine.errors import Reason, require
from engine.phrases import N_

# With longer names, no more are sure to fit a message.
MAX_CHOICES = 15


class TournamentCog(RoutedCog):
    tournament = app_commands.Group(
        name="tournament",
        description=N_("Run a tournament."),
        default_permissions=discord.Permissions(manage_events=True),
    )

    @tournament.command(name="next", description=N_("Move the tournament on."))
    @with_request
    async def next_(self, request: Request) -> None:
        await self._press_or_ask_which(request, "next_command")

    @tournament.command(description=N_("Bring back the panel of a tournament that you run."))
    @with_request
    async def panel(self, request: Request) -> None:
        await self._press_or_ask_which(request, "panel_command")

    @tournament.command(description=N_("Stop or close the tournament. Its results stay."))
    @with_request
    async def stop(self, request: Request) -> None:
        await self._press_or_ask_which(request, "stop_command")

    async def _press_or_ask_which(self, request: Request, verb: str) -> None:
        _, meant = request._, await _likeliest(request)
        if len(meant) == 1 and not meant[0].needs_confirming:
            await self.router.press(request, verb, meant[0].match)
            return
        numbered = list(enumerate(meant[:MAX_CHOICES], 1))
        buttons = [request.formatter(each.match.id).button(str(n), verb) for n, each in numbered]
        choices = (
            f"**{n}** · {each.name} · {channel_link(each.match.channel)} · {each.when}"
            for n, each in numbered
        )
        question = _("Which tournament do you mean?")
        await request.send(Screen(question, lines(*choices), in_rows(buttons)))


async def _likeliest(request: Request) -> list[Candidate]:
    candidates = [
        candidate
        for kind in tournament_kinds(request.bot)
        for candidate in await kind.candidates(request.formatter(), request.asker)
    ]
    require(candidates, Reason.NO_TOURNAMENT)
    best = max(candidate.likelihood for candidate in candidates)
    return [candidate for candidate in candidates if candidate.likelihood is best]
