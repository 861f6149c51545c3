"""The trainer's commands and buttons share these steps."""

from collections.abc import Awaitable, Callable, Sequence

from bot.matches.records import Match
from bot.platform import permissions
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Button
from bot.platform.requests.answers import act_on_panel, open_panel
from bot.platform.requests.guards import Who, is_allowed, owner_notice, require_allowed
from bot.platform.requests.request import Request
from bot.wording.errors import SENTENCES
from cogs.exercise import hall, lookup
from cogs.exercise.deleted_rooms import move_home
from cogs.exercise.panels import SetupPage, TrainerFocus
from cogs.exercise.screens.solo import LEAVE_QUESTION
from cogs.exercise.screens.trainer import end_games_button, question_panel
from cogs.exercise.secrecy import require_no_spoiler
from engine.actions import Action
from engine.errors import Reason, UserError, require
from engine.exercise import phases, reveal
from engine.exercise.state import Exercise, Phase
from engine.exercise.trainer import by_trainer


async def open_trainers_panel(request: Request, match: Match[Exercise]) -> None:
    await move_home(request, match)
    # A trainer who looks for the panel may be missing the lobby too.
    request.sync.redraw(match)
    await open_panel(request, match, control=True)


async def open_setup(request: Request, match: Match[Exercise], page: SetupPage) -> None:
    require(not match.state.solo, Reason.UNKNOWN_BUTTON)
    await open_panel(request, match, control=True, focus=TrainerFocus(setup=page))


async def move_on(request: Request, match: Match[Exercise], action: Action[Exercise]) -> None:
    _ = request._
    if not match.state.solo and match.state.phase is Phase.LOBBY:
        held = hall.bot_permissions(request.bot, request.server)
        permissions.require_permissions(permissions.TO_SEAT, held)
    await move_home(request, match)
    checked = by_trainer(request.user, action)
    if match.state.solo:
        await act_on_panel(request, match, checked)
        return
    unpaused = _("The pause is over: the tournament has moved on.") if match.state.paused else ""
    note = lines("✅ " + _what_moving_on_does(request, match.state), unpaused)
    await act_on_panel(request, match, checked, note, control=True, focus=TrainerFocus())


def _what_moving_on_does(request: Request, exercise: Exercise) -> str:
    _ = request._
    match exercise.phase:
        case Phase.LOBBY:
            return _("Everyone is seated, and is being mentioned in their table's thread.")
        case Phase.LEARNING:
            return _("The rules are taken away, and everyone is being called to the hall.")
        case Phase.SILENCE if exercise.game < exercise.options.games:
            return _("The bell has rung at every table, and the next game is dealt.")
        case Phase.SILENCE:
            return _("The games are over, and everyone is asked to answer the survey.")
    return _("The survey is closed, and everyone is told that they may talk.")


async def move_on_or_ask(
    request: Request, match: Match[Exercise], action: Action[Exercise]
) -> None:
    try:
        await move_on(request, match, action)
    except UserError as user_error:
        if user_error.reason is not Reason.JUST_MOVED_ON:
            raise
        question = request._(SENTENCES[user_error.reason])
        await ask_first(request, match, question, "onward", match.state.steps)


async def renew_panel(request: Request, match: Match[Exercise]) -> None:
    """Call this before a button of the panel answers with a message of its own."""
    if request.in_place and not match.state.solo:
        await open_panel(request, match, control=True)


async def ask_first(
    request: Request,
    match: Match[Exercise],
    question: str,
    verb: str,
    *arguments: object,
    others: Sequence[Button] = (),
) -> None:
    """A trainer is asked on their panel. A moderator or a solo player has none."""
    if request.in_place and match.state.is_trainer(request.user) and not match.state.solo:
        asked = question_panel(
            request.formatter(match.id), question, verb, *arguments, others=others
        )
        await open_panel(request, match, control=True, focus=TrainerFocus(question=asked))
    else:
        await request.confirm(question, match.id, verb, *arguments, others=others)


async def ask_to_stop(request: Request, match: Match[Exercise]) -> None:
    """An exercise is stopped, unless its play is over already: then it is closed."""
    _, exercise = request._, match.state
    require(not exercise.closed or exercise.awaits_reveal, Reason.TOURNAMENT_OVER)
    instead = []
    if match.state.solo:
        verb, question = "close", _(LEAVE_QUESTION)
    elif exercise.phase is Phase.LOBBY:
        verb, question = "halt", _("Call off the tournament? Nobody has played in it yet.")
    elif exercise.phase is Phase.ENDED:
        verb, question = "close", _closing_question(request, exercise)
    else:
        verb = "halt"
        question = _(
            "Stop the tournament? Its hall is removed and everyone may talk. The results stay. "
            "Its players can join no other game until you press **Reveal** or **Close**."
        )
        if exercise.phase is Phase.SILENCE and exercise.is_trainer(request.user):
            instead = [end_games_button(request.formatter(match.id))]
            question = paragraphs(question, _("If time is up, press **End the games** instead."))
    question = paragraphs(question, owner_notice(request, match))
    await ask_first(request, match, question, verb, others=instead)


def _closing_question(request: Request, exercise: Exercise) -> str:
    _ = request._
    if exercise.occupants:
        return _(
            "Close the tournament without its reveal? Its players can then read the casual rules. "
            "The results and the record stay."
        )
    return _("Close the tournament? Its hall is removed. The results and the record stay.")


async def free_earlier_entrants(request: Request, match: Match[Exercise]) -> None:
    """Once an exercise is revealed or closed, close the stopped ones that it replaced."""
    if match.state.solo or match.state.keeps_secret or not match.state.tables:
        return
    for earlier in lookup.stopped(request.manager, request.server):
        if earlier.id < match.id and _replaces(match.state, earlier.state):
            await request.act(earlier, phases.close)


def _replaces(later: Exercise, stopped: Exercise) -> bool:
    """Another trainer's stopped exercise stays while it holds anyone who did not come along."""
    came_along = stopped.occupants & later.names.keys()
    same_trainer = any(stopped.is_trainer(trainer.user) for trainer in later.trainers)
    return bool(came_along) and (same_trainer or came_along == stopped.occupants)


async def act_as_trainer(
    request: Request, match: Match[Exercise], action: Action[Exercise], done: str
) -> None:
    """`done` tells the trainer what the action did, and to whom."""
    checked = by_trainer(request.user, action)
    await act_on_panel(request, match, checked, f"✅ {done}", control=True)


async def ask_to_reveal(request: Request, match: Match[Exercise]) -> None:
    _ = request._
    exercise = match.state
    reveal.require_finished(exercise)
    require_no_spoiler(request, match, public=not match.state.solo)
    if match.state.solo:
        question = _("Ready to see what was going on?")
    else:
        question = _("Show the sheets to everyone? This closes the survey and cannot be undone.")
    await ask_first(request, match, question, "revealed")


async def run_or_offer_takeover(
    request: Request,
    match: Match[Exercise],
    step: Callable[[Request, Match[Exercise]], Awaitable[None]],
    who: Who = Who.OWNER,
) -> None:
    """Run the step if `who` admits the asker. If not, offer a moderator to take over."""
    _ = request._
    if is_allowed(who, request, match):
        await step(request, match)
        return
    require_allowed(Who.OWNER_OR_MODERATOR, request, match)
    question = _(
        "Take over as a trainer of this tournament? If you play in it, you lose your seat."
    )
    await request.confirm(question, match.id, "takeover")
