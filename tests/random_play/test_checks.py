"""Each of the walk's checks, shown to fail on a bot that has been given a fault."""

import logging
from dataclasses import replace
from itertools import count

import pytest

from bot import Settings
from bot.matches import timers
from bot.matches.clock import Clock
from bot.matches.manager import Manager
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.rest import Rest
from bot.platform.sync.mentions import Mentions
from bot.storage import totals
from cogs.daily import tries
from cogs.exercise import lessons
from cogs.exercise.screens import trainer
from cogs.standings import screens as standings
from cogs.table import results, seat_panel
from engine.card_night import scores
from engine.card_night.values import Score
from engine.exercise import bell, seating
from engine.sheets import CLASSIC
from engine.table import sets
from tests.random_play.episodes import plan, run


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


def with_a_mention(say):
    def say_with_a_mention(request, sentence):
        return request.send(Screen(content=f"<@{request.user}>", pings=(request.user,)))

    return say_with_a_mention


def with_half_the_turn(timing):
    def halved(settings):
        return replace(timing.fget(settings), turn=settings.turn_seconds / 2)

    return property(halved)


def ringing_early(set_for_game):
    def set_early(tournament, step, *, held):
        return set_for_game(tournament, replace(step, now=step.now - 50), held=False)

    return set_early


FRESH_IDS = count(1)
FAULTS = {
    "it was not answered": (Request, "say", lambda say: nothing),
    "an error was logged": (Request, "say", lambda say: complain),
    "cards that its readers may not know of": (seat_panel, "seat_view", with_the_next_hand),
    "is shown another title": (lessons, "lesson", on_another_sheet),
    "should win": (sets, "winning_card", lambda winning: lambda cards, rules: cards[0]),
    "wrong totals": (totals, "gains", doubled),
    "standings that the recount": (standings, "standing", with_a_round_more),
    "round results that the recount": (results, "round_won", as_the_next_round),
    "card night standings that the recount": (
        scores,
        "_score",
        lambda score: lambda seat: Score(1, 1, 1),
    ),
    "wrong league points": (scores, "NIGHT_WORTH", lambda worth: 2),
    "has a second try": (tries, "_try_id", lambda try_id: lambda day, user: next(FRESH_IDS)),
    "belongs to no open game": (Rest, "delete_channel", lambda delete: nothing),
    "is over but not put away": (Manager, "unload", lambda unload: nothing),
    "despite room": (seating, "with_known_rules", lambda seat: lambda chosen, *more: chosen),
    "sees two sheets: Rules": (Manager, "is_reserved", lambda reserved: lambda *arguments: False),
    "no trainer is told": (trainer, "experienced_players", lambda named: lambda fmt, view: ""),
    "while nobody could play": (Clock, "stop", lambda stop: lambda *arguments, **options: None),
    "after a long break": (timers, "LONG_BREAK_SECONDS", lambda seconds: 1000 * seconds),
    "a card was played for": (Settings, "timing", with_half_the_turn),
    "the bell of": (bell, "set_for_game", ringing_early),
    "no live panel and no mention": (Mentions, "update", lambda update: nothing),
    "a mention in a private message": (Request, "say", with_a_mention),
    "ended the timed game": (bell, "has_time_left", lambda has: lambda tournament: False),
}


@pytest.mark.parametrize("complaint", FAULTS)
def test_the_walk_finds_a_planted_fault(complaint, monkeypatch):
    owner, name, spoil = FAULTS[complaint]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))

    # In some episodes another check notices the fault first.
    episodes = map(run, plan(seed=1, steps=30_000))
    failed = next((episode for episode in episodes if complaint in episode.failure), None)

    assert failed
    assert f"--seed {failed.seed}" in failed.account()
