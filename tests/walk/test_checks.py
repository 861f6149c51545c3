"""Each of the walk's checks, shown to fail on a bot that has been given a fault."""

import logging
from dataclasses import replace

import pytest

from bot.matches.manager import Manager
from bot.platform.rest import Rest
from bot.storage import totals
from cogs.interaction import lessons
from cogs.interaction.request import Request
from cogs.screens import results, standings
from cogs.sync import drawing
from engine.sheets import CLASSIC
from engine.table import sets
from engine.tournament.open import scores
from engine.tournament.open.values import Score
from tests.walk.episodes import plan, run


async def nothing(*args, **kwargs):
    pass


async def complain(*args, **kwargs):
    logging.getLogger("bot").error("Something broke")


def with_the_next_hand(seat_view):
    def view(table, seat, public):
        return replace(seat_view(table, seat, public), hand=table.seats[seat - 1].hand)

    return view


def on_another_sheet(lesson):
    def spoilt(fmt, pack, sheet, *more):
        return lesson(fmt, pack, replace(CLASSIC[4], rules=sheet.rules), *more)

    return spoilt


def doubled(changes):
    return lambda match, events, *more: changes(match, [*events, *events], *more)


def with_a_round_more(standing):
    return lambda fmt, rank, name, won, rounds: standing(fmt, rank, name, won, rounds + 1)


def as_the_next_round(round_won):
    return lambda fmt, number, *winner: round_won(fmt, number + 1, *winner)


FAULTS = {
    "it was not answered": (Request, "say", lambda say: nothing),
    "an error was logged": (Request, "say", lambda say: complain),
    "cards that its readers may not know of": (drawing, "seat_view", with_the_next_hand),
    "is shown another title": (lessons, "lesson", on_another_sheet),
    "should win": (sets, "winning_card", lambda winning: lambda cards, rules: cards[0]),
    "wrong totals": (totals, "changes", doubled),
    "standings that the recount": (standings, "standing", with_a_round_more),
    "round results that the recount": (results, "round_won", as_the_next_round),
    "open standings that the recount": (
        scores,
        "_score",
        lambda score: lambda seat: Score(1, 1, 1),
    ),
    "belongs to no open game": (Rest, "delete_channel", lambda delete: nothing),
    "is over but not put away": (Manager, "retire", lambda retire: nothing),
}


@pytest.mark.parametrize("complaint", FAULTS)
def test_the_walk_finds_a_planted_fault(complaint, monkeypatch):
    owner, name, spoil = FAULTS[complaint]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))

    failed = next(episode for episode in map(run, plan(seed=1, steps=6000)) if episode.failure)

    assert complaint in failed.failure
    assert f"--seed {failed.seed}" in failed.account()
