"""A tournament's phases from lobby to close, and what time does to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.errors import Reason, require
from engine.events import Ending
from engine.exercise import bell, first_seating, learning, rehearsal, seating
from engine.exercise.events import Need, Section, Shown, SpeechReturned, TrainerNeeded
from engine.exercise.state import Entrant, Exercise, Options, Phase
from engine.players import Person, new_person
from engine.rules import MIN_SEATS
from engine.sheets import Sheet
from engine.step import Step, earliest
from engine.table import sets, timeouts
from engine.table.state import Presence, Referee, Seat, Table
from engine.tournament import MAX_ENTRANTS, add_computer

MAX_TABLES = MAX_ENTRANTS // MIN_SEATS
SLIP_PACES = 3
SOON_PACES = 30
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
) -> Exercise:
    """It asks what the server's `last` tournament asked."""
    tournament = Exercise(
        options=options, trainers=(trainer,), seed=seed, touched=step.now, name=name
    )
    if last:
        tournament = replace(tournament, questions=last.questions, topics=last.topics)
    for _ in range(computers):
        tournament = add_computer(tournament, step)
    return tournament


def create_solo(
    step: Step, *, person: Person, seed: int, known_sheet: Sheet | None = None
) -> Exercise:
    """One person, who is also the trainer, and enough computers for a new table every game."""
    computers = SOLO_OPTIONS.games * SOLO_OPTIONS.table_size - 1
    solo = create(step, trainer=person, options=SOLO_OPTIONS, seed=seed, computers=computers)
    entrant = Entrant(new_person(person, solo.players), known_sheet=known_sheet)
    return move_on(replace(solo, entrants=(*solo.entrants, entrant)), step)


def move_on(tournament: Exercise, step: Step, *, steps: int | None = None) -> Exercise:
    """Go to whatever comes next. With `steps`, only from the point at which it was asked for."""
    require(tournament.phase is not Phase.ENDED, Reason.TOURNAMENT_OVER)
    require(steps in (None, tournament.steps), Reason.STALE)
    tournament = _stepped(tournament, step)
    if tournament.phase is Phase.LOBBY:
        return _start_learning(tournament, step)
    if tournament.phase is Phase.SURVEY:
        return end_silence(tournament, step)
    tournament = _end_play(tournament, step, Ending.PLAYED_OUT)
    if tournament.game < tournament.options.games:
        return _start_game(tournament, step)
    return _after_last_game(tournament, step)


def end_games(tournament: Exercise, step: Step) -> Exercise:
    """Make this game the last. Unlike a close, it keeps the silence and the survey."""
    require(tournament.phase is Phase.SILENCE, Reason.NOT_NOW)
    tournament = _end_play(_stepped(tournament, step), step, Ending.PLAYED_OUT)
    return _after_last_game(tournament, step)


def _stepped(tournament: Exercise, step: Step) -> Exercise:
    return replace(
        bell.cleared(tournament), steps=tournament.steps + 1, moved_on_at=step.now, paused_at=None
    )


def _after_last_game(tournament: Exercise, step: Step) -> Exercise:
    step.emit(Shown(Section.STANDINGS))
    return rehearsal.answer_survey(replace(tournament, phase=Phase.SURVEY))


def press_next(tournament: Exercise, step: Step, *, steps: int) -> Exercise:
    """The redrawn button is under the finger that pressed the old one, so a slip does nothing.

    The learning cannot be had again, so ending it at once needs confirming until most have passed.
    """
    require(not _just_moved_on(tournament, step, SLIP_PACES), Reason.STALE)
    ends_learning = tournament.phase is Phase.LEARNING and steps == tournament.steps
    if ends_learning and not tournament.solo:
        most = 2 * len(learning.passed(tournament)) > len(tournament.taking_part)
        require(most or not _just_moved_on(tournament, step, SOON_PACES), Reason.JUST_MOVED_ON)
    return move_on(tournament, step, steps=steps)


def next_command(tournament: Exercise, step: Step) -> Exercise:
    """A command names no step, so one soon after the last move may be meant for that move."""
    require(not _just_moved_on(tournament, step, SOON_PACES), Reason.JUST_MOVED_ON)
    return move_on(tournament, step)


