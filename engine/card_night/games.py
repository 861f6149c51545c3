"""Run a card night from its lobby to its end. Once it has begun, time alone moves it on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from random import Random

from engine.card_night import scores, seating
from engine.card_night.entrants import join
from engine.card_night.events import Begun, GameScored, NightEnded
from engine.card_night.planning import is_too_soon_to_remind
from engine.card_night.state import CardNight, Entrant, NightOptions, Phase
from engine.errors import Reason, require
from engine.events import Ending
from engine.players import Level, Person, new_computer
from engine.rules import MIN_SEATS
from engine.step import Step, Timing, earliest
from engine.table import clocks, sets, timeouts
from engine.table.state import Presence, Seat, Stage, Table, warning_time
from engine.tournament import add_computer

# How long the first game waits for those who were pinged.
ARRIVAL_SECONDS = 120
# After this long without enough players, the night is over.
DESERTED_SECONDS = 5 * 60
BREAK_PACES = 12
# Play goes on this long after a break's end, even if its announcement cannot be posted.
ANNOUNCING_SECONDS = 30


def create(
    step: Step,
    *,
    name: str,
    hosts: tuple[Person, ...],
    options: NightOptions,
    seed: int,
    computers: int,
    people: Sequence[Person] = (),
) -> CardNight:
    """The clock of a new match reads the time of day."""
    night = CardNight(name=name, options=options, hosts=hosts, seed=seed, touched=step.now)
    for _ in range(computers):
        night = add_computer(night, step)
    for person in people:
        night = join(night, step, person=person)
    return replace(night, reminded=is_too_soon_to_remind(options.starts, step.now))


def has_enough(night: CardNight) -> bool:
    return len(night.entrants) >= MIN_SEATS and any(p.user for p in night.players)


def begin(night: CardNight, step: Step, *, is_there: Callable[[int], bool]) -> CardNight:
    """Whoever is not known to be there is pinged."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    require(night.phase is Phase.LOBBY, Reason.ALREADY_BEGUN)
    require(has_enough(night), Reason.TOO_FEW_SIGNED_UP)
    entrants = tuple(
        replace(e, presence=Presence.HERE) if e.player.user and is_there(e.player.user) else e
        for e in night.entrants
    )
    if awaited := tuple(entrant.player.number for entrant in entrants if not entrant.playing):
        step.emit(Begun(awaited))
    night = replace(night, entrants=entrants, touched=step.now, postponed=False)
    return _start_break(night, step, ARRIVAL_SECONDS)


def _start_break(night: CardNight, step: Step, seconds: float) -> CardNight:
    return replace(night, phase=Phase.BREAK, break_ends=step.now + seconds, break_seconds=seconds)


def speed_up(night: CardNight, step: Step) -> CardNight:
    """The host cuts a break short, or hurries the tables."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    if night.phase is Phase.PLAYING:
        require(step.timing.turn, Reason.TURNS_NOT_TIMED)
        return _hurry(night, step)
    require(can_deal(night), Reason.TOO_FEW_HERE)
    return replace(night, break_ends=min(step.now, night.break_ends))


def postpone(night: CardNight, step: Step) -> CardNight:
    return night if night.postponed else replace(night, postponed=True)


def mark_announced(night: CardNight, step: Step, *, game: int) -> CardNight:
    return replace(night, announced=True) if game == night.game else night


def close(
    night: CardNight, step: Step, ending: Ending = Ending.STOPPED, by: int | None = None
) -> CardNight:
    """An unfinished game counts in the season's totals, but not in the night's standings."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    tables = tuple(sets.end_game(table, step, ending, by) for table in night.tables)
    if ending is not Ending.NOT_RECORDED:
        step.emit(NightEnded())
    night = night if night.options.weekly else replace(night, barred=())
    return replace(night, phase=Phase.ENDED, tables=tables, ending=ending, hurried=False)


def interrupt(night: CardNight, step: Step, ending: Ending) -> CardNight:
    """End it through no choice of its players, so that the sets in play count for nothing."""
    if night.over:
        return night
    tables = tuple(sets.void_set(table, step) for table in night.tables)
    return close(replace(night, tables=tables), step, ending)


def due(night: CardNight, timing: Timing) -> float | None:
    """A scheduled start is not included, since the bot watches the time of day itself."""
    at_tables = map(timeouts.due, night.tables_in_game)
    return earliest(*at_tables, _deal_at(night), _warn_at(night), _abandon_at(night))


def advance(night: CardNight, step: Step) -> CardNight:
    if step.reached(_deal_at(night)):
        night = _deal(night, step)
    elif step.reached(_abandon_at(night)):
        return close(night, step, Ending.ABANDONED if night.game else Ending.TOO_FEW)
    elif step.reached(_warn_at(night)):
        return replace(night, warned=True)
    if night.phase is not Phase.PLAYING:
        return night
    table_step = night.table_step(step)
    for table in night.tables_in_game:
        night = night.with_table(timeouts.advance(table, table_step))
    if not night.tables_in_game:
        return _end_game(night, step)
    return _hurry(night, step) if step.timing.turn and _is_half_done(night) else night


