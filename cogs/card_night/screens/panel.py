"""These functions draw a player's panel between games, and the news on it during one."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen, small_print
from cogs.card_night.screens import text
from cogs.standings import rating_text
from cogs.table import buttons, par, results, table_text
from cogs.table.frame import Frame
from cogs.table.panel import WAITING, YOUR_MOVE
from cogs.table.panel_buttons import refresh
from engine.card_night.state import Phase
from engine.card_night.views import NightView
from engine.events import Outcome
from engine.table.views import SeatView, TableView


def between_games(
    fmt: Formatter,
    view: NightView,
    user: int,
    table: TableView | None,
    *,
    away: bool,
    hosting: bool,
) -> Screen:
    """`table` is the table at which they last played, if it still exists."""
    _ = fmt._
    table = table and table_text.with_short_names(table)
    result, rating = _own_result(fmt, table, user) if table else ("", "")
    own = _own_place(fmt, view, user) if view.phase is not Phase.PLAYING else ""
    if view.ending:
        status = f"**{text.why_it_ended(fmt, view)}**"
        row = [buttons.scores(fmt)] if view.scored else []
    else:
        status = _status(fmt, view, away=away)
        second = buttons.scores(fmt) if view.scored else buttons.rules(fmt)
        row = [refresh(fmt, highlighted=away), second, buttons.leave(fmt)]
    last_round = table_text.last_round(fmt, table) if table else ""
    start = (text.start_button(fmt),) if hosting and view.phase is Phase.LOBBY else ()
    return Screen(
        text=paragraphs(status, lines(own, result, rating), last_round),
        rows=(start, tuple(row)),
        colour=YOUR_MOVE if away and not view.ending else WAITING,
        footer=lines(rating and _(rating_text.RATING_IS), text.name(fmt, view)),
    )


def _own_place(fmt: Formatter, view: NightView, user: int) -> str:
    _, place = fmt._, next((place for place in view.places if place.player.user == user), None)
    if place is None:
        return ""
    gained = (place.last_rank or place.rank) - place.rank
    change = _("no change") if place.last_rank else ""
    if gained > 0:
        change = _.ngettext("▲ up {count} place", "▲ up {count} places", gained)
    elif gained < 0:
        change = _.ngettext("▼ down {count} place", "▼ down {count} places", -gained)
    among = results.place_among(fmt, place.rank, len(view.places))
    parts = f"**{among}**", text.score(fmt, view.options.scoring, place.score), change
    return _("Your place: {line}", line=" · ".join(filter(None, parts)))


def _own_result(fmt: Formatter, table: TableView, user: int) -> tuple[str, str]:
    """Return the lines on the player's last set, and on what it did to their rating."""
    seat = next(seat for seat in table.seats if seat.player.user == user)
    played_out = len(table.rounds) == table.rounds_in_set
    result = _last_game(fmt, seat.outcome) if played_out else ""
    return result, rating_text.changed(fmt, seat.rating) if seat.rating and table.rounds else ""


def _last_game(fmt: Formatter, outcome: Outcome | None) -> str:
    _ = fmt._
    return _("Last game: {result}", result=par.against_par(fmt, outcome)) if outcome else ""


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
    return Frame(news=small_print(_last_game(fmt, last)))
