"""This module draws the hall's board, which says nothing about any table."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Row, Screen
from bot.platform.sync.panel_links import show_hand_button
from cogs.exercise.screens import exercise_buttons, exercise_text
from cogs.table import board, buttons
from engine.exercise.state import Phase
from engine.exercise.views import Progress


def hall_board(fmt: Formatter, progress: Progress, home: int | None) -> Screen:
    _ = fmt._
    if progress.phase is Phase.SILENCE:
        title = exercise_text.game_title(fmt, progress)
        text = paragraphs(
            _("Press **Show hand** once. Your cards then follow you from table to table."),
            lines(exercise_text.silence(fmt), exercise_text.clock(fmt, progress)),
        )
        join = buttons.join(fmt)
        rows: tuple[Row, ...] = (
            (show_hand_button(fmt),),
            (*exercise_buttons.silent_buttons(fmt), join),
        )
    else:
        title = _("The games are over")
        text, row = exercise_text.closing_words(fmt, progress, home)
        rows = row, (buttons.scores(fmt),)
    return Screen(
        exercise_text.with_rehearsal_label(fmt, title, rehearsal=progress.rehearsal),
        text,
        rows,
        board.TABLE_GREEN,
        notice=exercise_text.notice(fmt, progress),
    )
