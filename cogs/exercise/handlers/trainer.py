"""This cog handles the buttons of the trainer's panel, up to the end of the games."""

from functools import partial

from bot.matches.records import Match
from bot.platform.form import Field
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from bot.platform.requests.answers import open_panel, show_hand
from bot.platform.requests.guards import Who, is_someone_elses
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.wording.user_text import clean_lines
from cogs.exercise.hall import HALL_JOB, advice_for_trainers
from cogs.exercise.panels import TrainerFocus
from cogs.exercise.screens.debrief import sheets_screen
from cogs.exercise.screens.trainer_attention import callers, names_of, not_ready
from cogs.exercise.secrecy import require_no_spoiler
from cogs.exercise.trainer_actions import (
    act_as_trainer,
    ask_first,
    ask_to_stop,
    free_earlier_entrants,
    move_on,
    move_on_or_ask,
    open_trainers_panel,
    renew_panel,
    run_or_offer_takeover,
)
from engine.actions import Action
from engine.errors import Reason, require
from engine.events import StoppedBy
from engine.exercise import attention, bell, phases, trainer
from engine.exercise.state import Exercise, Phase
from engine.exercise.views import overview
from engine.step import Step

MESSAGE_LENGTH = 500


class TrainerCog(RoutedCog):
    @button("next_command", Who.ANYONE)
    async def move_on_by_command(self, request: Request, match: Match[Exercise]) -> None:
        """As a button, in a list of tournaments, it may be pressed long after it was typed."""
        if request.in_place and bell.has_time_left(match.state):
            move = partial(self.press_next_in_watch, steps=match.state.steps)
        else:
            move = partial(move_on_or_ask, action=phases.next_command)
        await run_or_offer_takeover(request, match, move)

    @button("stop_command", Who.ANYONE)
    async def stop_by_command(self, request: Request, match: Match[Exercise]) -> None:
        await run_or_offer_takeover(request, match, ask_to_stop, Who.OWNER_OR_MODERATOR)

    @button("panel_command", Who.ANYONE)
    async def bring_back_panel(self, request: Request, match: Match[Exercise]) -> None:
        await run_or_offer_takeover(
            request, match, show_hand if match.state.solo else open_trainers_panel
        )

    @button("panel")
    async def press_refresh(
        self, request: Request, match: Match[Exercise], page: int | None = None
    ) -> None:
        focus = None if page is None else TrainerFocus(page=page)
        await open_panel(request, match, control=True, focus=focus)

    @button("main_panel")
    async def press_back(self, request: Request, match: Match[Exercise]) -> None:
        await open_panel(request, match, control=True, focus=TrainerFocus())

    @button("watch")
    async def press_watch(self, request: Request, match: Match[Exercise], number: int) -> None:
        await open_panel(request, match, control=True, focus=TrainerFocus(page=0, table=number))

    @button("takeover", Who.OWNER_OR_MODERATOR)
    async def confirm_taking_over(self, request: Request, match: Match[Exercise]) -> None:
        take_over = partial(trainer.add_trainer, person=request.person)
        await open_trainers_panel(request, await request.act(match, take_over))

    @button("next")
    async def press_next(self, request: Request, match: Match[Exercise], steps: int) -> None:
        exercise = match.state
        # The learning cannot be had again.
        learns = exercise.phase is Phase.LEARNING and not exercise.solo
        if bell.has_time_left(exercise) or (learns and _before_silence(request, exercise)):
            await self.press_next_in_watch(request, match, steps)
        else:
            await move_on_or_ask(request, match, partial(phases.press_next, steps=steps))

    @button("next_in_watch")
    async def press_next_in_watch(
        self, request: Request, match: Match[Exercise], steps: int
    ) -> None:
        """Always ask first, since this button is right above `Next table`."""
        _, exercise = request._, match.state
        if steps != exercise.steps or not exercise.in_play:
            return await move_on(request, match, partial(phases.move_on, steps=steps))
        if exercise.phase is Phase.LEARNING:
            question = _("End the learning at every table now? The rules are then taken away.")
            question = paragraphs(question, _before_silence(request, exercise))
        else:
            question = _("Ring the bell now? This game then ends at every table.")
        return await ask_first(request, match, question, "onward", steps)

    @button("pile")
    async def press_practise_pile(
        self, request: Request, match: Match[Exercise], steps: int
    ) -> None:
        """A table deals no more after it, so it asks first if anyone is not ready."""
        _, exercise = request._, match.state
        unready = not_ready(request.formatter(), overview(exercise))
        if steps != exercise.steps or not unready:
            return await self.confirm_practising_pile(request, match, steps)
        question = _("Play the last practice round now? These players are not ready:")
        return await ask_first(request, match, lines(question, unready), "last_round", steps)

    @button("last_round")
    async def confirm_practising_pile(
        self, request: Request, match: Match[Exercise], steps: int
    ) -> None:
        _ = request._
        done = _("Every table now plays one last round, and takes the pile itself.")
        await act_as_trainer(request, match, partial(phases.practise_pile, steps=steps), done)

    @button("summon")
    async def press_call_players(self, request: Request, match: Match[Exercise]) -> None:
        _, players = request._, attention.to_call(match.state)
        require(players, Reason.NOBODY_TO_CALL)
        done = _("Called: {names}.", names=names_of(request.formatter(), players))
        await act_as_trainer(request, match, attention.call, done)

    @button("onward")
    async def confirm_moving_on(self, request: Request, match: Match[Exercise], steps: int) -> None:
        await move_on(request, match, partial(phases.move_on, steps=steps))

    @button("finish")
    async def press_end_games(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        require(match.state.phase is Phase.SILENCE, Reason.NOT_NOW)
        await ask_first(request, match, _("End the games now, and open the survey?"), "finished")

    @button("finished")
    async def confirm_ending_games(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        done = _("The games are over, and everyone is asked to answer the survey.")
        await act_as_trainer(request, match, phases.end_games, done)

    @button("pause")
    async def press_pause(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        await act_as_trainer(request, match, trainer.pause, _("Every table is paused."))

    @button("resume")
    async def press_resume(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        await act_as_trainer(request, match, trainer.resume, _("Every table plays on."))

    @button("minute")
    async def press_add_time(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        add = partial(trainer.add_time, seconds=60)
        await act_as_trainer(request, match, add, _("A minute was added at every table."))

    @button("heard")
    async def press_clear_calls(self, request: Request, match: Match[Exercise]) -> None:
        _, calling = request._, callers(overview(match.state))
        require(calling, Reason.NOT_NOW)
        done = _("Calls cleared: {names}.", names=names_of(request.formatter(), calling))
        await act_as_trainer(request, match, trainer.clear_calls, done)

    @button("say")
    async def press_message(
        self, request: Request, match: Match[Exercise], number: int = 0
    ) -> None:
        _ = request._
        field = Field(_("Message"), "text", MESSAGE_LENGTH, lines=True)
        form = request.formatter(match.id).id("said", number)
        title = _("Message this table") if number else _("Message every table")
        await request.prompt(title, form, field)

    @button("said")
    async def send_message(self, request: Request, match: Match[Exercise], number: int = 0) -> None:
        _ = request._
        text = clean_lines(request.typed)[:MESSAGE_LENGTH]
        if not text:
            return await request.say(_("Nothing was changed."))
        tell = partial(trainer.tell_tables, text=text, number=number)
        done = _("It is on every player's panel for five minutes.")
        if number:
            done = _("It is on the panels of table {number} for five minutes.", number=number)
        return await act_as_trainer(request, match, tell, done)

    @button("sheets")
    async def press_sheets(self, request: Request, match: Match[Exercise]) -> None:
        exercise = match.state
        require(exercise.tables, Reason.NOT_NOW)
        require_no_spoiler(request, match)
        await renew_panel(request, match)
        await request.send(sheets_screen(request.formatter(), exercise))

    @button("stop")
    async def press_stop(self, request: Request, match: Match[Exercise]) -> None:
        await ask_to_stop(request, match)

    @button("halt", Who.OWNER_OR_MODERATOR)
    async def confirm_stopping(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        await _end(request, match, phases.stop, _("The tournament is stopped."))

    @button("close", Who.OWNER_OR_MODERATOR)
    async def confirm_closing(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        await _end(request, match, phases.close, _("The tournament is closed."))
        await free_earlier_entrants(request, match)


def _before_silence(request: Request, exercise: Exercise) -> str:
    """Say who and what is not ready, if anything."""
    _ = request._
    practised = exercise.practising_pile or exercise.rehearsal
    no_pile = "" if practised else _("🖐️ The tables have not practised taking the pile.")
    return lines(not_ready(request.formatter(), overview(exercise)), no_pile)


async def _end(
    request: Request, match: Match[Exercise], action: Action[Exercise], answer: str
) -> None:
    if not match.state.solo and match.state.is_trainer(request.user):
        await act_as_trainer(request, match, action, answer)
        return

    def end(exercise: Exercise, step: Step) -> Exercise:
        if is_someone_elses(request, match):
            step.emit(StoppedBy(request.user))
        return action(exercise, step)

    await request.act(match, end)
    # At once, since this very message may go with the hall.
    await request.show(Screen(content=answer))
    await request.sync.wait_for(match, HALL_JOB)
    if advice := advice_for_trainers(request._, match):
        await request.show(Screen(content=lines(answer, *advice)))
