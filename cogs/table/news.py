"""Messages of their own: results, reminders, and words from the trainer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.platform.formatter import Formatter, escape_but_links, lines, paragraphs
from bot.platform.message import Button, Screen
from cogs.table import board, buttons, par, results
from engine.events import (
    Arrived,
    Called,
    GameEnded,
    Need,
    News,
    Reminded,
    SetEnded,
    StoodIn,
    TrainerNeeded,
    TrainerSaid,
)
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.players import Person, Player
from engine.table.state import Presence, Stage
from engine.table.views import TableView


def table_news(
    fmt: Formatter, news: News, view: TableView, players: Mapping[int, Player]
) -> Screen | None:
    """None if the news has gone out of date while it waited."""
    _ = fmt._
    playing = view.stage is not Stage.OVER
    # These push a panel up the channel, so each offers a new one.
    hand = ((buttons.show_hand(fmt),),) if playing else ()
    match news:
        case SetEnded():
            return replace(_set_result(fmt, news, players), rows=hand)
        case GameEnded():
            again = fmt.button(_("Play again"), "again", style=ButtonStyle.primary)
            rows = ((again, buttons.scores(fmt)),)
            return Screen(_("Result"), results.game_result(fmt, view), rows, board.TABLE_GREEN)
        case Reminded() if news.moment == view.moment:
            return _ping(fmt, view, players[news.player], _("{name}, it is your turn.", name="{}"))
        case Arrived() if playing:
            welcome = _("{name}, this is your table. Press **Show hand**.", name="{}")
            return _ping(fmt, view, players[news.player], welcome)
        case StoodIn() if playing:
            name = fmt.name(players[news.player])
            seat = next((s for s in view.seats if s.player.number == news.player), None)
            if news.left and seat and seat.player.user and seat.presence is Presence.REMOVED:
                removed = _(
                    "{name} was taken off the table. A stand-in plays their seat.", name=name
                )
                return Screen(content=removed)
            if news.left:
                return Screen(content=_("{name} left. A stand-in plays their seat.", name=name))
            away = _("{name} is away. A stand-in plays until they press a button.", name=name)
            return Screen(content=away, rows=hand)
        case TrainerSaid():
            return Screen(_("📣 From the trainer"), escape_but_links(news.text), hand)
    return None


def _set_result(fmt: Formatter, ended: SetEnded, players: Mapping[int, Player]) -> Screen:
    _ = fmt._
    rounds = (
        results.round_won(fmt, number, players[won[0]], won[1])
        for number, won in enumerate(ended.rounds, 1)
        if won
    )
    own = Counter(won[0] for won in ended.rounds if won) - Counter(ended.stood_in)
    earned = {players[n]: (int(n in ended.credited), own[n]) for n in ended.stood_in}
    result = lines(
        results.set_won(fmt, ended.number, [players[n] for n in ended.winners]),
        results.stand_in_note(fmt, earned),
    )
    title = _("Set {number}", number=ended.number)
    outcomes = {players[outcome.player]: outcome for outcome in ended.outcomes}
    against_par = par.against_par(
        fmt, outcomes, ended.ratings, rounds=len(ended.rounds), explain=ended.number == 1
    )
    return Screen(title, paragraphs(lines(*rounds), result, against_par), colour=board.TABLE_GREEN)


def _ping(fmt: Formatter, view: TableView, player: Player, sentence: str) -> Screen | None:
    """A mention adds its target to a private thread, so only those who belong are mentioned."""
    here = [p.player for p in view.seats + view.waiting if p.presence is Presence.HERE]
    if player.user is None or player not in here:
        return None
    content = sentence.format(f"<@{player.user}>")
    return Screen(content=content, pings=(player.user,), rows=((buttons.show_hand(fmt),),))


def for_trainers(
    fmt: Formatter, news: Called | TrainerNeeded, view: Overview, *, private: bool
) -> Screen | None:
    """Where players could read it, it gives no reason."""
    _ = fmt._
    callers = {player.number: player for player in view.people}
    match news:
        case Called() if news.player in callers:
            name = fmt.name(callers[news.player])
            why = _(
                "🙋 {name} calls the trainer, from table {number}.", name=name, number=news.table
            )
        case TrainerNeeded(Need.SURVEY) if view.progress.phase is Phase.SURVEY:
            why = _("🔔 The last game is over. Everyone stays silent until you end the survey.")
        case TrainerNeeded(Need.RESTARTED):
            why = _("The bot has restarted, so your panel is out of date.")
        case _:
            return None
    users = tuple(trainer.user for trainer in view.trainers)
    why = why if private else _("Please look at your panel.")
    content = f"{_mentions(users)} {why}"
    return Screen(content=content, pings=users, rows=((open_panel(fmt),),))


def replaced_panel(fmt: Formatter, *, trainer: bool) -> Screen:
    _ = fmt._
    button = open_panel(fmt) if trainer else buttons.show_hand(fmt)
    moved = _("This panel has moved to a newer message.")
    return Screen(content=moved, rows=((button,),), layout=not trainer)


def open_panel(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Open the panel"), "panel", style=ButtonStyle.primary)


def trainer_added(fmt: Formatter, user: int) -> Screen:
    _ = fmt._
    content = _("{name} is now a trainer of this tournament.", name=_mentions((user,)))
    return Screen(content=content, pings=(user,), rows=((open_panel(fmt),),))


def stopped_by(fmt: Formatter, moderator: int, trainers: Sequence[Person]) -> Screen:
    """It mentions the moderator too, but pings only the trainers."""
    _, users = fmt._, tuple(trainer.user for trainer in trainers)
    said = _("{moderator} has ended this tournament.", moderator=_mentions((moderator,)))
    content = lines(_mentions(users), said)
    return Screen(content=content, pings=users, rows=((open_panel(fmt),),))


def _mentions(users: tuple[int, ...]) -> str:
    return ", ".join(f"<@{user}>" for user in users)


def welcome(fmt: Formatter, users: tuple[int, ...]) -> str:
    _ = fmt._
    return _("Welcome to this table, {names}.", names=_mentions(users))
