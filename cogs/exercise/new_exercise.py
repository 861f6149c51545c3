"""Making room for a new exercise, and what its trainer should know about its channel."""

from bot.matches.records import Match
from bot.matches.schedule import is_waiting
from bot.platform.formatter import paragraphs
from cogs.card_night.screens import text
from cogs.interaction.request import Request
from engine.actions import on_tournament
from engine.card_night.views import open_view
from engine.exercise import phases
from engine.refusals import Reason, require

# A card night that is due later than this will not meet an exercise that is created now.
SOON_SECONDS = 24 * 60 * 60


async def close_own_debrief(request: Request) -> str:
    """A trainer's own revealed exercise makes way for their next. Returns what to tell them."""
    _, running = request._, request.find.running_tournament()
    if running is None:
        return ""
    require(running.tournament.is_trainer(request.user), Reason.OTHERS_TOURNAMENT_RUNNING)
    alone = len(running.tournament.trainers) == 1
    require(running.tournament.revealed and alone, Reason.TOURNAMENT_RUNNING)
    request.manager.channels.require_no_open_play(request.server, request.channel)
    await request.act(running, on_tournament(phases.close))
    return _("Your last tournament is now closed. Its report stays in `/tournament report`.")


async def channel_warnings(request: Request) -> str:
    """What the players may find in this channel, and what the exercise will hold up there."""
    _, manager = request._, request.manager

    def is_here(channel: int) -> bool:
        return manager.channels.are_one_place(channel, request.channel)

    warnings = []
    if any(map(is_here, await manager.store.channels_with_reveals(request.server))):
        warnings.append(
            _("⚠️ An earlier reveal was posted in this channel. Delete it before players come.")
        )
    if any(map(is_here, await manager.store.channels_with_results(request.server))):
        warnings.append(
            _("⚠️ Earlier games in this channel show which cards won. A new channel is safer.")
        )
    nights = (match for match in request.find.open_tournaments() if is_here(match.channel))
    return paragraphs(*warnings, *(_held_up(request, night) for night in nights))


def _held_up(request: Request, night: Match) -> str:
    _, view = request._, open_view(night.tournament)
    later = (view.options.starts or 0) > request.bot.connection.time() + SOON_SECONDS
    if later or not is_waiting(night.state):
        return ""
    return _(
        "⚠️ **{name}** is waiting in this channel, and cannot start until your tournament has "
        "ended. If that makes it an hour late, it is called off. Another channel avoids this.",
        name=text.name(request.formatter(), view),
    )
