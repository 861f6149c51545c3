"""These functions clear the way for a new exercise, and warn its trainer about the channel."""

from bot.platform.markup import paragraphs
from bot.platform.requests.request import Request
from bot.storage import history
from cogs.exercise import channels, lookup
from cogs.tournaments.kind import tournament_kinds
from engine.errors import Reason, require
from engine.exercise import phases

# A card night that is due later than this will not meet an exercise that is created now.
SOON_SECONDS = 24 * 60 * 60


async def close_own_debrief(request: Request) -> str:
    """Close the trainer's own revealed exercise, if any, and return what to tell them."""
    _, running = request._, lookup.running(request.manager, request.server)
    if running is None:
        return ""
    require(running.state.is_trainer(request.user), Reason.OTHERS_TOURNAMENT_RUNNING)
    alone = len(running.state.trainers) == 1
    require(running.state.revealed and alone, Reason.TOURNAMENT_RUNNING)
    channels.require_no_public_match(request.bot, request.server, request.channel)
    await request.act(running, phases.close)
    return _("Your last tournament is now closed. Its report stays in `/tournament report`.")


async def channel_warnings(request: Request) -> str:
    """Warn of spoilers in this channel, and of card nights that the exercise would delay."""
    _ = request._
    database, here = request.database, channels.place_of(request.bot, request.channel)
    warnings = []
    if await history.was_flagged_in(database, request.server, "exercise", here, "revealed"):
        warnings.append(
            _("⚠️ An earlier reveal was posted in this channel. Delete it before players come.")
        )
    if await history.was_dealt_in(database, here, but=("exercise", "solo")):
        warnings.append(
            _("⚠️ Earlier games in this channel show which cards won. A new channel is safer.")
        )
    soon = request.time_of_day + SOON_SECONDS
    for kind in tournament_kinds(request.bot):
        waiting = kind.waiting_to_start(request.formatter(), request.server, before=soon)
        warnings += [
            _delay_warning(request, name) for match, name in waiting if match.channel in here
        ]
    return paragraphs(*warnings)


def _delay_warning(request: Request, name: str) -> str:
    _ = request._
    return _(
        "⚠️ **{name}** is waiting in this channel, and cannot start until your tournament has "
        "ended. If that makes it an hour late, it is called off. Another channel avoids this.",
        name=name,
    )
