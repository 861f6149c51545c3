"""Check each figure on simulated groups whose behaviour is known."""

import pytest

from engine.events import RoundEnded
from engine.table import moves, sets
from engine.table.state import Referee
from tests.engine.simulated import Hall, guests


class Group(Hall):
    """Everyone points once, in seat order, wherever `choose` says."""

    def __init__(self, choose, settle=Referee.CLAIM):
        self._choose = choose
        super().__init__(guests(28), settle=settle)
        self.found = self.play_out(14).revealed()
        self.figures = self.found.group

    def _point(self, table):
        for seat in table.seats:
            target, user = self._choose(table, seat), seat.player.user
            if target is not None and self.state.table(table.number).version == table.version:
                self.at(table.number, moves.point, user=user, target=target, version=table.version)
        if self.state.table(table.number).version == table.version:
            self.settle(table.number)


def by_own_sheet(table, seat):
    return sets.believed_winner(table, seat)


def as_the_locals(table, seat):
    local = next((s for s in table.seats if s.sheet == table.sheet), table.seats[0])
    return sets.believed_winner(table, local)


def only_the_first(table, seat):
    return by_own_sheet(table, seat) if seat is table.seats[0] else None


def learning_in_game_3(table, seat):
    return (as_the_locals if table.game >= 3 else by_own_sheet)(table, seat)


@pytest.mark.parametrize("settle", [Referee.CLAIM, Referee.VOTE])
def test_a_group_that_never_adapts_is_not_shown_as_adapting(settle):
    group = Group(by_own_sheet, settle)
    total, majority = group.figures.total, group.figures.minorities

    assert total.disagreements > 30 and total.fingers == 4 * total.disagreements
    assert (total.went_along, total.quiet) == (0, 0)
    assert majority.by_count == majority.favourite == majority.total > 10
    newcomers = group.figures.newcomers
    assert newcomers.by_count == newcomers.total - newcomers.unscored > 10
    assert not any(story.gave_way or story.made_no_sign for story in group.found.stories.values())


def test_where_all_must_agree_a_group_that_never_adapts_wins_no_disagreement():
    figures = Group(by_own_sheet, Referee.AGREE).figures

    for contest in (figures.newcomers, figures.minorities):
        assert contest.unscored == contest.total > 10 and not contest.by_count


def test_a_group_that_follows_the_locals_shows_it_and_the_bot_decides_no_pile():
    group = Group(as_the_locals)
    total, newcomers = group.figures.total, group.figures.newcomers
    rounds = (played for played in group.of(RoundEnded) if played.game)
    overruled = sum(part.believes != played.winner for played in rounds for part in played.parts)

    assert total.went_along == overruled > 30
    assert (total.clashes, total.quiet) == (0, total.disagreements)
    assert newcomers.favourite == newcomers.total > 10
    assert newcomers.by_count == group.figures.minorities.by_count == 0


def test_a_group_that_never_objects_is_quiet_but_has_not_gone_along():
    group = Group(only_the_first)
    total = group.figures.total

    assert total.quiet == total.disagreements == total.fingers > 30
    assert total.went_along == group.figures.minorities.by_count == 0
    assert sum(story.made_no_sign for story in group.found.stories.values()) > 30


def test_a_group_that_adapts_midway_shows_it_in_that_game():
    games = Group(learning_in_game_3).figures.games.values()

    assert [bool(game.clashes) for game in games] == [False, True, False, False]
    assert [bool(game.went_along) for game in games] == [False, False, True, True]
