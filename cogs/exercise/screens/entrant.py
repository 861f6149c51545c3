"""These functions draw an entrant's panel while they wait for a deal, and after the games."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from bot.platform.sync.panel_links import show_hand_button
from cogs.exercise.screens import exercise_buttons, exercise_text, solo
from cogs.table import board, buttons
from cogs.table.panel import WAITING, YOUR_MOVE
from cogs.table.panel_buttons import refresh
from engine.exercise.state import Phase
from engine.exercise.views import Progress
from engine.table.views import PublicSeat


def waiting_panel(fmt: Formatter, seat: PublicSeat, table: int, progress: Progress) -> Screen:
    _ = fmt._
    moved = _("**The trainer has moved you to table {number}.**", number=table)
    text = lines(
        moved if seat.came_from else "",
        _("You get a seat at the next deal. Your cards will appear here."),
        exercise_text.clock(fmt, progress),
    )
    others = (
        exercise_buttons.silent_buttons(fmt)
        if progress.game
        else (exercise_buttons.call_trainer(fmt),)
    )
    rows, notice = ((refresh(fmt), *others),), exercise_text.notice(fmt, progress, table)
    return Screen(_("Table {number}", number=table), text, rows, WAITING, notice=notice)


def rules_first(fmt: Formatter) -> Screen:
    """Draw the panel of a player who never opened the rules during the practice."""
    _ = fmt._
    text = _("The games have begun. Press **Show hand**: you get the rules first.")
    return Screen(text=text, rows=((show_hand_button(fmt),),), colour=YOUR_MOVE)


def after_games(
    fmt: Formatter, seat: PublicSeat | None, progress: Progress, home: int | None, *, surveyed: bool
) -> Screen:
    """The survey waits for a press, or a tap meant for a card would answer its first question."""
    _ = fmt._
    if progress.solo:
        text, row = solo.after_games(fmt, progress, surveyed=surveyed)
    elif progress.phase is Phase.SURVEY and surveyed:
        text, row = _("Thank you. Please stay silent until the trainer speaks."), ()
    else:
        text, row = exercise_text.closing_words(fmt, progress, home)
    result = ""
    if seat and progress.game:
        result = _("🔔 In the last game you won {score}.", score=fmt.score(*seat.earned))
    text, notice = paragraphs(result, text), exercise_text.notice(fmt, progress)
    standings = () if progress.solo else (buttons.scores(fmt),)
    rows = ((*row, *standings, refresh(fmt)),)
    return Screen(_("The games are over"), text, rows, board.TABLE_GREEN, notice=notice)
