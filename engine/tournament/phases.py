"""A tournament's phases from lobby to close, and the bell that moves it on."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from engine.events import BellWarned, Ending, Section, Shown
from engine.players import Level, Person, new_computer, new_person
from engine.refusals import Reason, require
from engine.sheets import Sheet, sheets_for
from engine.step import Step, Timing
from engine.table import sets, timeouts
from engine.table.state import Mode, Presence, Seat, Table
from engine.tournament import seating
from engine.tournament.state import Entrant, Options, Phase, Tournament

MAX_ENTRANTS = 250
WARNING_SECONDS = 30
SLIP_PACES = 3
# A table that opens later than this into a game puts the bell back.
LATE_START_SECONDS = 20
ABANDONED_SECONDS = 24 * 60 * 60
SOLO_OPTIONS = Options(games=3, minutes=0, solo=True)


def create(
    step: Step, *, trainer: Person, options: Options, seed: int, computers: int
) -> Tournament:
    tournament = Tournament(options, (trainer,), seed, created=step.now, touched=step.now)
    for _ in range(computers):
        tournament = add_computer(tournament, step)
    return tournament


def create_solo(step: Step, *, person: Person, seed: int) -> Tournament:
    """One person, who is also the trainer, and enough computers for a new table every game."""
    computers = SOLO_OPTIONS.games * SOLO_OPTIONS.table_size - 1
    solo = create(step, trainer=person, options=SOLO_OPTIONS, seed=seed, computers=computers)
    entrant = Entrant(new_person(person, solo.players))
    return move_on(replace(solo, entrants=(*solo.entrants, entrant)), step)


def add_computer(tournament: Tournament, step: Step) -> Tournament:
    require(tournament.phase is Phase.LOBBY, Reason.NOT_NOW)
    require(len(tournament.entrants) < MAX_ENTRANTS, Reason.TOURNAMENT_FULL)
    entrant = Entrant(new_computer(Level.NORMAL, tournament.players))
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def move_on(tournament: Tournament, step: Step, *, steps: int | None = None) -> Tournament:
    """Go to whatever comes next. `steps` is what the trainer's panel showed, if they used it."""
    require(tournament.phase is not Phase.ENDED, Reason.TOURNAMENT_OVER)
    # The redrawn button is under the finger that pressed the old one.
    slip = step.now < tournament.moved_on_at + SLIP_PACES * step.timing.pace
    require(steps is None or (steps == tournament.steps and not slip), Reason.STALE)
    tournament = replace(
        tournament,
        steps=tournament.steps + 1,
        moved_on_at=step.now,
        bell=None,
        warned=False,
        paused_at=None,
    )
    if tournament.phase is Phase.LOBBY:
        return _start_learning(tournament, step)
    if tournament.phase is Phase.SURVEY:
        return replace(tournament, phase=Phase.ENDED)
    tournament = _end_play(tournament, step, Ending.PLAYED_OUT)
    if tournament.game < tournament.options.games:
        return _start_game(tournament, step)
    step.emit(Shown(Section.STANDINGS))
    return replace(tournament, phase=Phase.SURVEY if tournament.style.has_survey else Phase.ENDED)


