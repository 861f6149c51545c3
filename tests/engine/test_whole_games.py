"""Play at random through `actions.apply`, saving and loading along the way."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage.store import from_json, to_json
from engine import actions
from engine.cards import DECK
from engine.casual import hosting
from engine.errors import UserError
from engine.events import CardPlayed, Gesture, RoundEnded, SetEnded, Sign
from engine.exercise import bell, entrants, phases, trainer
from engine.exercise.seating import Movement
from engine.exercise.state import Options
from engine.players import Level, Person
from engine.rules import playable
from engine.sheets import CLASSIC, PACKS
from engine.step import Step, Timing
from engine.table import moves
from engine.table.seat_changes import free_seats
from engine.table.state import Presence, Referee, Stage

HAND_SIZES = {3: 9, 4: 7, 5: 5, 6: 4}
seeds = st.integers(0, 2**32)


class Run:
    def __init__(self, build, timing):
        self.now, self.timing = 1000.0, timing
        self.state, self.events = actions.create(build, Step(self.now, timing))

    def do(self, action):
        self.state, events = actions.apply(self.state, action, Step(self.now, self.timing))
        self.events += events
        for table in self.state.tables:
            check_cards(table)

    def until_due(self):
        self.now = actions.due(self.state, self.timing)
        self.do(actions.wait)

    def reload(self):
        loaded = from_json(type(self.state), to_json(self.state))
        assert loaded == self.state
        self.state = loaded

    def facts(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def check_cards(table):
    if table.stage is Stage.PLAYING:
        held = [card for seat in table.seats for card in seat.hand]
        played = [*table.cards, *(card for done in table.rounds for card in done.cards)]
        assert len({*held, *played}) == len(held + played)
        assert len(held + played) == len(table.seats) * HAND_SIZES[len(table.seats)]


def legal_move(table, chance):
    if table.pile:
        user = chance.choice(table.seats).player.user or 0
        target = chance.choice([None, *range(len(table.seats))])
        return user, partial(moves.point, user=user, target=target, version=table.version)
    seat = table.seats[table.turn or 0]
    card = chance.choice(playable(seat.hand, table.cards) or DECK)
    user = seat.player.user or 0
    return user, partial(moves.play_card, user=user, card=card, version=table.version)


@given(seeds, st.integers(3, 6), st.sampled_from(CLASSIC), st.integers(1, 3))
def test_a_casual_game_loses_no_card_and_its_rounds_add_up(seed, seats, sheet, sets):
    chance = Random(seed)
    options = {
        "sheet": sheet,
        "seed": seed,
        "set_limit": sets,
        "computers": 0,
        "level": Level.NORMAL,
    }
    run = Run(partial(hosting.open_table, host=Person(1, "A"), **options), Timing(45, 1, 8, 20))
    for user in range(2, seats + 1):
        run.do(partial(hosting.join, person=Person(user, "A")))
    run.do(partial(hosting.start, user=1))
    openers = []
    while run.state.only_table.stage is Stage.PLAYING:
        if not run.state.only_table.rounds and not run.state.only_table.plays:
            openers.append(run.state.only_table.turn)
        run.do(actions.on_users_table(*legal_move(run.state.only_table, chance)))
        run.reload()

    assert openers == list(range(sets)), "the deal passes to the next seat"
    assert len(run.facts(CardPlayed)) == sets * seats * HAND_SIZES[seats]
    assert sum(seat.rounds for seat in run.state.only_table.seats) == sets * HAND_SIZES[seats]
    for ended in run.facts(SetEnded):
        won = Counter(player for player, _ in ended.rounds)
        assert set(ended.winners) == {p for p in won if won[p] == max(won.values())}
    for event in run.events:
        assert from_json(type(event), to_json(event)) == event


def random_action(tournament, chance):
    """Return anything that a player or trainer might do, sensible or not."""
    user = chance.randrange(1, 20)
    person = Person(user, "A")
    table = chance.choice(tournament.tables)
    at_table = [
        partial(moves.mark_present, user=user),
        partial(moves.object_to, user=user, version=table.version),
        partial(moves.gesture, user=user, shown=Gesture.NO),
        partial(moves.call_trainer, user=user),
    ]
    return chance.choice(
        [
            *(actions.on_users_table(user, action) for action in at_table),
            partial(entrants.enter, person=person, by_trainer=chance.random() < 0.5),
            partial(entrants.enter, person=person),
            partial(entrants.withdraw, user=user),
            partial(entrants.withdraw, user=user, presence=Presence.REMOVED),
            partial(entrants.transfer, user=user, number=table.number),
            partial(actions.forget, user=user),
            bell.hide_hall,
            trainer.pause,
            trainer.resume,
            trainer.resume,
        ]
    )


@settings(max_examples=60)
@given(
    seeds,
    st.integers(0, 12),
    st.builds(
        Options,
        games=st.just(3),
        minutes=st.sampled_from([0, 2]),
        table_size=st.integers(3, 6),
        pack=st.sampled_from(list(PACKS.values())),
        movement=st.sampled_from(Movement),
        settle=st.sampled_from([Referee.CLAIM, Referee.VOTE, Referee.AGREE]),
    ),
    st.builds(Timing, *(st.sampled_from([0, seconds]) for seconds in (45, 1, 8, 20))),
)
def test_whatever_happens_in_an_exercise_everyone_has_one_seat_and_it_ends(
    seed, people, options, timing
):
    chance = Random(seed)
    create = partial(phases.create, trainer=Person(99, "T"), options=options, seed=seed)
    run = Run(partial(create, computers=max(0, 6 - people)), timing)
    for user in range(1, people + 1):
        run.do(partial(entrants.enter, person=Person(user, "A")))
    run.do(phases.move_on)

    for turn in range(1, 400):
        if not run.state.in_play:
            break
        run.do(bell.show_hall)
        for table in run.state.tables:
            if not table.visible:
                run.do(
                    actions.on_table(
                        table.number, partial(moves.show, game=table.game), is_move=False
                    )
                )
        with suppress(UserError):
            if turn % 100 == 0:
                run.reload()
                run.do(phases.move_on)
            elif chance.random() < 0.2:
                run.do(random_action(run.state, chance))
            elif chance.random() < 0.2 and actions.due(run.state, timing) < run.now + 200:
                run.until_due()
            else:
                run.do(actions.on_users_table(*legal_move(chance.choice(run.state.tables), chance)))
        check_seats(run.state)

    while not run.state.closed:
        run.until_due()
    assert not run.state.revealed
    homes = {e.player.number: run.state.sheets[e.home - 1].rules for e in run.state.entrants}
    missed = set()
    for ended in run.facts(CardPlayed | RoundEnded):
        if isinstance(ended, CardPlayed):
            missed = missed | {ended.player} if ended.automatic else missed - {ended.player}
            continue
        assert all(part.rules == homes[part.player] for part in ended.parts)
        own = (part for part in ended.parts if part.by_person or part.player in missed)
        by_person = {part.player for part in own if ended.game}
        by_person |= {s.player for s in ended.signals if s.by_person and s.sign is Sign.TAKE}
        assert ended.credited == (ended.winner if ended.winner in by_person else None)


def check_seats(tournament):
    seats = [seat for table in tournament.tables for seat in table.seats + table.waiting]
    numbers = Counter(seat.player.number for seat in seats)
    assert max(numbers.values()) == 1
    assert all(3 <= len(table.seats) <= 6 for table in tournament.tables)
    if tournament.game and tournament.in_play:
        assert all(free_seats(table) >= 0 for table in tournament.tables), "nobody waits in vain"
    for entrant in tournament.entrants:
        if entrant.player.user:
            seated = any(s.player == entrant.player and not s.gone for s in seats)
            assert seated == entrant.playing


def test_a_second_tap_on_the_redrawn_next_does_not_skip_the_learning():
    create = partial(phases.create, trainer=Person(99, "T"), options=Options(), seed=1, computers=6)
    run = Run(create, Timing(45, 1, 8, 20))
    run.do(partial(phases.press_next, steps=0))
    run.now += 1
    with pytest.raises(UserError):
        run.do(partial(phases.press_next, steps=1))
    run.now += 5
    run.do(partial(phases.press_next, steps=1))
    assert run.state.game == 1
