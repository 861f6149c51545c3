import tracemalloc
from dataclasses import astuple, replace
from functools import partial

import pytest

from engine import actions
from engine.differences import ace, thumbs
from engine.events import RoundEnded
from engine.exercise import entrants, phases
from engine.exercise.debrief import replays
from engine.exercise.debrief.group import Contest, Tally
from engine.exercise.debrief.pseudonyms import pseudonyms
from engine.exercise.debrief.replays import WinningSide
from engine.exercise.state import Entrant
from engine.players import Person, Player
from engine.table import moves
from tests.engine.scripted import ACE, Line, play_line, play_script
from tests.engine.simulated import FIRST_USER, Hall, debrief_of, guests


@pytest.fixture(scope="module")
def scripted():
    return play_script()[0].revealed()


def test_clashes_are_counted_by_game_without_practice(scripted):
    assert scripted.group.games == {
        1: Tally(15, 0, 0),
        2: Tally(14, 12, 6, fingers=24, went_along=3),
    }
    assert scripted.group.total == Tally(29, 12, 6, 24, 3)


def test_each_disagreement_goes_to_the_side_whose_winner_got_the_pile(scripted):
    assert scripted.group.newcomers == Contest(
        favourite=5, challenger=4, neither=1, unscored=2, by_count=4
    )
    assert scripted.group.minorities == Contest(
        favourite=6, challenger=3, neither=1, unscored=2, by_count=4
    )


def test_the_scripts_six_clashes_are_replayed_with_their_causes(scripted):
    found = {(r.played.table, r.played.number): (r.cause, r.outcome) for r in scripted.replays}

    assert found == {
        (1, 1): ((ace.ACE,), WinningSide.NEWCOMERS),
        (1, 3): ((thumbs.THUMBS,), WinningSide.UNSCORED),
        (1, 4): ((thumbs.THUMBS,), WinningSide.LOCALS),
        (2, 1): ((ace.ACE,), WinningSide.LOCALS),
        (2, 3): ((thumbs.THUMBS,), WinningSide.LOCALS),
        (3, 2): ((ace.ACE,), WinningSide.NEWCOMERS),
    }


def test_replays_vary_in_table_cause_and_outcome():
    picked = Hall(guests(28)).play_out(10).revealed().replays

    assert len({replay.played.table for replay in picked}) == len(picked) == 6
    assert {replay.cause for replay in picked} == {
        (ace.ACE,),
        (thumbs.THUMBS,),
        (ace.ACE, thumbs.THUMBS),
    }
    assert len({replay.outcome for replay in picked}) >= 3


def test_the_order_of_the_log_does_not_matter():
    hall = Hall(guests(28)).play_out(10)
    found = hall.revealed()
    hall.chance.shuffle(hall.log)

    assert hall.debrief() == found


@pytest.mark.parametrize(("people", "computers"), [(8, 0), (60, 0), (3, 13)])
def test_the_shortlist_drops_no_round_that_would_have_been_picked(people, computers, monkeypatch):
    hall = Hall(guests(people), computers=computers, pack="wide").play_out(14)
    picked = hall.revealed().replays
    # With room for every round nothing is dropped, and the picks go on past the sixth.
    monkeypatch.setattr(replays, "MAX_REPLAYS", len(hall.log))

    assert len(picked) == 6
    assert hall.debrief().replays[:6] == picked


def test_a_log_many_times_as_long_is_summed_up_in_no_more_memory():
    hall = Hall(guests(12)).play_out(7)
    rounds = hall.of(RoundEnded)

    def peak(times):
        tracemalloc.start()
        found = debrief_of(hall.state, (replace(r) for _ in range(times) for r in rounds))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert found.rounds == 3 * 4 * 7 * times
        return most

    # Python's own free lists account for up to 200 kB. Keeping the rounds would take megabytes.
    assert peak(300) < peak(6) + 400_000


def second_game(people, **options):
    """Return two tables after one move, table 1's people by seat letter, and its newcomers."""
    hall = Hall(guests(people), games=2, **options)
    hall.move_on()
    hall.move_on()
    seats = hall.state.table(1).seats
    users = {letter: seat.player.user for letter, seat in zip("abcdef", seats, strict=False)}
    return hall, users


def test_an_even_split_has_no_majority():
    hall, users = second_game(8)
    play_line(hall, 1, Line("A♣ 8♣ K♦ Q♦", "a>a", "a"), users)
    hall.move_on()
    group = hall.debrief().group

    assert group.newcomers.total == 1
    assert group.minorities.total == 0


def test_a_quiet_round_is_replayed_when_there_are_few_clashes():
    hall, users = second_game(6, table_size=3)
    play_line(hall, 1, Line(ACE, "a>a", "a"), users)
    hall.move_on()
    found = hall.debrief()

    assert astuple(found.group.total)[:3] == (1, 1, 0)
    assert [replay.objectors for replay in found.replays] == [frozenset()]