def close(tournament: Tournament, step: Step) -> Tournament:
    """Stop in any phase. The results and the record stay."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    if tournament.phase is Phase.SILENCE:
        step.emit(Shown(Section.STANDINGS))
    tournament = _end_play(tournament, step, Ending.STOPPED)
    return replace(tournament, phase=Phase.ENDED, closed=True, bell=None, paused_at=None)


def _start_learning(tournament: Tournament, step: Step) -> Tournament:
    require(len(tournament.entrants) >= seating.MIN_ENTRANTS, Reason.TOO_FEW_ENTRANTS)
    options = tournament.options
    groups = seating.spread(tournament.players, options.table_size, _chance(tournament))
    sheets = sheets_for(options.pack, len(groups), ring=options.movement is seating.Movement.RING)
    homes = {player.number: n for n, group in enumerate(groups, 1) for player in group}
    entrants = tuple(replace(e, home=homes[e.player.number]) for e in tournament.entrants)
    tournament = replace(tournament, phase=Phase.LEARNING, entrants=entrants)
    tables = tuple(
        new_table(tournament, step, number, sheet, [Seat(player, sheet) for player in group])
        for number, (group, sheet) in enumerate(zip(groups, sheets, strict=True), 1)
    )
    return replace(tournament, tables=tables)


def _start_game(tournament: Tournament, step: Step) -> Tournament:
    groups = [list(table.seats) for table in tournament.tables]
    if tournament.game and not tournament.style.moves_by_score:
        groups = seating.move_alone(groups)
    elif tournament.game:
        moved = {e.player.number for e in tournament.entrants if len({t for _, t in e.path}) > 1}
        groups = seating.move(groups, tournament.options.movement, moved, _chance(tournament))
    tables = _with_origins(tournament.tables, groups)
    tournament = replace(
        tournament,
        phase=Phase.SILENCE,
        game=tournament.game + 1,
        bell=step.after(tournament.options.minutes * 60),
    )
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
    tournament: Tournament,
    step: Step,
    number: int,
    sheet: Sheet,
    seats: Sequence[Seat],
    old: Table | None = None,
) -> Table:
    """Deal the first set of the present game, at a table that follows on from `old`."""
    style = tournament.style
    # Without a hall there is no thread to wait for, and no hand to pick up.
    fresh = [_next_game_seat(seat, tournament.game, ready=not style.has_hall) for seat in seats]
    waiting = old.waiting if old else ()
    table = Table(
        mode=tournament.options.settle if tournament.game else Mode.PRACTICE,
        sheet=sheet,
        seats=tuple(fresh),
        seed=tournament.seed,
        touched=old.touched if old else step.now,
        number=number,
        game=tournament.game,
        set_limit=style.sets_a_game,
        visible=not style.has_hall,
        moment=old.moment if old else 0,
        waiting=tuple(_next_game_seat(s, tournament.game, ready=s.ready) for s in waiting),
    )
    step = _table_step(tournament, step)
    return sets.deal(sets.gather(table, step), step)


def _next_game_seat(seat: Seat, game: int, *, ready: bool) -> Seat:
    """A player's seat for a new game. Having idled while reading the rules is forgiven."""
    presence = Presence.HERE if game == 1 and not seat.gone else seat.presence
    last_game = (seat.sets, seat.rounds) if game > 1 and seat.player.user else None
    return Seat(
        seat.player,
        seat.sheet,
        presence=presence,
        ready=ready,
        calling=seat.calling,
        last_game=last_game,
        came_from=seat.came_from,
    )


def _end_play(tournament: Tournament, step: Step, ending: Ending) -> Tournament:
    tables = tuple(sets.end_game(table, step, ending) for table in tournament.tables)
    return pay_sets_owed(replace(tournament, tables=tables))


def pay_sets_owed(tournament: Tournament) -> Tournament:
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


def _chance(tournament: Tournament) -> Random:
    return Random(f"{tournament.seed} seating {tournament.game}")


def _table_step(tournament: Tournament, step: Step) -> Step:
    """Tables stand still during a pause, and nobody waits on a solo player's turn."""
    if tournament.paused_at is not None:
        step = replace(step, now=tournament.paused_at)
    if not tournament.style.timed_turns:
        step = replace(step, timing=replace(step.timing, turn=0))
    return step


def at_table(
    tournament: Tournament, step: Step, number: int, action: Callable[[Table, Step], Table]
) -> Tournament:
    was, step = tournament.table(number), _table_step(tournament, step)
    table = action(was, step)
    if tournament.bell and table.visible and not was.visible and not (was.plays or was.previous):
        full_game = step.now + tournament.options.minutes * 60
        if full_game > tournament.bell + LATE_START_SECONDS:
            tournament = replace(tournament, bell=full_game, warned=False)
    return tournament.with_table(table)


def due(tournament: Tournament, timing: Timing) -> float | None:
    if tournament.closed:
        return None
    times = [_expiry(tournament)]
    if not tournament.paused:
        tables = (timeouts.due(table, timing) for table in tournament.tables)
        times += [t for t in (_bell(tournament), _warning(tournament), *tables) if t is not None]
    return min(times)


def advance(tournament: Tournament, step: Step) -> Tournament:
    if not step.reached(due(tournament, step.timing)):
        return tournament
    if step.reached(_expiry(tournament)):
        return close(tournament, step)
    if step.reached(_bell(tournament)):
        tournament = move_on(tournament, step)
    elif step.reached(_warning(tournament)):
        tournament = replace(tournament, warned=True)
        for table in tournament.tables:
            step.emit(BellWarned(table.number, table.game))
    step = _table_step(tournament, step)
    return replace(tournament, tables=tuple(timeouts.advance(t, step) for t in tournament.tables))


def _bell(tournament: Tournament) -> float | None:
    """It does not ring while a table is still waiting for its thread."""
    return tournament.bell if all(table.visible for table in tournament.tables) else None


def _warning(tournament: Tournament) -> float | None:
    bell = _bell(tournament)
    return None if bell is None or tournament.warned else bell - WARNING_SECONDS


def _expiry(tournament: Tournament) -> float:
    return max([tournament.touched, *(t.touched for t in tournament.tables)]) + ABANDONED_SECONDS
