"""Any table can post a reminder, or announce a stand-in."""

from collections.abc import Mapping

from bot.platform.formatter import Formatter
from bot.platform.markup import user_link
from bot.platform.message import Row, Screen
from bot.platform.sync.panel_links import show_hand_button
from engine.events import (
    News,
    Reminded,
    StoodIn,
)
from engine.players import Player
from engine.table.state import Presence, Stage
from engine.table.views import TableView


def table_news(
    fmt: Formatter, news: News, view: TableView, players: Mapping[int, Player]
) -> Screen | None:
    """Return None if the news went out of date while it waited."""
    _ = fmt._
    playing = view.stage is not Stage.OVER
    match news:
        case Reminded() if news.version == view.version:
            return ping(fmt, view, players[news.player], _("{name}, it is your turn.", name="{}"))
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
            return Screen(content=away, rows=hand_row(fmt, view))
    return None


def hand_row(fmt: Formatter, view: TableView) -> tuple[Row, ...]:
    """News pushes a panel up the channel, so it offers a new one."""
    return () if view.stage is Stage.OVER else ((show_hand_button(fmt),),)


def ping(fmt: Formatter, view: TableView, player: Player, sentence: str) -> Screen | None:
    """A mention adds its target to a private thread, so only those who belong are mentioned."""
    here = [p.player for p in view.seats + view.waiting if p.presence is Presence.HERE]
    if player.user is None or player not in here:
        return None
    content = sentence.format(user_link(player.user))
    return Screen(content=content, pings=(player.user,), rows=((show_hand_button(fmt),),))
