"""An open tournament from its lobby to its podium. Once begun, time alone moves it on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from random import Random

from engine.card_night import scores, seating
from engine.card_night.entrants import join
from engine.card_night.events import Begun, GameScored, NightEnded
from engine.card_night.state import CardNight, Entrant, NightOptions, Phase
from engine.errors import Reason, require
from engine.events import Ending, TitlesWon
from engine.players import Level, Person, new_computer
from engine.rules import MIN_SEATS
from engine.step import Step, Timing, earliest
from engine.table import sets, timeouts
from engine.table.state import Presence, Seat, Stage, Table, warning_time
from engine.table.voiding import void
from engine.tournament import add_computer

# How long the first game waits for those who were pinged.
ARRIVAL_SECONDS = 120
# After this long without enough players, the night is over.
DESERTED_SECONDS = 5 * 60
READING_PACES = 12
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
    tournament = CardNight(name=name, options=options, hosts=hosts, seed=seed, touched=step.now)
    for _ in range(computers):
        tournament = add_computer(tournament, step)
    for person in people:
        tournament = join(tournament, step, person=person)
    return tournament


def has_enough(tournament: CardNight) -> bool:
    return len(tournament.entrants) >= MIN_SEATS and any(p.user for p in tournament.players)


def begin(tournament: CardNight, step: Step, *, is_there: Callable[[int], bool]) -> CardNight:
    """Whoever is not known to be there is pinged."""
    require(not tournament.over, Reason.TOURNAMENT_OVER)
    require(tournament.phase is Phase.LOBBY, Reason.ALREADY_BEGUN)
    require(has_enough(tournament), Reason.TOO_FEW_SIGNED_UP)
    entrants = tuple(
        replace(e, presence=Presence.HERE) if e.player.user and is_there(e.player.user) else e
        for e in tournament.entrants
    )
    if awaited := tuple(entrant.player.number for entrant in entrants if not entrant.playing):
        step.emit(Begun(awaited))
    tournament = replace(
        tournament, phase=Phase.BREAK, entrants=entrants, touched=step.now, postponed=False
    )
    return _wait(tournament, step, ARRIVAL_SECONDS)


def _wait(tournament: CardNight, step: Step, seconds: float) -> CardNight:
    """Begin the break before a game."""
    return replace(tournament, break_ends=step.now + seconds, break_seconds=seconds)


def speed_up(tournament: CardNight, step: Step) -> CardNight:
    """The host cuts a break short, or hurries the tables."""
    require(not tournament.over, Reason.TOURNAMENT_OVER)
    if tournament.phase is Phase.PLAYING:
        require(step.timing.turn, Reason.TURNS_NOT_TIMED)
        return _hurry(tournament, step)
    require(can_deal(tournament), Reason.TOO_FEW_HERE)
    return replace(tournament, break_ends=min(step.now, tournament.break_ends))


def postpone(tournament: CardNight, step: Step) -> CardNight:
    return tournament if tournament.postponed else replace(tournament, postponed=True)


def note_announced(tournament: CardNight, step: Step, *, game: int) -> CardNight:
    return replace(tournament, announced=True) if game == tournament.game else tournament


def close(
    tournament: CardNight, step: Step, ending: Ending = Ending.STOPPED, by: int | None = None
) -> CardNight:
    """An unfinished game counts in the season's totals, but not in the tournament."""
    require(not tournament.over, Reason.TOURNAMENT_OVER)
    tables = tuple(sets.end_game(table, step, ending, by) for table in tournament.tables)
    if ending is Ending.PLAYED_OUT:
        step.emit(TitlesWon(scores.champions(tournament)))
    if ending is not Ending.NOT_RECORDED:
        step.emit(NightEnded())
    return replace(tournament, phase=Phase.ENDED, tables=tables, ending=ending, hurried=False)


def interrupt(tournament: CardNight, step: Step, ending: Ending) -> CardNight:
    """End it through no choice of its players, so that the sets in play count for nothing."""
    if tournament.over:
        return tournament
    tables = tuple(void(table, step) for table in tournament.tables)
    return close(replace(tournament, tables=tables), step, ending)


def due(tournament: CardNight, timing: Timing) -> float | None:
    """A start at a time of day is the bot's to watch for."""
    times = [timeouts.due(table) for table in tournament.tables_in_game]
    times += [_deal_at(tournament), _warn_at(tournament), _given_up_at(tournament)]
    return earliest(*times)


def advance(tournament: CardNight, step: Step) -> CardNight:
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


