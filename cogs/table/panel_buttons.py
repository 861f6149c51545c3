"""These functions make the buttons of a player's panel."""

from functools import partial

from discord import ButtonStyle

from bot.platform.formatter import Formatter, in_rows
from bot.platform.message import Button, Row
from bot.wording.gestures import GESTURES, TAP
from bot.wording.names import plain_name
from cogs.table.frame import Frame
from engine.cards import Card, Suit
from engine.events import Gesture
from engine.rules import MAX_SEATS
from engine.table.state import Pile, Play, Stage
from engine.table.views import SeatView

# More would wrap on a phone.
CARDS_PER_ROW = 4
THUMB = "👍"


def refresh(fmt: Formatter, *, highlighted: bool = False) -> Button:
    _ = fmt._
    return fmt.button(_("Refresh"), "refresh", style=_style(highlighted=highlighted))


def why(fmt: Formatter, view: SeatView) -> tuple[Button, ...]:
    _ = fmt._
    last = view.table.previous
    return (fmt.button(_("Why did it win?"), "why", *last.cards),) if last else ()


def in_order(view: SeatView) -> list[Card]:
    """Sort a hand from weak to strong. With secret rules that would teach one, so only group it."""
    cards = [card for suit in Suit for card in view.hand if card.suit is suit]
    if view.table.public_rules:
        rules, suits = view.rules, list(Suit)
        cards.sort(key=lambda c: (c.suit is rules.thumbs, suits.index(c.suit), rules.strength(c)))
    return cards


def marked_suit(view: SeatView) -> Suit | None:
    return view.rules.thumbs if view.table.public_rules else None


def hand(fmt: Formatter, view: SeatView, *, paused: bool) -> tuple[tuple[Button, ...], ...]:
    thumbs = marked_suit(view)

    def button(card: Card) -> Button:
        face, highlighted = fmt.faces.get(card), not paused and card in view.playable
        mark, at = THUMB if card.suit is thumbs else "", (view.table.number, view.table.version)
        return fmt.button(
            mark if face else str(card),
            "play",
            *at,
            card,
            style=_style(highlighted=highlighted),
            enabled=highlighted,
            emoji=face or mark or None,
        )

    return in_rows([button(card) for card in in_order(view)], CARDS_PER_ROW)


def pile(fmt: Formatter, view: SeatView, pile: Pile, *, paused: bool) -> tuple[Row, ...]:
    """Return a row for each card, in playing order. The player's own choice is highlighted."""
    _ = fmt._
    table = view.table

    def give(play: Play) -> Button:
        face, at = fmt.faces.get(play.card), (table.number, table.version)
        style = _style(highlighted=pile.fingers[view.seat] == play.seat)
        button = partial(fmt.button, style=style, enabled=not paused, emoji=face)
        if play.seat == view.seat:
            return button(_("Take the pile"), "take", *at)
        name = plain_name(_, table.seats[play.seat].player)
        label = name if face else f"{fmt.card_in_full(play.card)} · {name}"
        return button(label, "point", *at, play.seat)

    return tuple(
        (give(play), _gesture_button(fmt, view, play.card, paused)) for play in table.plays
    )


def gestures(fmt: Formatter, view: SeatView, *, paused: bool) -> tuple[Row, ...]:
    """Under six cards without faces a phone fits one row, so the last two gestures are left out."""
    crowded = len(view.table.plays) == MAX_SEATS and not fmt.faces
    offered = list(GESTURES)[:5] if crowded else GESTURES
    return in_rows([_gesture_button(fmt, view, gesture, paused) for gesture in offered])


def _gesture_button(fmt: Formatter, view: SeatView, shown: Gesture | Card, paused: bool) -> Button:
    """The button is highlighted while the others see the gesture."""
    style = _style(highlighted=shown in view.table.seats[view.seat].gestures)
    emoji = GESTURES[shown] if isinstance(shown, Gesture) else TAP
    return fmt.button("", "gesture", shown, style=style, enabled=not paused, emoji=emoji)


def last_row(fmt: Formatter, view: SeatView, frame: Frame) -> Row:
    _ = fmt._
    table = view.table
    resting = table.stage is Stage.RESTING
    row = [
        refresh(fmt, highlighted=not frame.resting if resting else table.seats[view.seat].stood_in)
    ]
    if table.pile:
        can = table.pile.can_object(view.seat) and not frame.pause
        at, red = (table.number, table.version), ButtonStyle.danger
        row = [fmt.button(_("Object"), "object", *at, style=red, enabled=can), *row]
    elif not table.silent:
        rules = _("Rules") if table.public_rules else _("Read the rules")
        row = [*why(fmt, view), fmt.button(rules, "rules"), *row]
    return *row, *frame.buttons


def _style(*, highlighted: bool) -> ButtonStyle:
    return ButtonStyle.primary if highlighted else ButtonStyle.secondary
