"""These functions draw a player's panel between games, and the news on it during one."""

from bot.platform.formatter import Formatter, lines, paragraphs
from bot.platform.message import Screen, small_print
from cogs.card_night.screens import text
from cogs.table import buttons, par, table_text
from cogs.table.frame import Frame
from cogs.table.panel import WAITING, YOUR_MOVE
from cogs.table.panel_buttons import refresh
from engine.card_night.state import Phase
from engine.card_night.views import NightView
from engine.table.views import SeatView, TableView


def between_games(
    fmt: Formatter,
    view: NightView,
    user: int,
    table: TableView | None,
    *,
    away: bool,
    hosting: bool,
    explain: bool,
) -> Screen:
    """`table` is the table at which they last played, if it still exists."""
    _ = fmt._
    result = last_round = ""
    if table:
        table = table_text.with_short_names(table)
        result = par.own_result(fmt, table, user, explain=explain)
        last_round = table_text.last_round(fmt, table)
    place = next((place for place in view.places if place.player.user == user), None)
    own = ""
    if place and view.phase is not Phase.PLAYING:
        line = text.place_line(fmt, place, scoring=view.options.scoring)
        own = _("Your place: {line}", line=line)
    if view.ending:
        status = f"**{text.why_it_ended(fmt, view)}**"
        row = [buttons.scores(fmt)] if view.scored else []
    else:
        status = _status(fmt, view, away=away)
        second = buttons.scores(fmt) if view.scored else buttons.rules(fmt)
        row = [refresh(fmt, highlighted=away), second, buttons.leave(fmt)]
    start = (text.start_button(fmt),) if hosting and view.phase is Phase.LOBBY else ()
    return Screen(
        text=paragraphs(lines(status, own), result),
        rows=(start, tuple(row)),
        colour=YOUR_MOVE if away and not view.ending else WAITING,
        footer=lines(last_round, text.name(fmt, view)),
    )


def _status(fmt: Formatter, view: NightView, *, away: bool) -> str:
    _ = fmt._
    if view.phase is Phase.LOBBY:
        return lines(_("**You are signed up.**"), text.when_it_starts(fmt, view))
    if view.game == view.games:
        return _("**The last game is being played.** The podium follows.")
    if away:
        return _("**Are you there?** Press **Refresh** to be dealt in.")
    if view.phase is Phase.PLAYING:
        return _("**Others are still playing.** Your next hand appears here.")
    if not view.can_deal:
        return _("**Waiting for more players.** Your hand appears here.")
    if view.about_to_deal:
        return _("⏳ **The cards are about to be dealt.** Your hand appears here.")
    length = fmt.duration(view.break_seconds)
    if view.game:
        return _("**Your next hand appears here** after a break of {length}.", length=length)
    return _("**Your hand appears here** once everyone has come, or after {length}.", length=length)


def frame(fmt: Formatter, view: SeatView, *, hurried: bool) -> Frame:
    _ = fmt._
    if hurried:
        return Frame(news=_("⏳ **Others are waiting, so turns are short.**"))
    last = None if view.table.rounds else view.table.seats[view.seat].outcome
    return Frame(news=small_print(par.last_game(fmt, last)))
