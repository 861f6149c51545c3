"""Move an exercise through its phases, from the lobby to the close."""

from dataclasses import replace
from random import Random

from engine.errors import Reason, require
from engine.events import Ending
from engine.exercise import bell, first_seating, rehearsal, seating
from engine.exercise.events import Need, Section, Shown, SpeechReturned, TrainerNeeded
from engine.exercise.new_tables import new_table, with_origins
from engine.exercise.owed_scores import credit_scores_owed
from engine.exercise.state import Entrant, Exercise, Options, Phase
from engine.players import Person, new_person
from engine.rules import MIN_SEATS
from engine.sheets import Sheet
from engine.step import Step, earliest
from engine.table import sets, timeouts
from engine.table.state import Referee, Seat, Stage, Table
from engine.tournament import MAX_ENTRANTS, add_computer

MAX_TABLES = MAX_ENTRANTS // MIN_SEATS
# These are multiples of `Timing.pace`, counted from the last time that the exercise moved on.
DOUBLE_TAP_PACES = 3
CONFIRM_PACES = 30
SOLO_OPTIONS = Options(games=3, minutes=0, solo=True)


def create(
    step: Step,
    *,
    trainer: Person,
    options: Options,
    seed: int,
    computers: int,
    name: str = "",
    last: Exercise | None = None,
    has_earlier: bool = False,
) -> Exercise:
    """The survey and the discussion are copied from the server's `last` exercise."""
    exercise = Exercise(
        options=options,
        trainers=(trainer,),
        seed=seed,
        touched=step.now,
        name=name,
        has_earlier=has_earlier,
    )
    if last:
        exercise = replace(exercise, questions=last.questions, topics=last.topics)
    for _ in range(computers):
        exercise = add_computer(exercise, step)
    return exercise


def create_solo(
    step: Step, *, person: Person, seed: int, known_sheet: Sheet | None = None
) -> Exercise:
    """The one person is also the trainer. Computers fill a new table for every game."""
    computers = SOLO_OPTIONS.games * SOLO_OPTIONS.table_size - 1
    solo = create(step, trainer=person, options=SOLO_OPTIONS, seed=seed, computers=computers)
    entrant = Entrant(new_person(person, solo.players), known_sheet=known_sheet)
    return move_on(replace(solo, entrants=(*solo.entrants, entrant)), step)


def move_on(exercise: Exercise, step: Step, *, steps: int | None = None) -> Exercise:
    """Go to whatever comes next. With `steps`, only from the point at which it was asked for."""
    require(exercise.phase is not Phase.ENDED, Reason.TOURNAMENT_OVER)
    require(steps in (None, exercise.steps), Reason.STALE)
    exercise = _count_step(exercise, step)
    if exercise.phase is Phase.LOBBY:
        return _start_learning(exercise, step)
    if exercise.phase is Phase.SURVEY:
        return end_silence(exercise, step)
    exercise = _end_play(exercise, step, Ending.PLAYED_OUT)
    if exercise.game < exercise.options.games:
        return _start_game(exercise, step)
    return _after_last_game(exercise, step)


def practise_pile(exercise: Exercise, step: Step, *, steps: int) -> Exercise:
    """The round in play becomes each table's last, and its players decide it as in silent play."""
    require(
        steps == exercise.steps and not _just_moved_on(exercise, step, DOUBLE_TAP_PACES),
        Reason.STALE,
    )
    require(exercise.phase is Phase.LEARNING and not exercise.practising_pile, Reason.NOT_NOW)
    require(not exercise.paused, Reason.PAUSED_BY_YOU)
    tables = tuple(
        _in_last_round(table, step, exercise.options.settle) for table in exercise.tables
    )
    return replace(_count_step(exercise, step), tables=tables, practising_pile=True)


def _in_last_round(table: Table, step: Step, referee: Referee) -> Table:
    """The table waits no longer for anyone who has not come."""
    if table.stage is not Stage.PLAYING:
        return table
    gather = table.timers.gather and step.now
    return replace(table.with_timers(gather=gather), referee=referee, last_round=True)


def end_games(exercise: Exercise, step: Step) -> Exercise:
    """Make this game the last. Unlike a close, it keeps the silence and the survey."""
    require(exercise.phase is Phase.SILENCE, Reason.NOT_NOW)
    exercise = _end_play(_count_step(exercise, step), step, Ending.PLAYED_OUT)
    return _after_last_game(exercise, step)


def _count_step(exercise: Exercise, step: Step) -> Exercise:
    return replace(
        bell.cleared(exercise), steps=exercise.steps + 1, moved_on_at=step.now, paused_at=None
    )


def _after_last_game(exercise: Exercise, step: Step) -> Exercise:
    step.emit(Shown(Section.STANDINGS))
    return rehearsal.answer_survey(replace(exercise, phase=Phase.SURVEY))


def press_next(exercise: Exercise, step: Step, *, steps: int) -> Exercise:
    """Ignore a double tap, which would land on the redrawn button."""
    require(not _just_moved_on(exercise, step, DOUBLE_TAP_PACES), Reason.STALE)
    return move_on(exercise, step, steps=steps)