def _deal_at(night: CardNight) -> float | None:
    if night.phase is not Phase.BREAK or not can_deal(night):
        return None
    awaited = any(entrant.presence is Presence.IDLE for entrant in night.entrants)
    if not (night.game or awaited):
        return 0
    return night.break_ends + (0 if night.announced else ANNOUNCING_SECONDS)


def _warn_at(night: CardNight) -> float | None:
    if night.warned or not night.break_seconds or _deal_at(night) is None:
        return None
    return warning_time(night.break_ends, night.break_seconds)


def can_deal(night: CardNight) -> bool:
    """Computers fill a table up to three, but one person alone does not start a card night."""
    present = [entrant.player for entrant in night.entrants if entrant.playing]
    people = sum(not player.computer for player in present)
    return people > 1 or (people == 1 and (night.game > 0 or len(present) >= MIN_SEATS))


def _abandon_at(night: CardNight) -> float | None:
    if night.phase is Phase.BREAK:
        return night.break_ends + DESERTED_SECONDS
    return night.abandoned_at if night.phase is Phase.PLAYING else None


def _deal(night: CardNight, step: Step) -> CardNight:
    night, game = _add_fillers(night), night.game + 1
    rng = Random(f"{night.seed} seating {game}")
    groups = seating.by_standing(_entrants_by_standing(night, rng), night.options.table_size)
    last = {seat.player.number: seat for table in night.tables for seat in table.seats}
    sheet = night.options.sheet

    def new_seat(entrant: Entrant) -> Seat:
        old = last.get(entrant.player.number) or Seat(entrant.player, sheet)
        return Seat(entrant.player, sheet, ready=True, outcome=old.outcome, rating=old.rating)

    # No button of an earlier game may fit a table of this one.
    version = max((table.version for table in night.tables), default=0)
    tables = tuple(
        Table(
            public_rules=True,
            sheet=sheet,
            seats=tuple(map(new_seat, rng.sample(group, len(group)))),
            seed=night.seed,
            touched=step.now,
            number=number,
            game=game,
            set_limit=1,
            version=version,
        )
        for number, group in enumerate(groups, 1)
    )
    at = {player.number: table.number for table in tables for player in table.players}
    entrants = tuple(
        replace(e, path=(*e.path, (game, at[e.player.number]))) if e.player.number in at else e
        for e in night.entrants
    )
    tables = tuple(sets.deal(table, step) for table in tables)
    night = replace(night, warned=False)
    return replace(night, phase=Phase.PLAYING, game=game, tables=tables, entrants=entrants)


def _add_fillers(night: CardNight) -> CardNight:
    """Enter enough computers to fill one table."""
    while sum(entrant.playing for entrant in night.entrants) < MIN_SEATS:
        filler = new_computer(Level.NORMAL, night.players)
        night = replace(night, fillers=(*night.fillers, filler.number))
        night = replace(night, entrants=(*night.entrants, Entrant(filler)))
    return night


def _entrants_by_standing(night: CardNight, rng: Random) -> list[Entrant]:
    """Return those who play this game, best first. A draw orders equal players."""
    missed = scores.missed_games(night)
    present = [e for e in night.entrants if e.playing and e.player.number not in night.fillers]
    fillers = [e for e in night.entrants if e.player.number in night.fillers]
    present += fillers[: max(0, MIN_SEATS - len(present))]
    drawn = rng.sample(present, len(present))
    return sorted(drawn, key=lambda e: (e.score or missed).key(night.options.scoring), reverse=True)


def _is_half_done(night: CardNight) -> bool:
    """Count only the tables with people, since nobody waits at the others."""
    if night.hurried:
        return False
    with_people = [t for t in night.tables if not all(s.player.computer for s in t.seats)]
    return 2 * sum(table.stage is not Stage.PLAYING for table in with_people) >= len(with_people)


def _hurry(night: CardNight, step: Step) -> CardNight:
    night = replace(night, hurried=True)
    step = night.table_step(step)
    for table in night.tables_in_game:
        timers = table.timers
        if timers.think is None and (timers.deadline or inf) > step.now + step.timing.turn:
            night = night.with_table(clocks.start_clock(table, step))
    return night


def _end_game(night: CardNight, step: Step) -> CardNight:
    night = scores.score_game(night)
    if night.game == night.options.games:
        return close(night, step, Ending.PLAYED_OUT)
    step.emit(GameScored(night.game))
    night = _start_break(night, step, BREAK_PACES * step.timing.pace)
    return replace(night, announced=False, hurried=False)
