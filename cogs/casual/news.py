"""What a casual game posts: each set's result, the game's, and the table's own news."""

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
from engine.table.views import TableView


def draw_news(fmt: Formatter, news: News, view: TableView) -> Screen | None:
    _, players = fmt._, {seat.player.number: seat.player for seat in view.seats}
    if isinstance(news, SetEnded):
        return replace(_set_result(fmt, news, players), rows=hand_row(fmt, view))
    if isinstance(news, GameEnded):
        again = fmt.button(_("Play again"), "again", style=ButtonStyle.primary)
        rows = ((again, scores(fmt)),)
        return Screen(_("Result"), results.game_result(fmt, view), rows, TABLE_GREEN)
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
        results.stand_in_note(fmt, earned),
    )
    title = _("Set {number}", number=ended.number)
    outcomes = {players[outcome.player]: outcome for outcome in ended.outcomes}
    against_par = par.against_par(
        fmt, outcomes, ended.ratings, rounds=len(ended.rounds), explain=ended.number == 1
    )
    return Screen(title, paragraphs(lines(*rounds), result, against_par), colour=TABLE_GREEN)
