"""A player's private panel: the whole table as well as their hand, so that nobody scrolls."""

from discord import ButtonStyle

from bot.platform.message import Button, Menu, Option, Row, Screen
from bot.wording.names import plain_name
from cogs.screens import board, table_text
from cogs.screens.formatter import Pen, in_rows, lines, paragraphs
from engine.cards import Card, Suit
from engine.table.state import Mode, Pile, Presence, Stage
from engine.table.views import SeatView
from engine.tournament.views import Progress

YOUR_MOVE = 0xF9A825
WAITING = 0x607D8B


def panel(pen: Pen, view: SeatView, progress: Progress | None) -> Screen:
    _ = pen._
    table = view.table
    if table.stage is Stage.LOBBY:
        text = _("You have a seat. Your cards appear here at the deal, so keep this message open.")
        return Screen(text=text, rows=((refresh(pen), pen.button(_("Rules"), "rules")),))
    if table.stage is Stage.OVER:
        if not progress:
            return board.game_over(pen, table)
        return board.after_games(pen, progress, refresh(pen))

    paused = bool(progress and progress.paused)
    away = table.seats[view.seat].presence is not Presence.HERE
    text = paragraphs(
        _solo_guide(pen, view, progress) if progress and progress.solo else "",
        _last_game(pen, view),
        table_text.story_so_far(pen, table, every_round=False),
        table_text.seats(pen, table, view.seat),
        lines(
            _("A stand-in is playing for you. Press **Refresh** to take over.") if away else "",
            table_text.prompt(pen, table, progress, view.seat),
        ),
        _hand_in_words(pen, view),
    )
    if table.pile:
        rows = _pile_rows(pen, view, table.pile, enabled=not paused)
    else:
        rows = in_rows([_card(pen, view, card, enabled=not paused) for card in _grouped(view)], 3)
    if table.mode.silent and table.stage is Stage.PLAYING:
        rows += (_gestures(pen, view),)
    colour = YOUR_MOVE if not paused and (view.playable or table.pile) else WAITING
    rows += (_other_buttons(pen, view, progress),)
    return Screen(table_text.title(pen, table, progress), text, rows, colour)


def refresh(pen: Pen) -> Button:
    _ = pen._
    return pen.button(_("Refresh"), "refresh")


def waiting_panel(pen: Pen) -> Screen:
    _ = pen._
    text = _("You get a seat at the next deal. Your cards will appear here.")
    return Screen(text=text, rows=((refresh(pen),),))


def _last_game(pen: Pen, view: SeatView) -> str:
    """The board starts bare after the bell, so each player is told their own result."""
    _ = pen._
    if view.last_game is None or view.table.rounds or view.table.set_number > 1:
        return ""
    return _("🔔 In the last game you won {score}.", score=pen.score(*view.last_game))


def _grouped(view: SeatView) -> list[Card]:
    """By suit, and within a suit as dealt: sorting by strength would teach a rule."""
    return [card for suit in Suit for card in view.hand if card.suit is suit]


def _hand_in_words(pen: Pen, view: SeatView) -> str:
    _ = pen._
    suits = [
        f"{pen.suit(suit)} {' '.join(card.rank for card in view.hand if card.suit is suit)}"
        for suit in Suit
        if any(card.suit is suit for card in view.hand)
    ]
    return _("Your hand: {cards}", cards=" · ".join(suits)) if suits else ""


def _card(pen: Pen, view: SeatView, card: Card, *, enabled: bool) -> Button:
    playable = enabled and card in view.playable
    return pen.button(
        str(card),
        "play",
        view.table.number,
        view.table.moment,
        card,
        style=ButtonStyle.primary if playable else ButtonStyle.secondary,
        enabled=playable,
        emoji=pen.faces.get(card),
    )


def _pile_rows(pen: Pen, view: SeatView, pile: Pile, *, enabled: bool) -> tuple[Row, ...]:
    _ = pen._
    at = (view.table.number, view.table.moment)
    take = pen.button(_("Take the pile"), "take", *at, style=ButtonStyle.success, enabled=enabled)
    claimed = enabled and pile.claim is not None
    objection = pen.button(_("Object"), "object", *at, style=ButtonStyle.danger, enabled=claimed)
    fingers = [
        pen.button(
            _("Point at {name}", name=plain_name(_, shown.player)),
            "point",
            *at,
            seat,
            style=ButtonStyle.primary if pile.fingers[view.seat] == seat else ButtonStyle.secondary,
            enabled=enabled,
        )
        for seat, shown in enumerate(view.table.seats)
    ]
    return (take, objection), *in_rows(fingers, 3)


def _gestures(pen: Pen, view: SeatView) -> Row:
    _ = pen._
    table = view.table
    on_show = [play.card for play in table.plays] or (
        table.previous.cards if table.previous else ()
    )
    options = [
        Option(_(word), gesture, emoji) for gesture, (emoji, word) in table_text.GESTURES.items()
    ]
    options += [Option(_("Tap {card}", card=card), str(card), "☝️") for card in on_show]
    return (Menu(_("Make a gesture…"), pen.id("gesture"), tuple(options)),)


def _other_buttons(pen: Pen, view: SeatView, progress: Progress | None) -> Row:
    _ = pen._
    table = view.table
    buttons = [refresh(pen)]
    if table.mode.silent and progress and not progress.solo:
        buttons += board.silent_buttons(pen)
    elif not table.mode.silent:
        rules = _("Rules") if table.mode is Mode.CASUAL else _("Read the rules")
        buttons.append(pen.button(rules, "rules"))
        if table.previous:
            buttons.append(pen.button(_("Why did it win?"), "why", *table.previous.cards))
    if progress and progress.solo and (table.stage is Stage.RESTING or not table.mode.silent):
        style = ButtonStyle.success if table.stage is Stage.RESTING else ButtonStyle.secondary
        buttons.append(pen.button(_("Next"), "next", progress.steps, style=style))
    return tuple(buttons)


def _solo_guide(pen: Pen, view: SeatView, progress: Progress) -> str:
    """What a trainer would say aloud."""
    _ = pen._
    table = view.table
    if not table.game:
        return _(
            "This is practice. Press **Next** when you are sure: the rules are then taken away."
        )
    if table.stage is Stage.RESTING:
        return _("🔔 That was this game. Press **Next** to go on.")
    if table.rounds:
        return ""
    return board.silence(pen) if table.game == 1 else _("You have moved to a new table.")
