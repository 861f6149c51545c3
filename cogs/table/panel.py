"""A player's private panel shows what to do, the round in play, their hand and the score."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bot.platform.formatter import Formatter
from bot.platform.markup import lines
from bot.platform.message import Screen, small_print
from bot.wording.gestures import TAP
from cogs.table import panel_buttons, prompts, table_text
from cogs.table.frame import Frame
from engine.table.state import Stage
from engine.table.views import SeatView, TableView

YOUR_MOVE = 0xF9A825
WAITING = 0x607D8B


class SharedParts(NamedTuple):
    """These parts are the same on all of a table's panels. `table` has shortened names."""

    table: TableView
    round: str
    to_come: str
    past: str
    position: str


def shared_parts(fmt: Formatter, view: TableView, games: int) -> SharedParts:
    _ = fmt._
    table = table_text.with_short_names(view)
    position = table_text.position(fmt, table, games)
    if table.pile:
        hint = small_print(_("{sign} draws attention to a card.", sign=TAP))
        return SharedParts(
            table, table_text.pointing_lines(fmt, table, table.pile) or hint, "", "", position
        )
    finished = table_text.finished_round(fmt, table, large=True)
    past = lines(
        "" if finished else table_text.last_round(fmt, table),
        table_text.score(fmt, table),
        table_text.stand_ins_and_waiting(fmt, table),
    )
    if finished:
        result = lines(
            table_text.last_winner(fmt, table), finished, table_text.last_set(fmt, table)
        )
        return SharedParts(table, result, "", past, position)
    in_play = table_text.round_in_play(fmt, table, large=True)
    return SharedParts(table, in_play, table_text.yet_to_play(fmt, table), past, position)


def panel(fmt: Formatter, view: SeatView, frame: Frame, shared: SharedParts) -> Screen:
    table = view.table
    paused = bool(frame.pause)
    if table.pile:
        rows = panel_buttons.pile(fmt, view, table.pile, paused=paused)
        own = _own_card(fmt, view)
    else:
        rows = panel_buttons.hand(fmt, view, paused=paused)
        own = lines(_hand_in_words(fmt, view), thumbs_line(fmt, view))
    if table.silent and table.stage is Stage.PLAYING:
        rows += panel_buttons.gestures(fmt, view, paused=paused)
    return Screen(
        text=lines(
            prompts.for_player(fmt, view, frame),
            small_print(prompts.time_left(fmt, table, frame)),
            prompts.played_for_you(fmt, view),
            frame.news,
            shared.round,
            small_print(lines(shared.to_come, own)),
        ),
        rows=(*rows, panel_buttons.last_row(fmt, view, frame)),
        colour=YOUR_MOVE if not paused and (view.playable or table.pile) else WAITING,
        notice=frame.notice,
        footer=lines(
            shared.past,
            "" if table.pile else frame.reminders,
            shared.position,
        ),
        layout=True,
    )


def rules_during_play(fmt: Formatter, rules: Screen, view: SeatView, frame: Frame) -> Screen:
    """Play goes on while someone reads, so they are told of their turn."""
    if not view.playable or frame.pause:
        return rules
    _ = fmt._
    turn = _("**Your turn:** press **Show hand** to play.")
    return replace(rules, footer=turn, colour=YOUR_MOVE)


def _hand_in_words(fmt: Formatter, view: SeatView) -> str:
    """List the hand, since ♣ and ♠ look alike on buttons without card faces."""
    if fmt.faces:
        return ""
    suits = groupby(panel_buttons.in_order(view), lambda card: card.suit)
    return " · ".join("\u00a0".join([fmt.suit(s), *(c.rank for c in held)]) for s, held in suits)


def thumbs_line(fmt: Formatter, view: SeatView) -> str:
    _, suit = fmt._, panel_buttons.marked_suit(view)
    return _("👍 Thumbs ({suit}) beat the other suits.", suit=fmt.suit(suit)) if suit else ""


def _own_card(fmt: Formatter, view: SeatView) -> str:
    """Without faces, the button that takes a pile does not show it."""
    _ = fmt._
    card = next(play.card for play in view.table.plays if play.seat == view.seat)
    return "" if fmt.faces else _("You played {card}.", card=fmt.card_in_full(card))
