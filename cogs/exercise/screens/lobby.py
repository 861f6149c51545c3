"""What everyone sees of a tournament where it was created: an ordinary card tournament."""

from collections.abc import Sequence

from bot.platform.formatter import Formatter, escape, in_pages, lines, paragraphs
from bot.platform.message import Screen
from cogs.table import board, buttons
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.players import Player

# Of an embed's 4,096 characters. With names of usual length, that holds the fullest tournament.
NAMES_LENGTH = 2800


def lobby(fmt: Formatter, view: Overview) -> Screen:
    _ = fmt._
    title = escape(view.progress.name) or _("Kwikslag tournament")
    if view.progress.phase in (Phase.SURVEY, Phase.ENDED):
        return Screen(title, _after_the_games(fmt, view), colour=board.TABLE_GREEN)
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
        status = _("Play has begun. You can still join.")
    if trainers := ", ".join(escape(trainer.name) for trainer in view.trainers):
        status = _("Run by {names}.", names=trainers) + " " + status
    row = (
        buttons.join(fmt, lit=True),
        buttons.leave(fmt),
    )
    text = paragraphs(about, entrants(fmt, view.people, view.computers), status)
    return Screen(title, text, (row,), board.TABLE_GREEN)


def _after_the_games(fmt: Formatter, view: Overview) -> str:
    _, progress = fmt._, view.progress
    if progress.phase is Phase.SURVEY:
        return _("The games are over. Please stay silent until the trainer speaks.")
    if not view.tables:
        return _("This tournament was called off before it began.")
    if progress.awaits_reveal:
        return _("This tournament was stopped.")
    if progress.closed:
        return _("This tournament is over.")
    return _("The games are over, and everyone may talk.")


def head_count(fmt: Formatter, people: int, computers: int) -> str:
    _ = fmt._
    count = _.ngettext("{count} player", "{count} players", people)
    if computers:
        count += ", " + _.ngettext("{count} computer", "{count} computers", computers)
    return f"**{count}**"


def name_pages(fmt: Formatter, people: Sequence[Player], space: int) -> list[list[str]]:
    return in_pages(map(fmt.name, people), space, gap=len(", "), most=len(people)) or [[]]


def entrants(fmt: Formatter, people: Sequence[Player], computers: int) -> str:
    """If not all fit, the latest to join are the ones named, as they are looking for themselves."""
    latest, *earlier = name_pages(fmt, people[::-1], NAMES_LENGTH)
    names = ", ".join(["…"] * bool(earlier) + latest[::-1])
    return lines(head_count(fmt, len(people), computers), names)