def _deal_at(tournament: CardNight) -> float | None:
    if tournament.phase is not Phase.BREAK or not can_deal(tournament):
        return None
    awaited = any(entrant.presence is Presence.IDLE for entrant in tournament.entrants)
    if not (tournament.game or awaited):
        return 0
    return tournament.break_ends + (0 if tournament.announced else ANNOUNCING_SECONDS)


def _warn_at(tournament: CardNight) -> float | None:
    if tournament.warned or not tournament.break_seconds or _deal_at(tournament) is None:
        return None
    return warning_time(tournament.break_ends, tournament.break_seconds)


def can_deal(tournament: CardNight) -> bool:
    """Computers make up three, but one person alone does not start a tournament."""
    there = [entrant.player for entrant in tournament.entrants if entrant.playing]
    people = sum(not player.computer for player in there)
    return people > 1 or (people == 1 and (tournament.game > 0 or len(there) >= MIN_SEATS))


def _given_up_at(tournament: CardNight) -> float | None:
    if tournament.phase is Phase.BREAK:
        return tournament.break_ends + DESERTED_SECONDS
    if tournament.over or tournament.phase is Phase.LOBBY:
        return None
    return tournament.abandoned_at


def _deal(tournament: CardNight, step: Step) -> CardNight:
    tournament, game = _make_three(tournament), tournament.game + 1
    chance = Random(f"{tournament.seed} seating {game}")
    groups = seating.by_standing(_in_order(tournament, chance), tournament.options.table_size)
    last = {seat.player.number: seat for table in tournament.tables for seat in table.seats}
    sheet = tournament.options.sheet

    def new_seat(entrant: Entrant) -> Seat:
        old = last.get(entrant.player.number) or Seat(entrant.player, sheet)
        return Seat(entrant.player, sheet, ready=True, outcome=old.outcome, rating=old.rating)

    # No button of an earlier game may fit a table of this one.
    moment = max((table.moment for table in tournament.tables), default=0)
    tables = tuple(
        Table(
            rated=True,
            sheet=sheet,
            seats=tuple(map(new_seat, chance.sample(group, len(group)))),
            seed=tournament.seed,
            touched=step.now,
            number=number,
            game=game,
            set_limit=1,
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


def _make_three(tournament: CardNight) -> CardNight:
    """Enter enough fillers for `_in_order` to pick from."""
    while sum(entrant.playing for entrant in tournament.entrants) < MIN_SEATS:
        filler = new_computer(Level.NORMAL, tournament.players)
        tournament = replace(tournament, fillers=(*tournament.fillers, filler.number))
        tournament = replace(tournament, entrants=(*tournament.entrants, Entrant(filler)))
    return tournament


def _in_order(tournament: CardNight, chance: Random) -> list[Entrant]:
    """Those who play this game, best first, and by lot among equals."""
    missed = scores.missed_games(tournament)
    there = [
        e for e in tournament.entrants if e.playing and e.player.number not in tournament.fillers
    ]
    fillers = [e for e in tournament.entrants if e.player.number in tournament.fillers]
    there += fillers[: max(0, MIN_SEATS - len(there))]
    drawn = chance.sample(there, len(there))
    return sorted(
        drawn, key=lambda e: (e.score or missed).key(tournament.options.scoring), reverse=True
    )


def _is_half_done(tournament: CardNight) -> bool:
    """Of the tables with people, since nobody waits at the others."""
    if tournament.hurried:
        return False
    peopled = [t for t in tournament.tables if not all(s.player.computer for s in t.seats)]
    return 2 * sum(table.stage is not Stage.PLAYING for table in peopled) >= len(peopled)


def _hurry(tournament: CardNight, step: Step) -> CardNight:
    tournament = replace(tournament, hurried=True)
    step = tournament.table_step(step)
    for table in tournament.tables_in_game:
        timers = table.timers
        if timers.think is None and (timers.deadline or inf) > step.now + step.timing.turn:
            tournament = tournament.with_table(sets.start_clock(table, step))
    return tournament


def _end_game(tournament: CardNight, step: Step) -> CardNight:
    tournament = scores.score_game(tournament)
    if tournament.game == tournament.options.games:
        return close(tournament, step, Ending.PLAYED_OUT)
    step.emit(GameScored(tournament.game))
    tournament = _wait(tournament, step, READING_PACES * step.timing.pace)
    tournament = replace(tournament, announced=False, hurried=False)
    return replace(tournament, phase=Phase.BREAK)
