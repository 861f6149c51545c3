"""The exercise adds these parts to a table's panels, and gives a practice table a board."""

from dataclasses import replace

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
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
    solo = progress.solo
    return Frame(
        pause=exercise_text.pause(fmt, progress),
        resting=_solo_resting(fmt, progress) if solo else _practice_over(fmt, view.table),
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
    frame = replace(onlookers_frame(fmt, progress), resting=_practice_over(fmt, view))
    screen = board(fmt, view, frame, row, welcome)
    return replace(screen, text=paragraphs(_last_round(fmt, view), screen.text))


def _last_round(fmt: Formatter, table: TableView) -> str:
    _ = fmt._
    if not table.last_round or table.stage is not Stage.PLAYING:
        return ""
    return _(
        "🖐️ **Last practice round.** From now on the table decides who takes the pile: once all "
        "have played, press the card that won. You may still talk."
    )


def _practice_over(fmt: Formatter, table: TableView) -> str:
    _ = fmt._
    if not table.last_round:
        return ""
    return _("**Practice is over.** The trainer starts the games soon.")


def _solo_next(fmt: Formatter, progress: Progress) -> str:
    _ = fmt._
    if not progress.game:
        return _("Start the silent games")
    return _("Next game") if progress.game < progress.games else _("End the games")


def _solo_resting(fmt: Formatter, progress: Progress) -> str:
    _ = fmt._
    return _(
        "🔔 That was this game. Press **{button}** to go on.", button=_solo_next(fmt, progress)
    )


def onlookers_frame(fmt: Formatter, progress: Progress) -> Frame:
    return Frame(progress.games, exercise_text.pause(fmt, progress))


def _news(fmt: Formatter, view: SeatView, progress: Progress) -> str:
    """The start of a game is news until its first round is played."""
    _ = fmt._
    table = view.table
    if progress.warned and progress.bell:
        return _("⏳ **This game is about to end.**")
    if last_round := _last_round(fmt, table):
        return last_round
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
            "This is practice. Press **Start the silent games** when you are sure: the rules are "
            "then taken away."
        )
    called = "🙋 " + _("The trainer has been called.") if table.seats[view.seat].calling else ""
    clock = exercise_text.bell(fmt, progress)
    if table.gathering and not clock:
        clock = _("The clock starts once everyone has pressed **Show hand**.")
    is_first = not (table.game or table.previous)
    return lines(called, clock, _(exercise_text.PRIVATE_PANEL) if is_first else "")


def _buttons(fmt: Formatter, view: SeatView) -> tuple[Button, ...]:
    if view.table.pile:
        # There is no room for them, and the hall's board has them too.
        return ()
    if view.table.game:
        return exercise_buttons.silent_buttons(fmt)
    # A table's own buttons leave the rules out once its players decide the rounds.
    rules = (exercise_buttons.read_rules(fmt),) if view.table.silent else ()
    return *rules, exercise_buttons.call_trainer(fmt)


def _solo_buttons(fmt: Formatter, view: SeatView, progress: Progress) -> tuple[Button, ...]:
    resting = view.table.stage is Stage.RESTING
    if view.table.silent and not resting:
        return (buttons.leave(fmt),)
    style = ButtonStyle.success if resting else ButtonStyle.secondary
    return fmt.button(
        _solo_next(fmt, progress), "next", progress.steps, style=style
    ), buttons.leave(fmt)