def next_command(exercise: Exercise, step: Step) -> Exercise:
    """A command names no step, so one soon after the last move may be meant for that move."""
    require(not _just_moved_on(exercise, step, CONFIRM_PACES), Reason.JUST_MOVED_ON)
    return move_on(exercise, step)


def _just_moved_on(exercise: Exercise, step: Step, paces: int) -> bool:
    soon = step.now < exercise.moved_on_at + paces * step.timing.pace
    return soon and exercise.phase is not Phase.ENDED


def end_silence(exercise: Exercise, step: Step) -> Exercise:
    if exercise.phase is Phase.SURVEY:
        step.emit(SpeechReturned())
    return replace(exercise, phase=Phase.ENDED, notices=())


def stop(exercise: Exercise, step: Step) -> Exercise:
    """End all play. Entrants who have had a sheet are held until the reveal or the close."""
    require(not exercise.closed, Reason.TOURNAMENT_OVER)
    closed = close(exercise, step)
    if not exercise.solo and exercise.tables and exercise.occupants:
        return replace(closed, awaits_reveal=True, forgotten=exercise.forgotten)
    return closed


def close(exercise: Exercise, step: Step) -> Exercise:
    """End it in any phase, and free its entrants. The results and the record stay."""
    if exercise.awaits_reveal:
        return replace(exercise, awaits_reveal=False, forgotten=())
    require(not exercise.closed, Reason.TOURNAMENT_OVER)
    if exercise.phase is Phase.SILENCE:
        step.emit(Shown(Section.STANDINGS))
    exercise = _end_play(exercise, step, Ending.STOPPED)
    exercise = end_silence(bell.cleared(exercise), step)
    return replace(exercise, closed=True, paused_at=None, forgotten=(), barred=())


def leave_solo(exercise: Exercise, step: Step) -> Exercise:
    return exercise if exercise.closed else close(exercise, step)


def _start_learning(exercise: Exercise, step: Step) -> Exercise:
    require(len(exercise.entrants) >= seating.MIN_ENTRANTS, Reason.TOO_FEW_ENTRANTS)
    plan = first_seating.plan(exercise)
    homes = {player.number: n for n, (_, group) in enumerate(plan, 1) for player in group}
    entrants = tuple(replace(e, home=homes[e.player.number]) for e in exercise.entrants)
    exercise = replace(exercise, phase=Phase.LEARNING, entrants=entrants)
    tables = tuple(
        new_table(exercise, step, number, sheet, [Seat(player, sheet) for player in group])
        for number, (sheet, group) in enumerate(plan, 1)
    )
    return replace(exercise, tables=tables)


def _start_game(exercise: Exercise, step: Step) -> Exercise:
    groups = [list(table.seats) for table in exercise.tables]
    if exercise.game and exercise.solo:
        groups = seating.move_alone(groups)
    elif exercise.game:
        moved = {e.player.number for e in exercise.entrants if len({t for _, t in e.path}) > 1}
        rng = Random(f"{exercise.seed} seating {exercise.game}")
        groups = seating.move(groups, exercise.options.movement, moved, rng)
    tables = with_origins(exercise.tables, groups)
    # The players come to the hall once, and from then on their panels follow them.
    gather = not exercise.solo and not (exercise.game and exercise.visible)
    exercise = replace(exercise, phase=Phase.SILENCE, game=exercise.game + 1)
    exercise = bell.set_for_game(exercise, step, held=gather)
    tables = tuple(
        new_table(exercise, step, old.number, old.sheet, old.seats, old) for old in tables
    )
    at = {s.player.number: (t.game, t.number) for t in tables for s in t.seats + t.waiting}
    entrants = tuple(
        replace(e, path=(*e.path, at[e.player.number])) if e.player.number in at else e
        for e in exercise.entrants
    )
    return replace(exercise, tables=tables, entrants=entrants)


def _end_play(exercise: Exercise, step: Step, ending: Ending) -> Exercise:
    exercise = rehearsal.play_out(exercise, step)
    tables = tuple(sets.end_game(table, step, ending) for table in exercise.tables)
    return credit_scores_owed(replace(exercise, tables=tables))


def due(exercise: Exercise) -> float | None:
    if exercise.closed:
        return exercise.abandoned_at if exercise.awaits_reveal else None
    times: list[float | None] = [exercise.abandoned_at]
    if not exercise.paused:
        times += [exercise.bell, bell.warning(exercise), exercise.gather_until]
        times += [notice.until for notice in exercise.notices]
        times += [timeouts.due(table) for table in exercise.tables]
    return earliest(*times)


def advance(exercise: Exercise, step: Step) -> Exercise:
    exercise = bell.start_once_gathered(exercise, step)
    if not step.reached(due(exercise)):
        return exercise
    if step.reached(exercise.abandoned_at):
        return close(exercise, step)
    if step.reached(exercise.bell):
        exercise = move_on(exercise, step)
        if exercise.phase is Phase.SURVEY:
            step.emit(TrainerNeeded(Need.SURVEY))
    elif step.reached(bell.warning(exercise)):
        exercise = replace(exercise, warned=True)
    step = exercise.table_step(step)
    return replace(
        exercise,
        tables=tuple(timeouts.advance(table, step) for table in exercise.tables),
        notices=tuple(notice for notice in exercise.notices if not step.reached(notice.until)),
    )
