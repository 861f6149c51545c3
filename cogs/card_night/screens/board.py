"""A card night has this board while it has only one table."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from cogs.table import results, table_text
from cogs.table.board import TABLE_GREEN, board
from cogs.table.frame import Frame
from engine.table.state import Stage
from engine.table.views import TableView


def only_table(fmt: Formatter, view: TableView, games: int) -> Screen:
    if view.stage is Stage.PLAYING:
        return board(fmt, view, Frame(games))
    return _finished_board(fmt, view, games)


def _finished_board(fmt: Formatter, view: TableView, games: int) -> Screen:
    """The board of a finished table stays as the game's record."""
    rounds = (results.round_result(fmt, view, each, with_card=True) for each in view.rounds)
    unfinished = len(view.rounds) < view.rounds_in_set
    why = results.ended_early(fmt, view) or fmt._("This card night is over.")
    text = paragraphs(
        why if unfinished else "",
        lines(*rounds),
        "" if unfinished else _result(fmt, view),
    )
    return Screen(text=text, colour=TABLE_GREEN, footer=table_text.position(fmt, view, games))


def _result(fmt: Formatter, view: TableView) -> str:
    outcomes = {seat.player.number: seat.outcome for seat in view.seats if seat.outcome}
    won = {seat.player: seat.won for seat in table_text.with_short_names(view).seats}
    headline = "### " + table_text.last_set(fmt, view)
    return lines(headline, results.set_lines(fmt, won, outcomes, with_par=True))
