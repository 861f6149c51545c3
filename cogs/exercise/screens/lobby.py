"""An exercise's lobby looks like that of an ordinary card tournament."""

from bot.platform.formatter import Formatter
from bot.platform.markup import escape, paragraphs
from bot.platform.message import Screen
from cogs.table import board, buttons
from cogs.tournaments.entrant_list import entrants
from engine.exercise.state import Phase
from engine.exercise.views import Overview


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
    row = (buttons.join(fmt, highlighted=True), buttons.leave(fmt))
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