def _just_moved_on(tournament: Exercise, step: Step, paces: int) -> bool:
    soon = step.now < tournament.moved_on_at + paces * step.timing.pace
    return soon and tournament.phase is not Phase.ENDED


def end_silence(tournament: Exercise, step: Step) -> Exercise:
    if tournament.phase is Phase.SURVEY:
        step.emit(SpeechReturned())
    return replace(tournament, phase=Phase.ENDED, notices=())


def stop(tournament: Exercise, step: Step) -> Exercise:
    """End all play. Entrants who have had a sheet are held until the reveal or the close."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    closed = close(tournament, step)
    if not tournament.solo and tournament.tables and tournament.occupants:
        return replace(closed, awaits_reveal=True, forgotten=tournament.forgotten)
    return closed


def close(tournament: Exercise, step: Step) -> Exercise:
    """End it in any phase, and free its entrants. The results and the record stay."""
    if tournament.awaits_reveal:
        return replace(tournament, awaits_reveal=False, forgotten=())
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    if tournament.phase is Phase.SILENCE:
        step.emit(Shown(Section.STANDINGS))
    tournament = _end_play(tournament, step, Ending.STOPPED)
    tournament = end_silence(bell.cleared(tournament), step)
    return replace(tournament, closed=True, paused_at=None, forgotten=(), barred=())


def leave_solo(tournament: Exercise, step: Step) -> Exercise:
    """Leaving twice is no mistake."""
    return tournament if tournament.closed else close(tournament, step)


def _start_learning(tournament: Exercise, step: Step) -> Exercise:
    require(len(tournament.entrants) >= seating.MIN_ENTRANTS, Reason.TOO_FEW_ENTRANTS)
    plan = first_seating.plan(tournament)
    homes = {player.number: n for n, (_, group) in enumerate(plan, 1) for player in group}
    entrants = tuple(replace(e, home=homes[e.player.number]) for e in tournament.entrants)
    tournament = replace(tournament, phase=Phase.LEARNING, entrants=entrants)
    tables = tuple(
        new_table(tournament, step, number, sheet, [Seat(player, sheet) for player in group])
        for number, (sheet, group) in enumerate(plan, 1)
    )
    return replace(tournament, tables=tables)


def _start_game(tournament: Exercise, step: Step) -> Exercise:
    groups = [list(table.seats) for table in tournament.tables]
    if tournament.game and tournament.solo:
        groups = seating.move_alone(groups)
    elif tournament.game:
        moved = {e.player.number for e in tournament.entrants if len({t for _, t in e.path}) > 1}
        groups = seating.move(groups, tournament.options.movement, moved, _chance(tournament))
    tables = _with_origins(tournament.tables, groups)
    # The players come to the hall once, and from then on their panels follow them.
    gather = not tournament.solo and not (tournament.game and tournament.visible)
    tournament = replace(tournament, phase=Phase.SILENCE, game=tournament.game + 1)
    tournament = bell.set_for_game(tournament, step, held=gather)
    tables = tuple(
        new_table(tournament, step, old.number, old.sheet, old.seats, old) for old in tables
    )
    at = {s.player.number: (t.game, t.number) for t in tables for s in t.seats + t.waiting}
    entrants = tuple(
        replace(e, path=(*e.path, at[e.player.number])) if e.player.number in at else e
        for e in tournament.entrants
    )
    return replace(tournament, tables=tables, entrants=entrants)


def _with_origins(tables: Sequence[Table], groups: Sequence[Sequence[Seat]]) -> tuple[Table, ...]:
    """The tables with their new seats, each of which knows whether the bell has moved it."""
    was_at = {seat.player.number: t.number for t in tables for seat in t.seats + t.waiting}

    def marked(seats: Sequence[Seat], number: int) -> tuple[Seat, ...]:
        origins = (was_at[seat.player.number] for seat in seats)
        return tuple(
            replace(seat, came_from=0 if origin == number else origin)
            for seat, origin in zip(seats, origins, strict=True)
        )

    return tuple(
        replace(t, seats=marked(seats, t.number), waiting=marked(t.waiting, t.number))
        for t, seats in zip(tables, groups, strict=True)
    )


def new_table(
    tournament: Exercise,
    step: Step,
    number: int,
    sheet: Sheet,
    seats: Sequence[Seat],
    old: Table | None = None,
) -> Table:
    """Deal the first set of the present game, at a table that follows on from `old`."""
    game = tournament.game
    table = Table(
        referee=tournament.options.settle if game else Referee.SHEET,
        counts=game > 0,
        sheet=sheet,
        seats=tuple(_next_game_seat(seat, game) for seat in seats),
        seed=tournament.seed,
        touched=old.touched if old else step.now,
        number=number,
        game=game,
        set_limit=1 if tournament.solo else None,
        moment=old.moment if old else 0,
        waiting=tuple(_next_game_seat(seat, game) for seat in (old.waiting if old else ())),
        unattended_sets=rehearsal.unattended_sets(tournament),
    )
    table = sets.seat_waiting(table)
    # A new thread, or the hall, must first appear, and each player then picks up their hand there.
    unseen = not tournament.solo and (
        not game or (tournament.gathering and not tournament.gather_until)
    )
    picked_up = tuple(replace(seat, ready=not unseen) for seat in table.seats)
    step = tournament.table_step(step)
    return sets.deal(sets.gather(replace(table, seats=picked_up, visible=not unseen), step), step)


def _next_game_seat(seat: Seat, game: int) -> Seat:
    """A player's seat for a new game. Having idled while reading the rules is forgiven."""
    presence = Presence.HERE if game == 1 and not seat.gone else seat.presence
    last_game = seat.earned if game > 1 and seat.player.user else None
    return Seat(
        seat.player,
        seat.sheet,
        presence=presence,
        ready=seat.ready,
        calling=seat.calling,
        last_game=last_game,
        came_from=seat.came_from,
    )


