"""An entrant's panel while they hold no cards: waiting for a deal, and after the last bell."""

from discord import ButtonStyle

from bot.platform.message import Screen
from bot.wording.survey import ANSWER_TEXT, QUESTION_TEXT
from cogs.screens import board, tournament_text
from cogs.screens.formatter import Formatter, in_rows, lines, paragraphs
from cogs.screens.panel import WAITING
from cogs.screens.panel_buttons import refresh
from engine.table.views import PublicSeat
from engine.tournament.state import Phase
from engine.tournament.survey import QUESTIONS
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
    fmt: Formatter, seat: PublicSeat | None, progress: Progress, home: int | None, answered: int
) -> Screen:
    """The survey waits for a press, or a tap meant for a card would answer its first question."""
    _ = fmt._
    text, buttons = tournament_text.closing_words(fmt, progress, home)
    if progress.phase is Phase.SURVEY and answered > len(QUESTIONS):
        text, buttons = _("Thank you. Please stay silent until the trainer speaks."), ()
    result = ""
    if seat and progress.game:
        result = _("🔔 In the last game you won {score}.", score=fmt.score(*seat.earned))
    text, notice = paragraphs(result, text), tournament_text.notice(fmt, progress)
    rows = ((*buttons, board.scores(fmt), refresh(fmt)),)
    return Screen(_("The games are over"), text, rows, board.TABLE_GREEN, notice=notice)


def survey_question(fmt: Formatter, at: int, progress: Progress) -> Screen:
    _ = fmt._
    title = _("Question {number} of {total}", number=at + 1, total=len(QUESTIONS) + 1)
    notice = tournament_text.notice(fmt, progress)
    if at == len(QUESTIONS):
        text = _("Add one line of your own? The trainer reads it, without your name.")
        write = fmt.button(_("Write a line"), "write", style=ButtonStyle.primary)
        return Screen(title, text, ((write, fmt.button(_("Skip"), "wrote")),), notice=notice)
    question, choices = list(QUESTIONS.items())[at]
    asked = f"**{_(QUESTION_TEXT[question])}**"
    buttons = [fmt.button(_(ANSWER_TEXT[choice]), "answer", choice) for choice in choices]
    text = paragraphs(asked, _("Only totals are ever shown."))
    return Screen(title, text, in_rows(buttons, 2), notice=notice)
