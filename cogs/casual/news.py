"""A casual game posts the result of each set and of the game, and its table's news."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from discord import ButtonStyle

from bot.platform.formatter import Formatter, lines, paragraphs
from bot.platform.message import Screen
from cogs.table import par, results
from cogs.table.board import TABLE_GREEN
from cogs.table.buttons import scores
from cogs.table.news import hand_row, table_news
from engine.casual.events import GameEnded
from engine.events import News, SetEnded
from engine.players import Player
from engine.ranking import ranked
from engine.table.views import TableView


def draw_news(fmt: Formatter, news: News, view: TableView) -> Screen | None:
    _, players = fmt._, {seat.player.number: seat.player for seat in view.seats}
    if isinstance(news, SetEnded):
        return replace(_set_result(fmt, news, players), rows=hand_row(fmt, view))
    if isinstance(news, GameEnded):
        again = fmt.button(_("Play again"), "again", style=ButtonStyle.primary)
        rows = ((again, scores(fmt)),)
        return Screen(_("Result"), _game_result(fmt, view), rows, TABLE_GREEN)
    return table_news(fmt, news, view, players)


def _set_result(fmt: Formatter, ended: SetEnded, players: Mapping[int, Player]) -> Screen:
    _ = fmt._
    rounds = (
        results.round_won(fmt, number, players[won[0]], won[1])
        for number, won in enumerate(ended.rounds, 1)
        if won
    )
    own = Counter(won[0] for won in ended.rounds if won) - Counter(ended.stood_in)
    earned = {players[n]: (int(n in ended.earned_by), own[n]) for n in ended.stood_in}
    result = lines(
        results.set_won(fmt, ended.number, [players[n] for n in ended.winners]),
        _stand_in_note(fmt, earned),
    )
    title = _("Set {number}", number=ended.number)
    outcomes = {players[outcome.player]: outcome for outcome in ended.outcomes}
    against_par = par.against_par(
        fmt, outcomes, ended.ratings, rounds=len(ended.rounds), explain=ended.number == 1
    )
    return Screen(title, paragraphs(lines(*rounds), result, against_par), colour=TABLE_GREEN)


def _game_result(fmt: Formatter, view: TableView) -> str:
    standings = ranked((shown.player, shown.sets, shown.rounds) for shown in view.seats)
    winners = [line.player for line in standings if line.rank == 1]
    heading = results.ended_early(fmt, view) or results.game_won(fmt, winners)
    names_of = {
        s.player: results.with_stand_in_label(fmt, s, fmt.name(s.player)) for s in view.seats
    }
    earned = {s.player: s.earned for s in view.seats if s.earned != (s.sets, s.rounds)}
    return lines(
        heading,
        *(results.standing(fmt, s.rank, names_of[s.player], s.sets, s.rounds) for s in standings),
        _stand_in_note(fmt, earned),
    )


def _stand_in_note(fmt: Formatter, earned: Mapping[Player, tuple[int, int]]) -> str:
    """`earned` holds the sets and rounds that each person won without their stand-in."""
    _ = fmt._
    own = [
        _("In the standings, {name} gets {score}.", name=fmt.name(player), score=fmt.score(*score))
        for player, score in earned.items()
    ]
    note = _("What a stand-in wins counts at the table, but in nobody's standings.")
    return lines(note, *own) if own else ""
