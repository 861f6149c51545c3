"""A table's one public message."""

from discord import ButtonStyle

from bot.platform.message import Button, Row, Screen
from cogs.screens import results, table_text
from cogs.screens.formatter import Formatter, lines, paragraphs
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.table.state import Stage
from engine.table.views import TableView
from engine.tournament.views import Progress

TABLE_GREEN = 0x2E7D32
# Sets a board's `Show hand` apart from that of any other message.
MARK = 0


def board(fmt: Formatter, view: TableView, progress: Progress | None) -> Screen:
    """Of a casual table, or of one that is practising. A silent table has none."""
    _ = fmt._
    if view.stage is Stage.LOBBY:
        return _lobby(fmt, view)
    if view.stage is Stage.OVER:
        return game_over(fmt, view)
    if progress:
        read = fmt.button(_("Read the rules"), "rules", style=ButtonStyle.success)
        buttons: Row = read, show_hand(fmt, MARK), call_trainer(fmt)
        welcome = _("Read the rules, then practise. You may talk here, and nothing counts yet.")
    else:
        buttons, welcome = (show_hand(fmt, MARK), fmt.button(_("Rules"), "rules")), ""
    text = paragraphs(
        welcome,
        table_text.story_so_far(fmt, view, every_round=True),
        table_text.seats(fmt, view),
        table_text.prompt(fmt, view, progress),
    )
    return Screen(table_text.title(fmt, view, progress), text, (buttons,), TABLE_GREEN)


def marks(fmt: Formatter) -> set[str]:
    """Button IDs that only a board has, by which one can be found again in a channel."""
    return {fmt.id("join"), show_hand(fmt, MARK).id}


def show_hand(fmt: Formatter, *mark: int) -> Button:
    _ = fmt._
    return fmt.button(_("Show hand"), "hand", *mark, style=ButtonStyle.primary)


def silent_buttons(fmt: Formatter) -> tuple[Button, ...]:
    """Slash commands do not work in the hall."""
    _ = fmt._
    return scores(fmt), call_trainer(fmt), fmt.button(_("Leave"), "leave")


def call_trainer(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Call the trainer"), "call")


def scores(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Standings"), "scores")


def lobby_seats(fmt: Formatter, view: TableView) -> str:
    _ = fmt._
    names = (
        _("{name} (host)", name=fmt.name(seat.player))
        if seat.player.user == view.host
        else fmt.name(seat.player)
        for seat in view.seats
    )
    taken = _("**Seats: {taken} of {total}**", taken=len(view.seats), total=MAX_SEATS)
    return lines(taken, *(f"▫️ {name}" for name in names))


def _lobby(fmt: Formatter, view: TableView) -> Screen:
    _ = fmt._
    about = _.ngettext(
        "A quick card game of {count} set. Press **Join** to play.",
        "A quick card game of {count} sets. Press **Join** to play.",
        view.set_limit or 1,
    )
    if len(view.seats) < MIN_SEATS:
        status = _("It takes three to play. The host can fill seats with computers.")
    else:
        status = _("The host can deal.")
    row = (
        fmt.button(_("Join"), "join", style=ButtonStyle.success),
        fmt.button(_("Leave"), "leave"),
        fmt.button(_("Add computer"), "computer"),
        fmt.button(_("Deal"), "deal", style=ButtonStyle.primary),
    )
    return Screen(
        "Kwikslag", paragraphs(about, lobby_seats(fmt, view), status), (row,), TABLE_GREEN
    )


def game_over(fmt: Formatter, view: TableView) -> Screen:
    _ = fmt._
    if view.previous is None:
        return Screen(text=_("This table is closed. Open a new one with `/table start`."))
    text = paragraphs(
        table_text.story_so_far(fmt, view, every_round=False), results.game_result(fmt, view)
    )
    return Screen(_("Game over"), text, (again_row(fmt),), TABLE_GREEN)


def again_row(fmt: Formatter) -> Row:
    _ = fmt._
    again = fmt.button(_("Play again"), "again", style=ButtonStyle.primary)
    return again, scores(fmt)
