"""Messages of their own: results, reminders, and words from the trainer."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.platform.message import Screen
from cogs.screens import board, table_text
from cogs.screens.formatter import Formatter, escape, lines, paragraphs
from engine.events import (
    Arrived,
    BellWarned,
    GameEnded,
    News,
    Reminded,
    SetEnded,
    StoodIn,
    TrainerSaid,
)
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
    hand = ((board.show_hand(fmt),),) if playing else ()
    match news:
        case SetEnded():
            rounds = (
                table_text.round_won(fmt, number, players[won[0]], won[1])
                for number, won in enumerate(news.rounds, 1)
                if won
            )
            result = table_text.set_won(fmt, news.number, [players[n] for n in news.winners])
            if any(players[n].user and n not in news.present for n in news.winners):
                result = lines(result, table_text.stand_in_note(fmt))
            title = _("Set {number}", number=news.number)
            return Screen(title, paragraphs(lines(*rounds), result), hand, board.TABLE_GREEN)
        case GameEnded():
            rows = (board.again_row(fmt),)
            return Screen(_("Result"), table_text.game_result(fmt, view), rows, board.TABLE_GREEN)
        case Reminded() if news.moment == view.moment:
            return _ping(fmt, view, players[news.player], _("{name}, it is your turn.", name="{}"))
        case Arrived() if playing:
            welcome = _("{name}, this is your table. Press **Show hand**.", name="{}")
            return _ping(fmt, view, players[news.player], welcome)
        case StoodIn() if playing:
            name = fmt.name(players[news.player])
            if news.left:
                return Screen(content=_("{name} left. A stand-in plays their seat.", name=name))
            away = _("{name} is away. A stand-in plays until they press a button.", name=name)
            return Screen(content=away, rows=hand)
        case BellWarned() if playing and news.game == view.game:
            return Screen(content=_("🔔 The bell rings in half a minute."))
        case TrainerSaid():
            return Screen(_("📣 From the trainer"), escape(news.text), hand)
    return None


def _ping(fmt: Formatter, view: TableView, player: Player, sentence: str) -> Screen | None:
    """A mention adds its target to a private thread, so only those who belong are mentioned."""
    here = [p.player for p in view.seats + view.waiting if p.presence is Presence.HERE]
    if player.user is None or player not in here:
        return None
    content = sentence.format(f"<@{player.user}>")
    return Screen(content=content, pings=(player.user,), rows=((board.show_hand(fmt),),))


def call(fmt: Formatter, caller: Player, trainers: Sequence[Person]) -> Screen:
    """A trainer's panel may have expired, and a ping leads straight to the table."""
    _ = fmt._
    users = tuple(trainer.user for trainer in trainers)
    content = _("🙋 {name} calls the trainer.", name=fmt.name(caller))
    return Screen(content=f"{content} {_mentions(users)}", pings=users)


def trainer_added(fmt: Formatter, user: int) -> Screen:
    _ = fmt._
    button = fmt.button(_("Open the panel"), "panel", style=ButtonStyle.primary)
    content = _("{name} is now a trainer of this tournament.", name=_mentions((user,)))
    return Screen(content=content, pings=(user,), rows=((button,),))


def _mentions(users: tuple[int, ...]) -> str:
    return ", ".join(f"<@{user}>" for user in users)


def welcome(fmt: Formatter, users: tuple[int, ...]) -> str:
    _ = fmt._
    return _("Welcome to this table, {names}.", names=_mentions(users))
