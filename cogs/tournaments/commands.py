"""`/tournament next`, `stop` and `panel`: which tournament they mean, and what they do to it."""

from collections.abc import Awaitable, Callable
from enum import StrEnum, auto

from bot.matches.records import Match
from bot.platform.formatter import channel_link, escape, in_rows, lines
from bot.platform.message import Screen
from cogs.card_night import host_steps
from cogs.card_night.screens import text
from cogs.exercise import trainer_steps
from cogs.interaction.answers import show_hand
from cogs.interaction.guards import Who, admits, guard
from cogs.interaction.request import Request
from engine.card_night.views import open_view
from engine.exercise import phases
from engine.exercise.state import Phase

Handler = Callable[[Request, Match], Awaitable[None]]
# With longer names, no more are sure to fit a message.
MOST_CHOICES = 15


class Command(StrEnum):
    NEXT = auto()
    STOP = auto()
    PANEL = auto()


async def find_and_steer(request: Request, command: Command) -> None:
    _ = request._
    meant = (await request.find.tournaments_meant())[:MOST_CHOICES]
    if len(meant) == 1 and (meant[0].channel == request.channel or meant[0].style.secret):
        await steer(request, meant[0], command)
        return
    numbered = list(enumerate(meant, 1))
    buttons = [request.formatter(m.id).button(str(n), "meant", command) for n, m in numbered]
    choices = (f"**{number}** · {_described(request, match)}" for number, match in numbered)
    question = _("Which tournament do you mean?")
    await request.send(Screen(question, lines(*choices), in_rows(buttons)))


def _described(request: Request, match: Match) -> str:
    _ = request._
    name = escape(match.name) or _("Kwikslag tournament")
    when = _("over") if match.state.over else _("in play")
    if match.style.runs_itself:
        view = open_view(match.tournament)
        name = text.name(request.formatter(), view)
    if match.tournament.phase is Phase.LOBBY:
        starts = match.style.runs_itself and match.tournament.open.options.starts
        when = f"<t:{starts:.0f}:f>" if starts else _("waiting")
    return f"{name} · {channel_link(match.channel)} · {when}"


async def steer(request: Request, match: Match, command: Command) -> None:
    if match.style.runs_itself:
        guard(Who.TRAINER_OR_MODERATOR, request, match)
        await _FOR_HOSTS[command](request, match)
    else:
        who = Who.TRAINER_OR_MODERATOR if command is Command.STOP else Who.TRAINER
        await as_trainer(request, match, _FOR_TRAINERS[command], who)


async def as_trainer(request: Request, match: Match, step: Handler, who: Who = Who.TRAINER) -> None:
    """Guarded like a button, but a moderator is offered to take over."""
    _ = request._
    if admits(who, request, match):
        await step(request, match)
        return
    guard(Who.TRAINER_OR_MODERATOR, request, match)
    question = _(
        "Take over as a trainer of this tournament? If you play in it, you lose your seat."
    )
    await request.confirm(question, match.id, "takeover")


async def _move_on(request: Request, match: Match) -> None:
    await trainer_steps.move_on_or_ask(request, match, phases.next_command)


async def _bring_back_panel(request: Request, match: Match) -> None:
    show = trainer_steps.open_trainers_panel if match.style.has_trainer else show_hand
    await show(request, match)


_FOR_HOSTS: dict[Command, Handler] = {
    Command.NEXT: host_steps.move_on,
    Command.STOP: host_steps.ask_to_stop,
    Command.PANEL: host_steps.bring_back_panel,
}
_FOR_TRAINERS: dict[Command, Handler] = {
    Command.NEXT: _move_on,
    Command.STOP: trainer_steps.ask_to_stop,
    Command.PANEL: _bring_back_panel,
}
