"""These views of an exercise hold no sheet and no hand, so they can be screen-shared."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.exercise import attention, bell, first_seating, learning, survey
from engine.exercise.attention import Missing
from engine.exercise.questions import REFLECTION
from engine.exercise.state import Exercise, Notice, Options, Phase
from engine.players import Person, Player
from engine.table.state import Table
from engine.table.views import TableView, table_view


@dataclass(frozen=True, slots=True)
class Progress:
    """This is what a table may know of the exercise around it.

    `seconds_left` stands for the `bell` in a pause, and while the players are `gathering`.
    It is `warned` shortly before the bell, or the end of the gathering.
    """

    phase: Phase
    game: int
    games: int
    game_seconds: float
    solo: bool
    rehearsal: bool
    steps: int
    bell: float | None
    warned: bool
    seconds_left: float | None
    gathering: bool
    gather_until: float | None
    paused: bool
    awaits_trainer: bool
    notices: tuple[Notice, ...]
    revealed: bool
    closed: bool
    awaits_reveal: bool
    name: str
    practising_pile: bool


def progress(state: Exercise) -> Progress:
    return Progress(
        phase=state.phase,
        game=state.game,
        games=state.options.games,
        game_seconds=state.game_seconds or state.options.minutes * 60,
        solo=state.solo,
        rehearsal=state.rehearsal,
        steps=state.steps,
        bell=state.bell,
        warned=state.warned,
        seconds_left=bell.seconds_left(state),
        gathering=state.gathering,
        gather_until=state.gather_until,
        paused=state.paused,
        awaits_trainer=state.awaits_trainer,
        notices=state.notices,
        revealed=state.revealed,
        closed=state.closed,
        awaits_reveal=state.awaits_reveal,
        name=state.name,
        practising_pile=state.practising_pile and state.phase is Phase.LEARNING,
    )


@dataclass(frozen=True, slots=True)
class Overview:
    """`passed` holds the numbers of the players who got the questions on their sheet right.

    That, `surveyed`, `reflected` and `taking_part` count people, or in a rehearsal the computers.
    `tables_planned` are those that a lobby would fill now, or None if it could not start.
    `knowing_other_rules` are the numbers of those whom no table could give the rules they knew.
    """

    progress: Progress
    options: Options
    trainers: tuple[Person, ...]
    people: tuple[Player, ...]
    privileged: tuple[Player, ...]
    computers: int
    taking_part: int
    passed: frozenset[int]
    surveyed: int
    reflected: int
    tables: tuple[TableView, ...]
    named: bool
    discussed: int
    topics: int
    chosen_tables: Mapping[int, int]
    tables_planned: int | None
    knowing_other_rules: frozenset[int]
    missing: Mapping[Missing, tuple[Player, ...]]
    # When it last moved on, by the match's clock.
    since: float
    has_earlier: bool


def overview(exercise: Exercise) -> Overview:
    taking_part = exercise.taking_part
    people = [entrant for entrant in taking_part if not entrant.player.computer]
    survey_length = len(survey.asked(exercise))
    return Overview(
        progress=progress(exercise),
        options=exercise.options,
        trainers=exercise.trainers,
        people=tuple(entrant.player for entrant in people),
        privileged=tuple(entrant.player for entrant in people if entrant.privileged),
        computers=sum(player.computer for player in exercise.players),
        taking_part=len(taking_part),
        passed=learning.passed(exercise),
        # Those who have finished, or a trainer would move on while others still answer.
        surveyed=sum(entrant.answered >= survey_length for entrant in taking_part),
        reflected=sum(entrant.reflected == len(REFLECTION) for entrant in taking_part),
        tables=tuple(_without_practice_cards(table) for table in exercise.tables),
        named=exercise.named,
        discussed=exercise.discussed,
        topics=len(exercise.topics),
        chosen_tables=exercise.chosen_tables,
        tables_planned=first_seating.tables_planned(exercise),
        knowing_other_rules=first_seating.knowing_other_rules(exercise),
        missing=attention.missing(exercise),
        since=exercise.moved_on_at,
        has_earlier=exercise.has_earlier,
    )


def _without_practice_cards(table: Table) -> TableView:
    """In practice a sheet picks each round's winner, so its cards would tell that sheet's rules."""
    view = table_view(table)
    if table.game:
        return view
    rounds = tuple(replace(finished, plays=()) for finished in view.rounds)
    return replace(view, plays=(), rounds=rounds, previous=None, pile=None)
