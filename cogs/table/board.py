"""A table's board is its one public message."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Row, Screen
from bot.platform.sync.panel_links import show_hand_button
from cogs.table import buttons, prompts, results, table_text
from cogs.table.frame import Frame
from engine.table.views import TableView

TABLE_GREEN = 0x2E7D32


def board(
    fmt: Formatter, view: TableView, frame: Frame, row: Row | None = None, welcome: str = ""
) -> Screen:
    """Draw a table in play. `welcome` is shown on top until its first round is over."""
    # The game's number in the ID tells the board from other messages with this button.
    row = row or (show_hand_button(fmt, view.game), buttons.rules(fmt))
    short = table_text.with_short_names(view)
    finished = view.rounds or filter(None, [view.previous])
    text = paragraphs(
        "" if view.previous else welcome,
        lines(prompts.for_board(fmt, short, frame), in_play(fmt, short, frame)),
        lines(
            *(results.round_result(fmt, view, each, with_card=True) for each in finished),
            table_text.last_set(fmt, view),
        ),
        lines(
            table_text.score(fmt, short),
            table_text.stand_ins_and_waiting(fmt, short),
        ),
    )
    footer = table_text.position(fmt, view, frame.games)
    return Screen(text=text, rows=(row,), colour=TABLE_GREEN, footer=footer)


def in_play(fmt: Formatter, view: TableView, frame: Frame) -> str:
    """Describe the round as an onlooker sees it."""
    return lines(
        prompts.time_left(fmt, view, frame),
        table_text.finished_round(fmt, view, large=False)
        or lines(
            table_text.round_in_play(fmt, view, large=False), table_text.yet_to_play(fmt, view)
        ),
        table_text.pointing_lines(fmt, view, view.pile) if view.pile else "",
    )
