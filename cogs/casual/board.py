"""A casual game has one public board, from its lobby until it closes."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Button, Screen
from cogs.table import buttons, results
from cogs.table.board import TABLE_GREEN, board
from cogs.table.frame import Frame
from engine.casual.views import CasualView
from engine.events import Ending
from engine.phrases import N_
from engine.players import Level, Player
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.table.state import Stage
from engine.table.views import TableView

LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}


def draw_board(fmt: Formatter, game: CasualView) -> Screen:
    _, view = fmt._, game.table
    if view.stage is Stage.LOBBY:
        return _lobby(fmt, view, game.host)
    if view.stage is Stage.OVER:
        return closed(fmt, view)
    away = _("Everyone is away. Press **Show hand** to play on, or the table closes soon.")
    return board(fmt, view, Frame(pause="" if view.attended else away))


def hosting_buttons(fmt: Formatter, view: TableView) -> tuple[Button, ...]:
    _ = fmt._
    row = [
        fmt.button(_("Deal"), "deal", style=ButtonStyle.primary),
        fmt.button(_("Add computer"), "computer"),
    ]
    if any(seat.player.computer for seat in view.seats):
        row.append(fmt.button(_("Remove computer"), "fewer"))
    return tuple(row)


def _lobby(fmt: Formatter, view: TableView, host: int | None) -> Screen:
    """The text must suit every reader, whether or not they have a seat."""
    _ = fmt._
    about = _.ngettext(
        "A quick card game of {count} set.",
        "A quick card game of {count} sets.",
        view.set_limit or 1,
    )
    people = sum(not seat.player.computer for seat in view.seats)
    welcome = _("Anyone can **Join**.") if people < MAX_SEATS else ""
    taken = _("**Seats: {taken} of {total}**", taken=len(view.seats), total=MAX_SEATS)
    seats = (f"▫️ {_seat_line(fmt, host, seat.player)}" for seat in view.seats)
    if len(view.seats) < MIN_SEATS:
        status = _("It takes three to play. The host can fill seats with computers.")
    elif people < len(view.seats) == MAX_SEATS:
        status = _("The host can deal. A computer gives its seat to whoever joins.")
    else:
        status = _("The host can deal.")
    row = buttons.join(fmt, highlighted=True), buttons.leave(fmt)
    text = paragraphs(f"{about} {welcome}", lines(taken, *seats), status)
    return Screen("Kwikslag", text, (row, hosting_buttons(fmt, view)), TABLE_GREEN)


def _seat_line(fmt: Formatter, host: int | None, player: Player) -> str:
    _ = fmt._
    name = fmt.name(player)
    if player.level:
        return f"{name} ({_(LEVELS[player.level])})"
    return _("{name} (host)", name=name) if player.user == host else name


def closed(fmt: Formatter, view: TableView) -> Screen:
    """The board keeps the winners of the last rounds. The result has a message of its own."""
    _ = fmt._
    why = results.ended_early(fmt, view) if view.ending is Ending.INTERRUPTED else ""
    rounds = lines(*(results.round_result(fmt, view, r, with_card=True) for r in view.rounds))
    is_closed = _("This table is closed. Open a new one with `/table start`.")
    return Screen(text=paragraphs(rounds, lines(is_closed, why)))
