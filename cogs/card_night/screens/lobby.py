"""These functions draw a card night's lobby and its host's controls."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import escape, lines, paragraphs
from bot.platform.message import Row, Screen
from bot.platform.sync.panel_links import show_hand_button
from cogs.card_night.screens import text
from cogs.table import board, buttons, par
from cogs.tournaments.entrant_list import entrants, head_count
from engine.card_night.state import Phase
from engine.card_night.values import Scoring
from engine.card_night.views import NightView


def lobby(fmt: Formatter, view: NightView) -> Screen:
    """The lobby changes little once play has begun, as Discord limits edits of old messages."""
    _ = fmt._
    if view.ending:
        rows = ((buttons.scores(fmt),),) if view.scored else ()
        return Screen(text.name(fmt, view), text.why_it_ended(fmt, view), rows, board.TABLE_GREEN)
    about = _.ngettext(
        "A card night of {count} quick game of Kwikslag. Join or leave at any time.",
        "A card night of {count} quick games of Kwikslag. Join or leave at any time.",
        view.games,
    )
    explained = _(par.PAR) if view.options.scoring is Scoring.PAR else ""
    if view.phase is Phase.LOBBY:
        status = lines(text.when_it_starts(fmt, view), text.too_few(fmt, view))
        second = (text.start_button(fmt),)
    elif view.game == view.games:
        status = _("The last game is being played, so it is too late to join.")
        second = (show_hand_button(fmt),)
    else:
        status, second = _("Play has begun. You can still join."), (show_hand_button(fmt),)
    hosts = ", ".join(map(escape, view.hosts))
    body = paragraphs(
        lines(about, status),
        entrants(fmt, view.people, view.computers),
        hosts and _("Run by {names}.", names=hosts),
    )
    first = buttons.join(fmt, highlighted=True), buttons.leave(fmt), buttons.rules(fmt)
    footer = lines(text.ranked_by(fmt, view), explained)
    return Screen(text.name(fmt, view), body, (first, second), board.TABLE_GREEN, footer=footer)


def for_host(
    fmt: Formatter,
    view: NightView,
    zone: str | None,
    warnings: list[str],
    *,
    done: str,
    tip: str,
    signed_up: bool,
    timed: bool,
) -> Screen:
    """Draw the host's controls. They are redrawn only when one of their buttons is pressed.

    `done` says what that press did.
    """
    _ = fmt._
    if view.ending:
        return Screen(text.name(fmt, view), text.why_it_ended(fmt, view))
    ends_series = view.options.weekly and view.phase is Phase.LOBBY
    label = _("End the series") if ends_series else _("Stop")
    stop = fmt.button(label, "abort", style=ButtonStyle.danger)
    rows: tuple[Row, ...]
    if view.phase is Phase.LOBBY:
        status = lines(
            text.when_it_starts(fmt, view),
            "" if view.postponed else _local_time(fmt, view.options.starts, zone),
            text.size(fmt, view),
            text.too_few(fmt, view),
            "" if signed_up else _("To play in it yourself, press **Join**."),
        )
        computers = (
            fmt.button(_("Add computer"), "computers", 1),
            fmt.button(_("Remove computer"), "computers", -1, enabled=view.computers > 0),
        )
        first = buttons.join(fmt, highlighted=True), text.start_button(fmt)
        skip = (fmt.button(_("Skip this week"), "skip"),) if view.options.weekly else ()
        rows = (*first, fmt.button(_("Change"), "change")), computers, (*skip, stop)
    else:
        if timed:
            hurry = _(
                "It runs by itself. **Hurry** ends a break, or makes this game's turns short."
            )
        else:
            hurry = _("It runs by itself. **Hurry** ends a break.")
        played = _("Games played: {count} of {total}.", count=view.scored, total=view.games)
        status = lines(played, hurry)
        rows = ((fmt.button(_("Hurry"), "hurry"), buttons.scores(fmt), stop),)
    warning = lines(*(f"⚠️ {each}" for each in warnings))
    if view.removed:
        rows += ((fmt.button(_("Let removed players back in"), "readmit", 0),),)
    count = head_count(fmt, len(view.people), view.computers)
    body = paragraphs(warning, done and f"✅ {done}", status, count)
    return Screen(text.name(fmt, view), body, rows, footer=tip)


def _local_time(fmt: Formatter, starts: float | None, zone: str | None) -> str:
    _ = fmt._
    if not (starts and zone):
        return ""
    local = format_datetime(
        datetime.fromtimestamp(starts, ZoneInfo(zone)), "EEEE HH:mm", locale=_.locale
    )
    return _("That is {time} in {zone}.", time=local, zone=escape(zone))
