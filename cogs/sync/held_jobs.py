"""Public drawing waits while a server is not served, and while an exercise awaits its trainer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.matches.records import Match
from bot.matches.rooms import HALL, HOME, room
from bot.platform.client import Kwikslag
from bot.platform.formatter import lines
from bot.platform.publisher import Job, Name
from cogs.exercise.screens import hall, lobby, tournament_text
from cogs.sync.formatters import shared_formatter
from engine.exercise.views import overview, progress

# The one job that runs while an exercise awaits its trainer.
WAIT_JOB = ("wait", HOME)


def awaits_trainer(match: Match) -> bool:
    return match.style.has_trainer and match.tournament.awaits_trainer


class HeldJobs:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._held: dict[int, dict[Name, Callable[[], None]]] = {}

    async def run(self, match: Match, name: Name, job: Job, again: Callable[[], None]) -> None:
        """Run the job, or keep the call that schedules it `again`."""
        waits = awaits_trainer(match) and name != WAIT_JOB
        if waits or not self._bot.manager.timers.may_draw(match):
            self._held.setdefault(match.id, {})[name] = again
        else:
            await job()

    def release(self, match: Match) -> None:
        for again in self._held.pop(match.id, {}).values():
            again()

    def holds(self, match: Match) -> bool:
        return match.id in self._held

    def forget(self, match: Match) -> None:
        self._held.pop(match.id, None)


async def show_wait(bot: Kwikslag, match: Match) -> None:
    """Say on the lobby and the hall's board that the exercise waits. Edits notify nobody."""
    if not awaits_trainer(match):
        return
    fmt, tournament = shared_formatter(bot, match), match.tournament
    _ = fmt._
    notice = lines(
        tournament_text.pause(fmt, progress(tournament)),
        _("A trainer can resume or stop this tournament with `/tournament panel`."),
    )
    screens = {HOME: lobby.lobby(fmt, overview(tournament))}
    if tournament.game:
        screens[HALL] = hall.hall_board(fmt, progress(tournament), None)
    for name, screen in screens.items():
        here = room(match, name)
        if here.channel and here.board and not here.cleared:
            # What was deleted is made again only when the trainer resumes.
            with suppress(discord.NotFound):
                await bot.rest.edit(here.channel, here.board, replace(screen, notice=notice))
