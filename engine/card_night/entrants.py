"""Signing up, showing that one is there, and leaving."""

from collections.abc import Container
from dataclasses import replace

from engine.card_night.state import SIGNED_UP, CardNight, Entrant, Phase
from engine.errors import Reason, require
from engine.players import Person, new_person
from engine.step import Step
from engine.table import moves
from engine.table.state import Presence, Stage, Table
from engine.tournament import MAX_ENTRANTS


def join(tournament: CardNight, step: Step, *, person: Person) -> CardNight:
    """At any time. Whoever comes back keeps their score."""
    require(not tournament.over, Reason.TOURNAMENT_OVER)
    entrant = tournament.find(person.user)
    if entrant is None:
        require(len(tournament.entrants) < MAX_ENTRANTS, Reason.TOURNAMENT_FULL)
        entrant = Entrant(new_person(person, tournament.players), presence=Presence.IDLE)
        tournament = replace(tournament, entrants=(*tournament.entrants, entrant), touched=step.now)
    elif entrant.presence not in SIGNED_UP:
        tournament = tournament.with_entrant(entrant, presence=Presence.IDLE)
    return arrive(tournament, step, user=person.user)


def arrive(tournament: CardNight, step: Step, *, user: int) -> CardNight:
    """They take their seat back from any stand-in, and are dealt into the next game."""
    entrant = tournament.entrant(user)
    if tournament.over or tournament.phase is Phase.LOBBY:
        return tournament
    require(entrant.presence in SIGNED_UP, Reason.NOT_ENTERED)
    if not entrant.playing:
        tournament = tournament.with_entrant(entrant, presence=Presence.HERE)

    def take_seat(table: Table, step: Step) -> Table:
        if table.seats[seat := table.seat_of(user)].gone:
            table = table.with_seat(seat, presence=Presence.IDLE)
        return moves.attend(table, step, user=user)

    table = tournament.table_of(user)
    return tournament.at_table(step, table.number, take_seat) if table else tournament


def leave(tournament: CardNight, step: Step, *, user: int) -> CardNight:
    """A stand-in finishes their set. They stay in the standings."""
    require(not tournament.over, Reason.TOURNAMENT_OVER)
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
    return tournament.at_table(step, table.number, vacate) if table else tournament


def drop_departed(tournament: CardNight, step: Step, *, users: Container[int]) -> CardNight:
    """These have left the server, so a lobby no longer names them, even as its host."""
    if tournament.phase is not Phase.LOBBY:
        return tournament
    return replace(
        tournament,
        entrants=tuple(e for e in tournament.entrants if e.player.user not in users),
        hosts=tuple(host for host in tournament.hosts if host.user not in users),
    )


def expel(tournament: CardNight, step: Step, user: int) -> CardNight:
    signed_up = tournament.expects(user) and not tournament.over
    return leave(tournament, step, user=user) if signed_up else tournament
