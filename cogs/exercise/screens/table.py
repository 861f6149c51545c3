"""The exercise adds these parts to a table's panels, and gives a practice table a board."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter, lines
from bot.platform.message import Button, Screen
from bot.platform.sync.panel_links import show_hand_button
from cogs.exercise.screens import exercise_buttons, exercise_text
from cogs.table import buttons
from cogs.table.board import board
from cogs.table.frame import Frame
from engine.exercise.views import Progress
from engine.table.state import Stage
from engine.table.views import SeatView, TableView


def frame(fmt: Formatter, progress: Progress, view: SeatView) -> Frame:
    _ = fmt._
    solo = progress.solo
    return Frame(
        pause=exercise_text.pause(fmt, progress),
        resting=_("🔔 That was this game. Press **Next** to go on.") if solo else "",
        news=_news(fmt, view, progress),
        notice=exercise_text.notice(fmt, progress, view.table.number),
        reminders=_reminders(fmt, view, progress),
        buttons=_solo_buttons(fmt, view, progress) if solo else _buttons(fmt, view),
    )


def practice_board(fmt: Formatter, view: TableView, progress: Progress) -> Screen:
    _ = fmt._
    row = (
        exercise_buttons.read_rules(fmt),
        show_hand_button(fmt, view.game),
        exercise_buttons.call_trainer(fmt),
    )
    welcome = _("Read the rules, then practise. You may talk here, and nothing counts yet.")
    return board(fmt, view, onlookers_frame(fmt, progress), row, welcome)


def onlookers_frame(fmt: Formatter, progress: Progress) -> Frame:
    return Frame(progress.games, exercise_text.pause(fmt, progress))


def _news(fmt: Formatter, view: SeatView, progress: Progress) -> str:
    """The start of a game is news until its first round is played."""
    _ = fmt._
    table = view.table
    if progress.warned and progress.bell:
        return _("⏳ **This game is about to end.**")
    if table.rounds or table.pile or table.set_number > 1:
        return ""
    if view.last_game is None:
        return exercise_text.silence(fmt) if table.game and progress.solo else ""
    if came_from := table.seats[view.seat].came_from:
        where = _("**You move from table {old} to table {new}.**", old=came_from, new=table.number)
    else:
        where = _("**You stay at table {number}.**", number=table.number)
    return lines(_("🔔 In the last game you won {score}.", score=fmt.score(*view.last_game)), where)


def _reminders(fmt: Formatter, view: SeatView, progress: Progress) -> str:
    _ = fmt._
    table = view.table
    if progress.solo and not table.game:
        return _(
            "This is practice. Press **Next** when you are sure: the rules are then taken away."
        )
    called = "🙋 " + _("The trainer has been called.") if table.seats[view.seat].calling else ""
    clock = exercise_text.bell(fmt, progress)
    if table.gathering and not clock:
        clock = _("The clock starts once everyone has pressed **Show hand**.")
    return lines(called, clock)


def _buttons(fmt: Formatter, view: SeatView) -> tuple[Button, ...]:
    if view.table.pile:
        # There is no room for them, and the hall's board has them too.
        return ()
    return (
        exercise_buttons.silent_buttons(fmt)
        if view.table.silent
        else (exercise_buttons.call_trainer(fmt),)
    )


def _solo_buttons(fmt: Formatter, view: SeatView, progress: Progress) -> tuple[Button, ...]:
    _ = fmt._
    resting = view.table.stage is Stage.RESTING
    if view.table.silent and not resting:
        return (buttons.leave(fmt),)
    style = ButtonStyle.success if resting else ButtonStyle.secondary
    return fmt.button(_("Next"), "next", progress.steps, style=style), buttons.leave(fmt)
