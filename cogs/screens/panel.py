"""A player's private panel: the whole table as well as their hand, so that nobody scrolls."""

from discord import ButtonStyle

from bot.platform.message import Button, Menu, Option, Row, Screen
from bot.wording.names import plain_name
from cogs.screens import board, table_text, tournament_text
from cogs.screens.formatter import Formatter, in_rows, lines, paragraphs
from engine.cards import Card, Suit
from engine.table.state import Mode, Pile, Presence, Stage
from engine.table.views import SeatView
from engine.tournament.views import Progress

YOUR_MOVE = 0xF9A825
WAITING = 0x607D8B


def panel(fmt: Formatter, view: SeatView, progress: Progress | None) -> Screen:
    _ = fmt._
    table = view.table
    if table.stage is Stage.LOBBY:
        text = _("You have a seat. Your cards appear here at the deal, so keep this message open.")
        return Screen(text=text, rows=((refresh(fmt), fmt.button(_("Rules"), "rules")),))
    if table.stage is Stage.OVER:
        return board.game_over(fmt, table)

    paused = bool(progress and progress.paused)
    away = table.seats[view.seat].presence is not Presence.HERE
    text = paragraphs(
        _guidance(fmt, view, progress) if progress and progress.style.self_guided else "",
        _since_the_bell(fmt, view),
        table_text.story_so_far(fmt, table, every_round=False),
        table_text.seats(fmt, table, view.seat),
        lines(
            _("A stand-in is playing for you. Press **Refresh** to take over.") if away else "",
            table_text.prompt(fmt, table, progress, view.seat),
            _("⏳ **This game is about to end.**") if progress and progress.warned else "",
        ),
        _hand_in_words(fmt, view),
    )
    if table.pile:
        rows = _pile_rows(fmt, view, table.pile, enabled=not paused)
    else:
        rows = in_rows([_card(fmt, view, card, enabled=not paused) for card in _grouped(view)], 3)
    if table.mode.silent and table.stage is Stage.PLAYING:
        rows += (_gestures(fmt, view),)
    colour = YOUR_MOVE if not paused and (view.playable or table.pile) else WAITING
    rows += (_other_buttons(fmt, view, progress),)
    notice = tournament_text.notice(fmt, progress, table.number) if progress else ""
    return Screen(table_text.title(fmt, table, progress), text, rows, colour, notice=notice)


def refresh(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Refresh"), "refresh")


def _since_the_bell(fmt: Formatter, view: SeatView) -> str:
    """How the player did and where they went, until the new game's first round is over."""
    _ = fmt._
    table = view.table
    if view.last_game is None or table.rounds or table.set_number > 1:
        return ""
    if came_from := table.seats[view.seat].came_from:
        where = _("**You move from table {old} to table {new}.**", old=came_from, new=table.number)
    else:
        where = _("**You stay at table {number}.**", number=table.number)
    return lines(_("🔔 In the last game you won {score}.", score=fmt.score(*view.last_game)), where)


def _grouped(view: SeatView) -> list[Card]:
    """By suit, and within a suit as dealt: sorting by strength would teach a rule."""
    return [card for suit in Suit for card in view.hand if card.suit is suit]


def _hand_in_words(fmt: Formatter, view: SeatView) -> str:
    _ = fmt._
    suits = [
        f"{fmt.suit(suit)} {' '.join(card.rank for card in view.hand if card.suit is suit)}"
        for suit in Suit
        if any(card.suit is suit for card in view.hand)
    ]
    return _("Your hand: {cards}", cards=" · ".join(suits)) if suits else ""


def _card(fmt: Formatter, view: SeatView, card: Card, *, enabled: bool) -> Button:
    playable = enabled and card in view.playable
    return fmt.button(
        str(card),
        "play",
        view.table.number,
        view.table.moment,
        card,
        style=ButtonStyle.primary if playable else ButtonStyle.secondary,
        enabled=playable,
        emoji=fmt.faces.get(card),
    )


def _pile_rows(fmt: Formatter, view: SeatView, pile: Pile, *, enabled: bool) -> tuple[Row, ...]:
    _ = fmt._
    at = (view.table.number, view.table.moment)
    take = fmt.button(_("Take the pile"), "take", *at, style=ButtonStyle.success, enabled=enabled)
    claimed = enabled and pile.can_object(view.seat)
    objection = fmt.button(_("Object"), "object", *at, style=ButtonStyle.danger, enabled=claimed)
    fingers = [
        fmt.button(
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


def _gestures(fmt: Formatter, view: SeatView) -> Row:
    _ = fmt._
    table = view.table
    on_show = [play.card for play in table.plays] or (
        table.previous.cards if table.previous else ()
    )
    options = [
        Option(_(word), gesture, emoji) for gesture, (emoji, word) in table_text.GESTURES.items()
    ]
    options += [Option(_("Tap {card}", card=card), str(card), "☝️") for card in on_show]
    return (Menu(_("Make a gesture…"), fmt.id("gesture"), tuple(options)),)


def _other_buttons(fmt: Formatter, view: SeatView, progress: Progress | None) -> Row:
    _ = fmt._
    table = view.table
    buttons = [refresh(fmt)]
    if table.mode.silent and progress and progress.style.has_trainer:
        buttons += board.silent_buttons(fmt)
    elif not table.mode.silent:
        rules = _("Rules") if table.mode is Mode.CASUAL else _("Read the rules")
        buttons.append(fmt.button(rules, "rules"))
        if table.previous:
            buttons.append(fmt.button(_("Why did it win?"), "why", *table.previous.cards))
        if progress and progress.style.has_trainer:
            buttons.append(board.call_trainer(fmt))
    if (
        progress
        and progress.style.self_guided
        and (table.stage is Stage.RESTING or not table.mode.silent)
    ):
        style = ButtonStyle.success if table.stage is Stage.RESTING else ButtonStyle.secondary
        buttons.append(fmt.button(_("Next"), "next", progress.steps, style=style))
    return tuple(buttons)


def _guidance(fmt: Formatter, view: SeatView, progress: Progress) -> str:
    """What a trainer would say aloud."""
    _ = fmt._
    table = view.table
    if not table.game:
        return _(
            "This is practice. Press **Next** when you are sure: the rules are then taken away."
        )
    if table.stage is Stage.RESTING:
        return _("🔔 That was this game. Press **Next** to go on.")
    if table.rounds:
        return ""
    return tournament_text.silence(fmt) if table.game == 1 else ""
