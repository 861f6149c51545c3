"""A player's private panel: what to do, the round in play, their hand, and the rest in small."""

from dataclasses import replace
from typing import NamedTuple

from bot.platform.formatter import Formatter, lines
from bot.platform.message import Row, Screen, small
from bot.wording.gestures import TAP
from cogs.exercise.screens import tournament_text
from cogs.table import board, buttons, panel_buttons, par, prompts, results, table_text
from engine.cards import Suit
from engine.events import Ending
from engine.exercise.views import Progress
from engine.rules import MIN_SEATS
from engine.table.state import Stage
from engine.table.views import SeatView, TableView

YOUR_MOVE = 0xF9A825
WAITING = 0x607D8B


class Shared(NamedTuple):
    """What is the same on all of a table's panels. Its `table` has short names."""

    table: TableView
    round: str
    to_come: str
    past: str
    place: str


def shared_parts(fmt: Formatter, view: TableView, progress: Progress | None) -> Shared:
    _ = fmt._
    table = table_text.with_short_names(view)
    if table.stage in (Stage.LOBBY, Stage.OVER):
        return Shared(table, "", "", "", "")
    place = table_text.place(fmt, table, progress)
    if table.pile:
        hint = small(_("{sign} draws attention to a card.", sign=TAP))
        return Shared(table, table_text.fingers(fmt, table, table.pile) or hint, "", "", place)
    past = lines(
        table_text.last_round(fmt, table),
        table_text.score(fmt, table),
        table_text.comings_and_goings(fmt, table),
    )
    in_play = table_text.round_in_play(fmt, table, large=True)
    return Shared(table, in_play, table_text.yet_to_play(fmt, table), past, place)


def panel(fmt: Formatter, view: SeatView, progress: Progress | None, shared: Shared) -> Screen:
    table = view.table
    if table.stage is Stage.LOBBY:
        return _in_lobby(fmt, view)
    if table.stage is Stage.OVER:
        return _game_over(fmt, view)

    paused = bool(progress and progress.paused)
    if table.pile:
        rows = panel_buttons.pile(fmt, view, table.pile, paused=paused)
        own = _own_card(fmt, view)
    else:
        rows = panel_buttons.hand(fmt, view, paused=paused)
        own = _hand_in_words(fmt, view)
    if table.mode.silent and table.stage is Stage.PLAYING:
        rows += panel_buttons.gestures(fmt, view, paused=paused)
    return Screen(
        text=lines(
            prompts.for_player(fmt, view, progress),
            small(prompts.time_left(fmt, table, progress)),
            _tournament_news(fmt, view, progress) if progress else "",
            shared.round,
            small(lines(shared.to_come, own)),
        ),
        rows=(*rows, panel_buttons.last_row(fmt, view, progress)),
        colour=YOUR_MOVE if not paused and (view.playable or table.pile) else WAITING,
        notice=tournament_text.notice(fmt, progress, table.number) if progress else "",
        footer=lines(
            shared.past,
            _tournament_reminders(fmt, view, progress) if progress and not table.pile else "",
            shared.place,
        ),
        layout=True,
    )


def beside_play(fmt: Formatter, rules: Screen, view: SeatView, progress: Progress | None) -> Screen:
    """Play goes on while someone reads, so they are told of their turn."""
    if not view.playable or (progress and progress.paused):
        return rules
    _ = fmt._
    turn = _("**Your turn:** press **Show hand** to play.")
    return replace(rules, footer=turn, colour=YOUR_MOVE)


def _in_lobby(fmt: Formatter, view: SeatView) -> Screen:
    _ = fmt._
    table = view.table
    rules = buttons.rules(fmt), panel_buttons.refresh(fmt)
    stay = _("You have a seat. Your cards appear here at the deal, so keep this message open.")
    if table.seats[view.seat].player.user != table.host:
        seated = _("Wait for the host to deal.")
        return Screen(text=seated, rows=(rules,), colour=WAITING, footer=stay)
    if len(table.seats) < MIN_SEATS:
        text = _("It takes three to play. Wait for others, or press **Add computer**.")
    else:
        text = _("Press **Deal** once everyone has joined.")
    footer = lines(stay, _("`/table stop` closes the table."))
    return Screen(
        text=text, rows=(board.hosting(fmt, table), rules), footer=footer, colour=YOUR_MOVE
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
    rows: tuple[Row, ...] = (panel_buttons.why(fmt, view),)
    return Screen(text=text, rows=rows, colour=WAITING, footer=table_text.last_round(fmt, table))


def _hand_in_words(fmt: Formatter, view: SeatView) -> str:
    """Without faces, its buttons may not tell ♣ from ♠."""
    if fmt.faces:
        return ""
    ranks = {suit: [card.rank for card in view.hand if card.suit is suit] for suit in Suit}
    return " · ".join("\u00a0".join([fmt.suit(s), *held]) for s, held in ranks.items() if held)


def _own_card(fmt: Formatter, view: SeatView) -> str:
    """Without faces, the button that takes a pile does not show it."""
    _ = fmt._
    card = next(play.card for play in view.table.plays if play.seat == view.seat)
    return "" if fmt.faces else _("You played {card}.", card=fmt.card_in_full(card))


def _tournament_news(fmt: Formatter, view: SeatView, progress: Progress) -> str:
    """What must not be missed. The start of a game lasts until its first round is played."""
    _ = fmt._
    table = view.table
    if progress.hurried:
        return _("⏳ **Others are waiting, so turns are short.**")
    if progress.warned and progress.bell:
        return _("⏳ **This game is about to end.**")
    if table.rounds or table.pile or table.set_number > 1:
        return ""
    if table.mode.rated:
        return small(par.last_game(fmt, table.seats[view.seat]))
    if view.last_game is None:
        return tournament_text.silence(fmt) if table.game and progress.style.self_guided else ""
    if came_from := table.seats[view.seat].came_from:
        where = _("**You move from table {old} to table {new}.**", old=came_from, new=table.number)
    else:
        where = _("**You stay at table {number}.**", number=table.number)
    return lines(_("🔔 In the last game you won {score}.", score=fmt.score(*view.last_game)), where)


def _tournament_reminders(fmt: Formatter, view: SeatView, progress: Progress) -> str:
    _ = fmt._
    table = view.table
    if progress.style.self_guided and not table.game:
        return _(
            "This is practice. Press **Next** when you are sure: the rules are then taken away."
        )
    called = "🙋 " + _("The trainer has been called.") if table.seats[view.seat].calling else ""
    gathering = _("The clock starts once everyone has pressed **Show hand**.")
    return lines(called, tournament_text.bell(fmt, progress) or gathering * table.gathering)
