"""This cog handles the buttons of the trainer's panel, up to the end of the games."""

from functools import partial

from bot.matches.records import Match
from bot.platform.form import Field
from bot.platform.formatter import lines
from bot.platform.message import Screen
from bot.platform.requests.answers import open_panel, show_hand
from bot.platform.requests.guards import Who, is_someone_elses
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.wording.user_text import clean_lines
from cogs.exercise.hall import HALL_JOB, advice_for_trainers
from cogs.exercise.panels import TrainerFocus
from cogs.exercise.screens.debrief import sheets_screen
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
from engine.exercise import bell, phases, trainer
from engine.exercise.state import Exercise, Phase
from engine.step import Step

MESSAGE_LENGTH = 500


class TrainerCog(RoutedCog):
    @button("next_command", Who.ANYONE)
    async def move_on_by_command(self, request: Request, match: Match[Exercise]) -> None:
        await run_or_offer_takeover(
            request, match, partial(move_on_or_ask, action=phases.next_command)
        )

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

    @button("watch")
    async def press_watch(self, request: Request, match: Match[Exercise], number: int) -> None:
        await open_panel(request, match, control=True, focus=TrainerFocus(table=number))

    @button("takeover", Who.OWNER_OR_MODERATOR)
    async def confirm_taking_over(self, request: Request, match: Match[Exercise]) -> None:
        take_over = partial(trainer.add_trainer, person=request.person)
        await open_trainers_panel(request, await request.act(match, take_over))

    @button("next")
    async def press_next(self, request: Request, match: Match[Exercise], steps: int) -> None:
        if bell.has_time_left(match.state):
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
        else:
            question = _("Ring the bell now? This game then ends at every table.")
        return await ask_first(request, match, question, "onward", steps)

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
        await act_as_trainer(request, match, phases.end_games)

    @button("pause")
    async def press_pause(self, request: Request, match: Match[Exercise]) -> None:
        await act_as_trainer(request, match, trainer.pause)

    @button("resume")
    async def press_resume(self, request: Request, match: Match[Exercise]) -> None:
        await act_as_trainer(request, match, trainer.resume)

    @button("minute")
    async def press_add_time(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        add = partial(trainer.add_time, seconds=60)
        await act_as_trainer(request, match, add, _("A minute was added."))

    @button("heard")
    async def press_clear_calls(self, request: Request, match: Match[Exercise]) -> None:
        await act_as_trainer(request, match, trainer.clear_calls)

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
        return await act_as_trainer(
            request, match, tell, _("It is on their panels for five minutes.")
        )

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
