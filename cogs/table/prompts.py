"""A screen's first line says what the table is waiting for, and for how long."""

from bot.platform.formatter import Formatter
from cogs.table import results
from cogs.table.frame import Frame
from engine.events import Automatic
from engine.table.state import Pile, Referee, Stage
from engine.table.views import SeatView, TableView


def for_player(fmt: Formatter, view: SeatView, frame: Frame) -> str:
    _ = fmt._
    table = view.table
    if frame.pause:
        return frame.pause
    if table.stage is Stage.RESTING and frame.resting:
        return frame.resting
    if table.seats[view.seat].stood_in:
        return _("A stand-in is playing for you. Press **Refresh** to take over.")
    if table.stage is Stage.RESTING:
        return _("This table is resting. Press **Refresh** to play on.")
    if not view.playable:
        return waiting_for(fmt, table, view.seat)
    if table.plays_itself:
        return _("**Your turn:** you can play only one card, so it will play itself.")
    if not table.plays:
        return _("**Your turn:** open with any card.")
    if view.playable[0].suit is (suit := table.plays[0].card.suit):
        return _("**Your turn:** follow with **{suit}**.", suit=fmt.suit(suit))
    return _("**Your turn:** you have no {suit}, so play any card.", suit=fmt.suit(suit))


def played_for_you(fmt: Formatter, view: SeatView) -> str:
    _, last = fmt._, view.last_play
    if last is None or last.automatic is not Automatic.MISSED_TURN:
        return ""
    return _("⏰ Time ran out, so {card} was played for you.", card=fmt.card(last.card))


def for_board(fmt: Formatter, view: TableView, frame: Frame) -> str:
    _ = fmt._
    if frame.pause:
        return frame.pause
    if view.stage is not Stage.PLAYING:
        return frame.resting or _("This table is resting. Press **Show hand** to play on.")
    if view.gathering:
        return _("The clock starts once everyone has pressed **Show hand**.")
    return waiting_for(fmt, view)


def waiting_for(fmt: Formatter, view: TableView, you: int | None = None) -> str:
    """Say whose card the table is waiting for, or what it must decide about the pile."""
    _ = fmt._
    if view.pile:
        return _pile(fmt, view, view.pile, you)
    seat = view.seats[view.turn or 0]
    name = results.with_stand_in_label(fmt, seat, fmt.name(seat.player))
    return _("Waiting for **{name}**", name=name)


def _pile(fmt: Formatter, view: TableView, pile: Pile, seat: int | None) -> str:
    _ = fmt._
    if view.referee is Referee.AGREE and pile.disputed:
        return _("**The table disagrees.** Nobody gets the pile unless all agree.")
    if view.referee is Referee.AGREE:
        if seat is not None and pile.claim is not None and pile.fingers[seat] is None:
            return _("**The table waits for you.** Press the card that won: all must agree.")
        return _("**Whose pile is it?** Press the card that won: all must agree.")
    if pile.disputed:
        return _("**The table disagrees.** Press the card that won: most votes win.")
    if view.referee is Referee.VOTE:
        return _("**Whose pile is it?** Press the card that won: most votes win.")
    if pile.claim is None:
        return _("**Whose pile is it?** Press the card that won.")
    name = fmt.name(view.seats[pile.claim].player)
    if seat is None or pile.fingers[seat] == pile.claim:
        return _("**The pile goes to {name}**, unless someone objects.", name=name)
    return _("**The pile goes to {name}.** Press that card to agree, or object.", name=name)


def time_left(fmt: Formatter, view: TableView, frame: Frame) -> str:
    _ = fmt._
    if not view.time_allowed or frame.pause:
        return ""
    if view.nearly_up:
        return _("⏳ **Time is nearly up.**")
    length, pile = fmt.duration(view.time_allowed), view.pile
    if pile is None:
        return _("⏱️ {length} for this turn.", length=length)
    if view.referee is Referee.CLAIM and pile.claim is not None and not pile.disputed:
        return _("⏱️ {length} to object.", length=length)
    return _("⏱️ {length} to decide.", length=length)
