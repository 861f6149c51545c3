"""A casual game posts the result of each set and of the game, and its table's news."""

from collections import Counter

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from bot.platform.sync.panel_links import show_hand_button
from cogs.table import par, results
from cogs.table.board import TABLE_GREEN
from cogs.table.buttons import scores, what_counts
from cogs.table.news import table_news
from cogs.table.table_text import with_short_names
from engine.casual.events import GameEnded
from engine.events import News, SetEnded
from engine.ranking import Standing, ranked
from engine.table.views import TableView


def draw_news(fmt: Formatter, news: News, view: TableView) -> Screen | None:
    _, players = fmt._, {seat.player.number: seat.player for seat in view.seats}
    if isinstance(news, SetEnded):
        # News pushes a panel up the channel, so it offers a new one.
        row = (what_counts(fmt),) if view.ending else (show_hand_button(fmt), what_counts(fmt))
        return Screen(text=_set_result(fmt, news, view), rows=(row,), colour=TABLE_GREEN)
    if isinstance(news, GameEnded):
        again = fmt.button(_("Play again"), "again", style=ButtonStyle.primary)
        rows = ((again, scores(fmt), what_counts(fmt)),)
        return Screen(_("Result"), _podium(fmt, view), rows, TABLE_GREEN)
    return table_news(fmt, news, view, players)


def _set_result(fmt: Formatter, ended: SetEnded, view: TableView) -> str:
    winners = [seat.player for seat in view.seats if seat.player.number in ended.winners]
    headline = "### " + results.set_won(fmt, ended.number, winners)
    players = {seat.player.number: seat.player for seat in with_short_names(view).seats}
    won = Counter(each[0] for each in ended.rounds if each)
    outcomes = {outcome.player: outcome for outcome in ended.outcomes}
    # A set that release 1.0 left to be posted has no outcomes.
    with_par = bool(outcomes) and ended.played_out
    rounds = {players[number]: won[number] for number in outcomes}
    return lines(headline, results.set_lines(fmt, rounds, outcomes, with_par=with_par))


def standings_at(view: TableView) -> list[Standing]:
    return ranked((seat.player, seat.sets, seat.rounds) for seat in view.seats)


def _podium(fmt: Formatter, view: TableView) -> str:
    """A game that ended early gets no medals."""
    _, short, early = fmt._, with_short_names(view), results.ended_early(fmt, view)
    winners = [each.player for each in standings_at(view) if each.rank == 1]
    helped = {s.player for s in short.seats if s.stood_in or s.earned != (s.sets, s.rounds)}

    def line(each: Standing) -> str:
        name = fmt.name(each.player)
        name = _("{name} (stand-in)", name=name) if each.player in helped else name
        write = results.ranked_line if early else results.podium_line
        return write(each.rank, name, fmt.score(each.sets, each.rounds))

    return lines(early or "### " + results.game_won(fmt, winners), *map(line, standings_at(short)))


def explanation(fmt: Formatter, view: TableView) -> Screen:
    _ = fmt._
    less = (
        _(
            "In the standings, {name} gets {score}.",
            name=fmt.name(seat.player),
            score=fmt.score(*seat.earned),
        )
        for seat in view.seats
        if seat.earned != (seat.sets, seat.rounds)
    )
    text = paragraphs(
        _("Most rounds win a set. Most sets win the game, and rounds settle a tie."),
        _(par.PAR) + " " + _("In a casual game, par does not affect any score."),
        _("Your sets and rounds count in `/standings`, for the season and for all time."),
        lines(_(results.STAND_INS), *less),
    )
    return Screen(_("What counts?"), text)
