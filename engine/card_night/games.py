"""An open tournament from its lobby to its podium. Once begun, time alone moves it on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from random import Random

from engine.card_night import scores, seating
from engine.card_night.entrants import join
from engine.card_night.events import Begun, GameScored, TournamentEnded
from engine.card_night.values import OpenOptions, OpenPlay
from engine.events import Ending
from engine.exercise import phases
from engine.exercise.state import Entrant, Options, Phase, Tournament
from engine.players import Level, Person, new_computer
from engine.refusals import Reason, require
from engine.rules import MIN_SEATS
from engine.step import Step, Timing
from engine.table import sets, timeouts
from engine.table.state import Mode, Presence, Seat, Stage, Table, warning_time
from engine.table.voiding import void

# How long the first game waits for those who were pinged.
ARRIVAL_SECONDS = 120
READING_PACES = 12
# Play goes on this long after a break's end, even if its announcement cannot be posted.
ANNOUNCING_SECONDS = 30


def create(
    step: Step,
    *,
    hosts: tuple[Person, ...],
    options: Options,
    open_options: OpenOptions,
    seed: int,
    computers: int,
    people: Sequence[Person] = (),
) -> Tournament:
    play = OpenPlay(open_options)
    tournament = Tournament(options, hosts, seed, step.now, step.now, open_play=play)
    for _ in range(computers):
        tournament = phases.add_computer(tournament, step)
    for person in people:
        tournament = join(tournament, step, person=person)
    return tournament


def has_enough(tournament: Tournament) -> bool:
    return len(tournament.entrants) >= MIN_SEATS and any(p.user for p in tournament.players)


def begin(tournament: Tournament, step: Step, *, is_there: Callable[[int], bool]) -> Tournament:
    """Whoever is not known to be there is pinged."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    require(tournament.phase is Phase.LOBBY, Reason.ALREADY_BEGUN)
    require(has_enough(tournament), Reason.TOO_FEW_SIGNED_UP)
    entrants = tuple(
        replace(e, presence=Presence.HERE) if e.player.user and is_there(e.player.user) else e
        for e in tournament.entrants
    )
    if awaited := tuple(entrant.player.number for entrant in entrants if not entrant.playing):
        step.emit(Begun(awaited))
    tournament = replace(tournament, phase=Phase.BREAK, entrants=entrants, touched=step.now)
    return _wait(tournament, step, ARRIVAL_SECONDS).with_open(postponed=False)


def _wait(tournament: Tournament, step: Step, seconds: float) -> Tournament:
    """Begin the break before a game."""
    return tournament.with_open(break_ends=step.now + seconds, break_seconds=seconds)


def speed_up(tournament: Tournament, step: Step) -> Tournament:
    """The host cuts a break short, or hurries the tables."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    if tournament.phase is Phase.PLAYING:
        require(step.timing.turn, Reason.TURNS_NOT_TIMED)
        return _hurry(tournament, step)
    require(can_deal(tournament), Reason.TOO_FEW_HERE)
    return tournament.with_open(break_ends=min(step.now, tournament.open.break_ends))


def postpone(tournament: Tournament, step: Step) -> Tournament:
    return tournament if tournament.open.postponed else tournament.with_open(postponed=True)


def note_announced(tournament: Tournament, step: Step, *, game: int) -> Tournament:
    return tournament.with_open(announced=True) if game == tournament.game else tournament


def close(
    tournament: Tournament, step: Step, ending: Ending = Ending.STOPPED, by: int | None = None
) -> Tournament:
    """An unfinished game counts in the season's totals, but not in the tournament."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    tables = tuple(sets.end_game(table, step, ending, by) for table in tournament.tables)
    champions = scores.champions(tournament) if ending is Ending.PLAYED_OUT else ()
    if ending is not Ending.NOT_RECORDED:
        step.emit(TournamentEnded(champions))
    tournament = tournament.with_open(ending=ending, hurried=False)
    return replace(tournament, phase=Phase.ENDED, closed=True, tables=tables)


def interrupt(tournament: Tournament, step: Step, ending: Ending) -> Tournament:
    """End it through no choice of its players, so that the sets in play count for nothing."""
    if tournament.closed:
        return tournament
    tables = tuple(void(table, step) for table in tournament.tables)
    return close(replace(tournament, tables=tables), step, ending)


def due(tournament: Tournament, timing: Timing) -> float | None:
    """A start at a time of day is the bot's to watch for."""
    times = [timeouts.due(table, timing) for table in tournament.tables_in_game]
    times += [_deal_at(tournament), _warn_at(tournament), _given_up_at(tournament)]
    return min((time for time in times if time is not None), default=None)


def advance(tournament: Tournament, step: Step) -> Tournament:
    if step.reached(_deal_at(tournament)):
        tournament = _deal(tournament, step)
    elif step.reached(_given_up_at(tournament)):
        return close(tournament, step, Ending.ABANDONED if tournament.game else Ending.TOO_FEW)
    elif step.reached(_warn_at(tournament)):
        return replace(tournament, warned=True)
    if tournament.phase is not Phase.PLAYING:
        return tournament
    table_step = tournament.table_step(step)
    for table in tournament.tables_in_game:
        tournament = tournament.with_table(timeouts.advance(table, table_step))
    if not tournament.tables_in_game:
        return _end_game(tournament, step)
    return (
        _hurry(tournament, step) if step.timing.turn and _is_half_done(tournament) else tournament
    )


