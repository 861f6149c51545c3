"""The hall's public messages. None of them says anything of a table."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.platform.formatter import Formatter, in_pages, lines, paragraphs
from bot.platform.message import Row, Screen
from cogs.exercise.screens import tournament_text
from cogs.table import board, buttons
from engine.exercise.state import Phase
from engine.exercise.views import Progress

CONTENT_LENGTH = 2000
MOST_PINGS = 100


def hall_board(fmt: Formatter, progress: Progress, home: int | None) -> Screen:
    _ = fmt._
    if progress.phase is Phase.SILENCE:
        title = tournament_text.game_title(fmt, progress)
        text = paragraphs(
            _("Press **Show hand** once. Your cards then follow you from table to table."),
            lines(tournament_text.silence(fmt), tournament_text.clock(fmt, progress)),
        )
        join = buttons.join(fmt)
        rows: tuple[Row, ...] = (buttons.show_hand(fmt),), (*buttons.silent_buttons(fmt), join)
    else:
        title = _("The games are over")
        text, row = tournament_text.closing_words(fmt, progress, home)
        rows = row, (buttons.scores(fmt),)
    return Screen(
        tournament_text.marked(fmt, title, rehearsal=progress.rehearsal),
        text,
        rows,
        board.TABLE_GREEN,
        notice=tournament_text.notice(fmt, progress),
    )


def mentions(users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """Name all these people, in as few messages as Discord allows."""
    named = {f"<@{user}>": user for user in sorted(users)}
    return [
        Screen(content=" ".join(page), pings=tuple(named[m] for m in page if named[m] in pinged))
        for page in in_pages(named, CONTENT_LENGTH, gap=1, most=MOST_PINGS)
    ]


def summons(fmt: Formatter, users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """For those whom their panel does not reach."""
    _ = fmt._
    *others, last = mentions(users, pinged)
    text = _("Your table needs you. Press **Show hand**.")
    return [*others, replace(last, text=text, rows=((buttons.show_hand(fmt),),))]