def test_agreeing_with_a_corrected_claim_is_no_objection():
    hall, users = second_game(6, table_size=3)
    play_line(hall, 1, Line(ACE, "a>c a>a b>a", "a"), users)
    hall.move_on()

    assert astuple(hall.debrief().group.total)[:3] == (1, 1, 0)


def test_a_stand_ins_sheet_and_objection_are_no_part_of_the_rooms_figures(scripted):
    """Ann alone disagrees and objects in this round, so it all hangs on her being there."""
    rounds = play_script()[0].of(RoundEnded)
    clash = next(r for r in rounds if (r.game, r.table, r.number) == (2, 2, 1))
    ann = clash.parts[2].player

    def without_ann(items):
        return tuple(replace(item, by_person=item.player != ann) for item in items)

    def figures(**changes):
        return debrief_of(scripted.exercise, [replace(clash, **changes)])

    assert figures().group.total == Tally(1, 1, 1, fingers=3)
    assert figures(signals=without_ann(clash.signals)).group.total == Tally(1, 1, 0, fingers=3)
    absent = figures(signals=without_ann(clash.signals), parts=without_ann(clash.parts))
    assert absent.group.total == Tally(1, 0, 0)
    assert absent.stories[ann].rounds == 0


def test_a_drop_outs_story_and_score_stop_and_a_latecomers_begin():
    hall = Hall(guests(8), games=2)
    hall.move_on()
    hall.play(7)
    hall.do(entrants.withdraw, user=FIRST_USER)
    hall.do(entrants.enter, person=Person(77, "Late"))
    hall.do(actions.on_users_table(77, partial(moves.mark_present, user=77)))
    before = hall.of(RoundEnded)
    found = hall.play_out(14).revealed()
    left, late = (found.exercise.entrant(user).player.number for user in (FIRST_USER, 77))

    assert found.stories[left].rounds == 7
    # They wait out the set of seven that was already dealt.
    assert [stop.rounds for stop in found.stories[late].path] == [7, 14]
    standing = next(s for s in found.standings if s.player.number == left)
    assert standing.rounds == sum(played.winner == left for played in before)


def test_a_solo_player_has_replays_and_a_story_of_their_own_tables():
    found = Hall(["Sam"], solo=True).play_out(7).revealed()
    ((me, story),) = found.stories.items()

    assert story.path == ((1, 1, 7), (2, 2, 7), (3, 3, 7))
    assert story.disagreements and story.surprise
    assert len(found.replays) >= 3
    assert all(me in [part.player for part in r.played.parts] for r in found.replays)
    assert (found.group.total.rounds, found.group.total.disagreements) == (21, story.disagreements)
    assert found.group.total.fingers <= story.disagreements
    assert [standing.player.name for standing in found.standings] == ["Sam"]


def test_in_a_rehearsal_the_computers_count_as_people():
    hall = Hall(computers=12).play_out(0)
    found = hall.revealed()

    assert len(found.standings) == len(found.stories) == 12
    assert found.replays and found.group.total.clashes and len(found.group.games) == 4
    won = [played for played in hall.of(RoundEnded) if played.game and played.winner]
    assert sum(standing.rounds for standing in found.standings) == len(won)


def test_an_exercise_stopped_during_learning_has_no_figures():
    hall = Hall(guests(6))
    hall.play(3)
    hall.do(phases.close)
    found = hall.revealed()

    assert hall.of(RoundEnded)
    assert found.rounds == 0
    assert (found.replays, found.group.games, found.standings) == ((), {}, ())


def test_a_forgotten_person_leaves_the_standings_but_not_the_figures(scripted):
    hall, users = play_script()
    hall.do(actions.forget, user=users["Bob"])
    found = hall.revealed()

    assert len(found.standings) == 8
    assert (found.group, found.pseudonyms) == (scripted.group, scripted.pseudonyms)


@pytest.mark.parametrize("people", [6, 40, 41, 300])
def test_pseudonyms_are_distinct_and_drawn_afresh_for_each_exercise(scripted, people):
    everyone = tuple(Entrant(Player(number, number, "Sam")) for number in range(1, people + 1))
    draws = [
        pseudonyms(replace(scripted.exercise, entrants=everyone, seed=seed)) for seed in range(20)
    ]

    assert all(len(set(draw.values())) == people for draw in draws)
    assert len({draw[1] for draw in draws}) > 10


def test_equal_players_are_not_listed_in_the_order_they_joined():
    hall = Hall(guests(12))
    hall.move_on()
    hall.do(phases.close)
    found = hall.revealed()
    listed = [found.pseudonyms[standing.player.number] for standing in found.standings]

    assert listed == sorted(found.pseudonyms.values())