def _deal_at(tournament: Tournament) -> float | None:
    if tournament.phase is not Phase.BREAK or not can_deal(tournament):
        return None
    awaited = any(entrant.presence is Presence.IDLE for entrant in tournament.entrants)
    if not (tournament.game or awaited):
        return 0
    play = tournament.open
    return play.break_ends + ANNOUNCING_SECONDS * (not play.announced)


def _warn_at(tournament: Tournament) -> float | None:
    play = tournament.open
    if tournament.warned or not play.break_seconds or _deal_at(tournament) is None:
        return None
    return warning_time(play.break_ends, play.break_seconds)


def can_deal(tournament: Tournament) -> bool:
    """Computers make up three, but one person alone does not start a tournament."""
    there = [entrant.player for entrant in tournament.entrants if entrant.playing]
    people = sum(not player.computer for player in there)
    return people > 1 or (people == 1 and (tournament.game > 0 or len(there) >= MIN_SEATS))


def _given_up_at(tournament: Tournament) -> float | None:
    play = tournament.open
    if tournament.phase is Phase.BREAK:
        return play.break_ends + timeouts.DESERTED_SECONDS
    if tournament.closed or tournament.phase is Phase.LOBBY:
        return None
    return phases.expiry(tournament)


def _deal(tournament: Tournament, step: Step) -> Tournament:
    tournament, game = _make_three(tournament), tournament.game + 1
    chance = Random(f"{tournament.seed} seating {game}")
    groups = seating.by_standing(_in_order(tournament, chance), tournament.options.table_size)
    last = {seat.player.number: seat for table in tournament.tables for seat in table.seats}
    sheet = tournament.open.options.sheet

    def new_seat(entrant: Entrant) -> Seat:
        old = last.get(entrant.player.number) or Seat(entrant.player, sheet)
        return Seat(entrant.player, sheet, ready=True, outcome=old.outcome, rating=old.rating)

    # No button of an earlier game may fit a table of this one.
    moment = max((table.moment for table in tournament.tables), default=0)
    tables = tuple(
        Table(
            mode=Mode.OPEN,
            sheet=sheet,
            seats=tuple(map(new_seat, chance.sample(group, len(group)))),
            seed=tournament.seed,
            touched=step.now,
            number=number,
            game=game,
            set_limit=tournament.style.sets_a_game,
            moment=moment,
        )
        for number, group in enumerate(groups, 1)
    )
    at = {player.number: table.number for table in tables for player in table.players}
    entrants = tuple(
        replace(e, path=(*e.path, (game, at[e.player.number]))) if e.player.number in at else e
        for e in tournament.entrants
    )
    tables = tuple(sets.deal(table, step) for table in tables)
    tournament = replace(tournament, warned=False)
    return replace(tournament, phase=Phase.PLAYING, game=game, tables=tables, entrants=entrants)


def _make_three(tournament: Tournament) -> Tournament:
    """Enter enough fillers for `_in_order` to pick from."""
    while sum(entrant.playing for entrant in tournament.entrants) < MIN_SEATS:
        filler = new_computer(Level.NORMAL, tournament.players)
        tournament = tournament.with_open(fillers=(*tournament.open.fillers, filler.number))
        tournament = replace(tournament, entrants=(*tournament.entrants, Entrant(filler)))
    return tournament


def _in_order(tournament: Tournament, chance: Random) -> list[Entrant]:
    """Those who play this game, best first, and by lot among equals."""
    play, missed = tournament.open, scores.missed_games(tournament)
    there = [e for e in tournament.entrants if e.playing and e.player.number not in play.fillers]
    fillers = [e for e in tournament.entrants if e.player.number in play.fillers]
    there += fillers[: max(0, MIN_SEATS - len(there))]
    drawn = chance.sample(there, len(there))
    return sorted(drawn, key=lambda e: (e.score or missed).key(play.options.scoring), reverse=True)


def _is_half_done(tournament: Tournament) -> bool:
    """Of the tables with people, since nobody waits at the others."""
    if tournament.open.hurried:
        return False
    peopled = [t for t in tournament.tables if not all(s.player.computer for s in t.seats)]
    return 2 * sum(table.stage is not Stage.PLAYING for table in peopled) >= len(peopled)


def _hurry(tournament: Tournament, step: Step) -> Tournament:
    tournament = tournament.with_open(hurried=True)
    step = tournament.table_step(step)
    for table in tournament.tables_in_game:
        timers = table.timers
        if timers.think is None and (timers.deadline or inf) > step.now + step.timing.turn:
            tournament = tournament.with_table(sets.start_clock(table, step))
    return tournament


def _end_game(tournament: Tournament, step: Step) -> Tournament:
    tournament = scores.score_game(tournament)
    if tournament.game == tournament.options.games:
        return close(tournament, step, Ending.PLAYED_OUT)
    step.emit(GameScored(tournament.game))
    tournament = _wait(tournament, step, READING_PACES * step.timing.pace)
    tournament = tournament.with_open(announced=False, hurried=False)
    return replace(tournament, phase=Phase.BREAK)
