"""A card night's lobby, news and panels share these texts."""

from bot.platform.formatter import Formatter
from bot.platform.markup import escape, timestamp
from bot.platform.message import Button
from cogs.table import par, results
from engine.card_night.scores import Place
from engine.card_night.values import Score, Scoring
from engine.card_night.views import NightView
from engine.events import Ending
from engine.rules import MIN_SEATS


def name(fmt: Formatter, view: NightView) -> str:
    _ = fmt._
    return escape(view.name or _("Card night"))


def score(fmt: Formatter, scoring: Scoring, score: Score) -> str:
    if scoring is Scoring.PAR:
        return par.tenths(fmt, score.tenths / 10, signed=True)
    return fmt.score(score.sets, score.rounds)


def place_line(fmt: Formatter, place: Place, *, scoring: Scoring) -> str:
    return results.ranked_line(place.rank, fmt.name(place.player), score(fmt, scoring, place.score))


def heading(fmt: Formatter, view: NightView) -> str:
    """Say what the figures in a list of places are."""
    _ = fmt._
    if view.options.scoring is Scoring.PAR:
        return _("**Standings**, in rounds above par")
    return _("**Standings**, by sets and rounds")


def ranked_by(fmt: Formatter, view: NightView) -> str:
    _ = fmt._
    if view.options.scoring is Scoring.PAR:
        return _("Ranked by rounds above par. A missed game scores that game's lowest result.")
    return _("Ranked by sets, then rounds. A missed game scores that game's lowest result.")


def when_it_starts(fmt: Formatter, view: NightView) -> str:
    """Discord shows each reader the time in their own zone."""
    _ = fmt._
    starts = view.options.starts
    if view.postponed:
        return _("It starts once the tournament in play here is over.")
    if starts is None and not view.hosts:
        return _("It starts when a moderator presses **Start**.")
    if starts is None:
        return _("It starts when the host presses **Start**.")
    in_full, from_now = timestamp(starts, "F"), timestamp(starts, "R")
    when = _("It starts {time}, {when}.", time=in_full, when=from_now)
    if view.moved:
        return f"{when} " + _("Later weeks keep their usual time.")
    return f"{when} " + _("It comes back every week.") if view.options.weekly else when


def size(fmt: Formatter, view: NightView) -> str:
    _ = fmt._
    return _.ngettext(
        "It has {count} game, at tables of {size}.",
        "It has {count} games, at tables of {size}.",
        view.games,
        size=view.options.table_size,
    )


def too_few(fmt: Formatter, view: NightView) -> str:
    _ = fmt._
    enough = view.people and len(view.people) + view.computers >= MIN_SEATS
    return "" if enough else _("It needs three players, and at least one must be a person.")


def no_places(fmt: Formatter, view: NightView) -> str:
    """Say why nobody is ranked."""
    _ = fmt._
    if view.scored:
        return _("Nobody is ranked, as nobody played a card themselves.")
    if view.ending:
        return _("No game was finished, so nobody is ranked.")
    return _("The standings follow the first game.")


def why_it_ended(fmt: Formatter, view: NightView) -> str:
    _ = fmt._
    match view.ending:
        case Ending.PLAYED_OUT | Ending.NOT_RECORDED:
            return _("This card night is over.")
        case Ending.TOO_FEW:
            return _("This card night was called off, as too few came.")
        case Ending.MISSED:
            return _("This card night was called off, as it could not start on time.")
        case Ending.INTERRUPTED:
            return _("This card night ended early, as the bot was away for over an hour.")
        case Ending.FAILED:
            return _("This card night ended early, as something went wrong on our side.")
        case Ending.NO_CHANNEL:
            return _("This card night ended, as its channel was locked or deleted.")
        case Ending.ABANDONED:
            return _("This card night ended early, as nobody was playing.")
    return _("This card night was stopped.")


def start_button(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Start"), "begin")


def own_games_button(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("My games"), "own_games")
