"""An entrant's panel while they hold no cards: waiting for a deal, and after the last bell."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.platform.message import Screen
from bot.wording.survey import choice_labels, question_text
from cogs.screens import board, tournament_text
from cogs.screens.formatter import Formatter, escape, in_rows, lines, paragraphs
from cogs.screens.panel import WAITING
from cogs.screens.panel_buttons import refresh
from engine.table.views import PublicSeat
from engine.tournament.questions import OWN_LINE, Question
from engine.tournament.state import Phase
from engine.tournament.views import Progress


def waiting_panel(fmt: Formatter, seat: PublicSeat, table: int, progress: Progress) -> Screen:
    _ = fmt._
    moved = _("**The trainer has moved you to table {number}.**", number=table)
    text = lines(
        moved if seat.came_from else "",
        _("You get a seat at the next deal. Your cards will appear here."),
        tournament_text.clock(fmt, progress),
    )
    others = board.silent_buttons(fmt) if progress.game else (board.call_trainer(fmt),)
    rows, notice = ((refresh(fmt), *others),), tournament_text.notice(fmt, progress, table)
    return Screen(_("Table {number}", number=table), text, rows, WAITING, notice=notice)


def after_games(
    fmt: Formatter, seat: PublicSeat | None, progress: Progress, home: int | None, *, surveyed: bool
) -> Screen:
    """The survey waits for a press, or a tap meant for a card would answer its first question."""
    _ = fmt._
    text, buttons = tournament_text.closing_words(fmt, progress, home)
    if progress.phase is Phase.SURVEY and surveyed:
        text, buttons = _("Thank you. Please stay silent until the trainer speaks."), ()
    result = ""
    if seat and progress.game:
        result = _("🔔 In the last game you won {score}.", score=fmt.score(*seat.earned))
    text, notice = paragraphs(result, text), tournament_text.notice(fmt, progress)
    rows = ((*buttons, board.scores(fmt), refresh(fmt)),)
    return Screen(_("The games are over"), text, rows, board.TABLE_GREEN, notice=notice)


def survey_question(
    fmt: Formatter, asked: Sequence[Question], at: int, progress: Progress
) -> Screen:
    _, question = fmt._, asked[at]
    title = _("Question {number} of {total}", number=at + 1, total=len(asked))
    notice = tournament_text.notice(fmt, progress)
    heading = _("Add one line of your own?") if question == OWN_LINE else question_text(_, question)
    if labels := choice_labels(_, question):
        buttons = [fmt.button(label, "answer", choice) for choice, label in labels.items()]
        who_reads = _("Only totals are ever shown.")
    else:
        write = fmt.button(_("Write a line"), "write", question.key, style=ButtonStyle.primary)
        buttons = [write, fmt.button(_("Skip"), "wrote", question.key)]
        who_reads = _("The trainer reads it, without your name.")
    text = paragraphs(f"**{escape(heading)}**", who_reads)
    return Screen(title, text, in_rows(buttons, 2), notice=notice)
