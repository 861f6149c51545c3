"""These functions clear the way for a new exercise, and warn its trainer about the channel."""

from bot.platform.formatter import paragraphs
from bot.platform.requests.request import Request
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
    _, manager = request._, request.manager

    def is_here(channel: int) -> bool:
        return channels.is_same_place(request.bot, channel, request.channel)

    warnings = []
    revealed_in = await manager.store.channels_of(request.server, "exercise", having="revealed")
    if any(map(is_here, revealed_in)):
        warnings.append(
            _("⚠️ An earlier reveal was posted in this channel. Delete it before players come.")
        )
    played_in = await manager.store.channels_dealt_in(request.server, but=("exercise", "solo"))
    if any(map(is_here, played_in)):
        warnings.append(
            _("⚠️ Earlier games in this channel show which cards won. A new channel is safer.")
        )
    soon = request.bot.connection.time() + SOON_SECONDS
    for kind in tournament_kinds(request.bot):
        waiting = kind.waiting_to_start(request.formatter(), request.server, before=soon)
        warnings += [
            _delay_warning(request, name) for match, name in waiting if is_here(match.channel)
        ]
    return paragraphs(*warnings)


def _delay_warning(request: Request, name: str) -> str:
    _ = request._
    return _(
        "⚠️ **{name}** is waiting in this channel, and cannot start until your tournament has "
        "ended. If that makes it an hour late, it is called off. Another channel avoids this.",
        name=name,
    )
