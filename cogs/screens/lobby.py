"""What everyone sees of a tournament where it was created: an ordinary card tournament."""

from discord import ButtonStyle

from bot.platform.message import Screen
from cogs.screens import board
from cogs.screens.formatter import Formatter, escape, paragraphs
from engine.tournament.state import Phase
from engine.tournament.views import Overview

NAMES_SHOWN = 30


def lobby(fmt: Formatter, view: Overview) -> Screen:
    _ = fmt._
    title = _("Kwikslag tournament")
    if view.progress.phase in (Phase.SURVEY, Phase.ENDED):
        return Screen(title, _("This tournament is over."), colour=board.TABLE_GREEN)
    about = _.ngettext(
        "Learn a quick card game at your table, then play {count} game in silence.",
        "Learn a quick card game at your table, then play {count} games in silence.",
        view.options.games,
    )
    if view.options.games > 1:
        about += " " + _("After each game, the best at a table move up and the worst move down.")
    if view.progress.phase is Phase.LOBBY:
        status = _("Press **Join** to play.")
    else:
        status = _("Play has begun, in a thread for each table. You can still join.")
    trainers = _("Run by {names}.", names=", ".join(escape(t.name) for t in view.trainers))
    row = (
        fmt.button(_("Join"), "join", style=ButtonStyle.success),
        fmt.button(_("Leave"), "leave"),
    )
    text = paragraphs(about, entrants(fmt, view), f"{trainers} {status}")
    return Screen(title, text, (row,), board.TABLE_GREEN)


def entrants(fmt: Formatter, view: Overview) -> str:
    """The latest to join are the ones named, as they are looking for themselves."""
    _ = fmt._
    count = _.ngettext("{count} player", "{count} players", len(view.people))
    if view.computers:
        count += ", " + _.ngettext("{count} computer", "{count} computers", view.computers)
    more = "…, " if len(view.people) > NAMES_SHOWN else ""
    return f"**{count}**\n{more}{fmt.names(view.people[-NAMES_SHOWN:])}".strip()