def _end_play(tournament: Exercise, step: Step, ending: Ending) -> Exercise:
    tournament = rehearsal.play_out(tournament, step)
    tables = tuple(sets.end_game(table, step, ending) for table in tournament.tables)
    return pay_sets_owed(replace(tournament, tables=tables))


def pay_sets_owed(tournament: Exercise) -> Exercise:
    """Add to a moved player's score a set that their piles won after they had gone."""
    owed = Counter(player for table in tournament.tables for player in table.sets_owed)
    if not owed:
        return tournament

    def paid(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(replace(seat, sets=seat.sets + owed[seat.player.number]) for seat in seats)

    tables = tuple(
        replace(table, seats=paid(table.seats), waiting=paid(table.waiting), sets_owed=())
        for table in tournament.tables
    )
    return replace(tournament, tables=tables)


def _chance(tournament: Exercise) -> Random:
    return Random(f"{tournament.seed} seating {tournament.game}")


def due(tournament: Exercise) -> float | None:
    if tournament.closed:
        return tournament.abandoned_at if tournament.awaits_reveal else None
    times: list[float | None] = [tournament.abandoned_at]
    if not tournament.paused:
        times += [tournament.bell, bell.warning(tournament), tournament.gather_until]
        times += [notice.until for notice in tournament.notices]
        times += [timeouts.due(table) for table in tournament.tables]
    return earliest(*times)


def advance(tournament: Exercise, step: Step) -> Exercise:
    tournament = bell.start_once_gathered(tournament, step)
    if not step.reached(due(tournament)):
        return tournament
    if step.reached(tournament.abandoned_at):
        return close(tournament, step)
    if step.reached(tournament.bell):
        tournament = move_on(tournament, step)
        if tournament.phase is Phase.SURVEY:
            step.emit(TrainerNeeded(Need.SURVEY))
    elif step.reached(bell.warning(tournament)):
        tournament = replace(tournament, warned=True)
    step = tournament.table_step(step)
    return replace(
        tournament,
        tables=tuple(timeouts.advance(table, step) for table in tournament.tables),
        notices=tuple(notice for notice in tournament.notices if not step.reached(notice.until)),
    )
