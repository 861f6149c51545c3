"""What everyone sees of a tournament where it was created: an ordinary card tournament."""

from discord import ButtonStyle

from bot.platform.message import Screen
from cogs.screens import board
from cogs.screens.formatter import Pen, escape, paragraphs
from engine.tournament.state import Phase
from engine.tournament.views import Overview

NAMES_SHOWN = 30


def lobby(pen: Pen, view: Overview) -> Screen:
    _ = pen._
    title = _("Kwikslag tournament")
    if view.progress.phase in (Phase.SURVEY, Phase.ENDED):
        return Screen(title, _("This tournament is over."), colour=board.FELT)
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
        pen.button(_("Join"), "join", style=ButtonStyle.success),
        pen.button(_("Leave"), "leave"),
    )
    text = paragraphs(about, entrants(pen, view), f"{trainers} {status}")
    return Screen(title, text, (row,), board.FELT)


def entrants(pen: Pen, view: Overview) -> str:
    """The latest to join are the ones named, as they are looking for themselves."""
    _ = pen._
    count = _.ngettext("{count} player", "{count} players", len(view.people))
    if view.computers:
        count += ", " + _.ngettext("{count} computer", "{count} computers", view.computers)
    more = "…, " if len(view.people) > NAMES_SHOWN else ""
    return f"**{count}**\n{more}{pen.names(view.people[-NAMES_SHOWN:])}".strip()
