"""This module draws a player's panel in a casual game."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from cogs.casual import board
from cogs.table import buttons, panel_buttons, results, table_text
from cogs.table.frame import Frame
from cogs.table.panel import WAITING, YOUR_MOVE
from cogs.table.seat_panel import seat_panel, without_seat
from engine.casual.state import CasualGame
from engine.events import Ending
from engine.rules import MIN_SEATS
from engine.table.state import Stage
from engine.table.views import SeatView, seat_view, table_view


def draw(fmt: Formatter, game: CasualGame, user: int, rules: Screen | None) -> Screen:
    table = game.only_table
    seat = table.find(user)
    if seat is None or table.seats[seat].gone:
        return without_seat(fmt, removed=game.has_removed(user))
    if rules or table.stage is Stage.PLAYING:
        return seat_panel(fmt, table, seat, 0, lambda view: Frame(), rules)
    view = seat_view(table, seat, table_text.with_short_names(table_view(table)))
    return _game_over(fmt, view) if game.over else _in_lobby(fmt, view, hosting=user == game.host)


def _in_lobby(fmt: Formatter, view: SeatView, *, hosting: bool) -> Screen:
    _ = fmt._
    table = view.table
    rules = buttons.rules(fmt), panel_buttons.refresh(fmt)
    stay = _("You have a seat. Your cards appear here at the deal, so keep this message open.")
    if not hosting:
        seated = _("Wait for the host to deal.")
        return Screen(text=seated, rows=(rules,), colour=WAITING, footer=stay)
    if len(table.seats) < MIN_SEATS:
        text = _("It takes three to play. Wait for others, or press **Add computer**.")
    else:
        text = _("Press **Deal** once everyone has joined.")
    text += " " + _("`/table stop` closes the table.")
    return Screen(
        text=text, rows=(board.hosting_buttons(fmt, table), rules), footer=stay, colour=YOUR_MOVE
    )


def _game_over(fmt: Formatter, view: SeatView) -> Screen:
    """The result itself is posted once, for everyone."""
    _ = fmt._
    table = view.table
    if table.previous is None:
        return board.closed(fmt, table)
    own = _("You won {score}.", score=fmt.score(*table.seats[view.seat].earned))
    text = lines(results.ended_early(fmt, table) or _("**The game is over.**"), own)
    if table.ending is Ending.INTERRUPTED:
        return Screen(text=text, colour=WAITING)
    last_round = lines(
        table_text.last_winner(fmt, table),
        table_text.finished_round(fmt, table, large=True),
        table_text.last_set(fmt, table),
    )
    rows = (panel_buttons.why(fmt, view),)
    return Screen(text=paragraphs(text, last_round), rows=rows, colour=WAITING)
