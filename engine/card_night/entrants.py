"""Signing up, showing that one is there, and leaving."""

from collections.abc import Container
from dataclasses import replace

from engine.exercise import phases
from engine.exercise.state import Entrant, Phase, Tournament
from engine.players import Person, new_person
from engine.refusals import Reason, require
from engine.step import Step
from engine.table import moves
from engine.table.state import Presence, Stage, Table

SIGNED_UP = (Presence.HERE, Presence.IDLE)


def is_signed_up(tournament: Tournament, user: int) -> bool:
    entrant = tournament.find(user)
    return entrant is not None and entrant.presence in SIGNED_UP


def join(tournament: Tournament, step: Step, *, person: Person) -> Tournament:
    """At any time. Whoever comes back keeps their score."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    entrant = tournament.find(person.user)
    if entrant is None:
        require(len(tournament.entrants) < phases.MAX_ENTRANTS, Reason.TOURNAMENT_FULL)
        entrant = Entrant(new_person(person, tournament.players), presence=Presence.IDLE)
        tournament = replace(tournament, entrants=(*tournament.entrants, entrant), touched=step.now)
    elif entrant.presence not in SIGNED_UP:
        tournament = tournament.with_entrant(entrant, presence=Presence.IDLE)
    return arrive(tournament, step, user=person.user)


def arrive(tournament: Tournament, step: Step, *, user: int) -> Tournament:
    """They take their seat back from any stand-in, and are dealt into the next game."""
    entrant = tournament.entrant(user)
    if tournament.closed or tournament.phase is Phase.LOBBY:
        return tournament
    require(entrant.presence in SIGNED_UP, Reason.NOT_ENTERED)
    if not entrant.playing:
        tournament = tournament.with_entrant(entrant, presence=Presence.HERE)

    def take_seat(table: Table, step: Step) -> Table:
        if table.seats[seat := table.seat_of(user)].gone:
            table = table.with_seat(seat, presence=Presence.IDLE)
        return moves.attend(table, step, user=user)

    table = tournament.table_of(user)
    return phases.at_table(tournament, step, table.number, take_seat) if table else tournament


def leave(tournament: Tournament, step: Step, *, user: int) -> Tournament:
    """A stand-in finishes their set. They stay in the standings."""
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    entrant = tournament.entrant(user)
    require(entrant.presence in SIGNED_UP, Reason.NOT_ENTERED)
    if tournament.phase is Phase.LOBBY:
        return replace(tournament, entrants=tuple(e for e in tournament.entrants if e != entrant))

    def vacate(table: Table, step: Step) -> Table:
        if table.stage is Stage.PLAYING:
            return moves.stand_in(table, step, table.seat_of(user), Presence.LEFT)
        return table.with_seat(table.seat_of(user), presence=Presence.LEFT)

    tournament = tournament.with_entrant(entrant, presence=Presence.LEFT)
    table = tournament.table_of(user)
    return phases.at_table(tournament, step, table.number, vacate) if table else tournament


def drop_departed(tournament: Tournament, step: Step, *, users: Container[int]) -> Tournament:
    """These have left the server, so a lobby no longer names them, even as its host."""
    if tournament.phase is not Phase.LOBBY:
        return tournament
    return replace(
        tournament,
        entrants=tuple(e for e in tournament.entrants if e.player.user not in users),
        trainers=tuple(host for host in tournament.trainers if host.user not in users),
    )


def expel(tournament: Tournament, step: Step, user: int) -> Tournament:
    signed_up = is_signed_up(tournament, user) and not tournament.closed
    return leave(tournament, step, user=user) if signed_up else tournament
