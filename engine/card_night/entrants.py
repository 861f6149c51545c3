from collections.abc import Container
from dataclasses import replace

from engine.card_night.state import SIGNED_UP, CardNight, Entrant, Phase
from engine.errors import Reason, require
from engine.players import Person, keyed_hash, new_person
from engine.step import Step
from engine.table import moves
from engine.table.state import Presence, Stage, Table
from engine.tournament import MAX_ENTRANTS


def join(night: CardNight, step: Step, *, person: Person) -> CardNight:
    """People may join at any time. Whoever comes back keeps their score."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    require(not night.has_removed(person.user), Reason.REMOVED)
    entrant = night.find(person.user)
    if entrant is None:
        require(len(night.entrants) < MAX_ENTRANTS, Reason.TOURNAMENT_FULL)
        entrant = Entrant(new_person(person, night.players), presence=Presence.IDLE)
        night = replace(night, entrants=(*night.entrants, entrant), touched=step.now)
    elif entrant.presence not in SIGNED_UP:
        banned = tuple(number for number in night.banned if number != entrant.player.number)
        night = replace(night, banned=banned).with_entrant(entrant, presence=Presence.IDLE)
    return arrive(night, step, user=person.user)


def arrive(night: CardNight, step: Step, *, user: int) -> CardNight:
    """They take their seat back from any stand-in, and are dealt into the next game."""
    require(not night.has_removed(user), Reason.REMOVED)
    entrant = night.entrant(user)
    if night.over or night.phase is Phase.LOBBY:
        return night
    require(entrant.presence in SIGNED_UP, Reason.NOT_ENTERED)
    if not entrant.playing:
        night = night.with_entrant(entrant, presence=Presence.HERE)

    def take_seat(table: Table, step: Step) -> Table:
        if table.seats[seat := table.seat_of(user)].gone:
            table = table.with_seat(seat, presence=Presence.IDLE)
        return moves.mark_present(table, step, user=user)

    table = night.table_of(user)
    return night.at_table(step, table.number, take_seat) if table else night


def leave(night: CardNight, step: Step, *, user: int) -> CardNight:
    """A stand-in finishes their set. They stay in the standings."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    entrant = night.entrant(user)
    require(entrant.presence in SIGNED_UP, Reason.NOT_ENTERED)
    if night.phase is Phase.LOBBY:
        return replace(night, entrants=tuple(e for e in night.entrants if e != entrant))

    def vacate(table: Table, step: Step) -> Table:
        if table.stage is Stage.PLAYING:
            return moves.stand_in(table, step, table.seat_of(user), Presence.LEFT)
        return table.with_seat(table.seat_of(user), presence=Presence.LEFT)

    night = night.with_entrant(entrant, presence=Presence.LEFT)
    table = night.table_of(user)
    return night.at_table(step, table.number, vacate) if table else night


def drop_departed(night: CardNight, step: Step, *, users: Container[int]) -> CardNight:
    """Take people who have left the server out of a lobby, even if they host it."""
    if night.phase is not Phase.LOBBY:
        return night
    return replace(
        night,
        entrants=tuple(e for e in night.entrants if e.player.user not in users),
        hosts=tuple(host for host in night.hosts if host.user not in users),
    )


def remove(night: CardNight, step: Step, *, user: int) -> CardNight:
    """A host takes someone out, as if they had left. They stay out until they are readmitted."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    if night.has_removed(user):
        return night
    require(night.find(user), Reason.NOT_SIGNED_UP)
    key = night.barred_key or night.seed
    night = replace(night, barred=(*night.barred, keyed_hash(user, key)), barred_key=key)
    return leave(night, step, user=user) if night.has_signed_up(user) else night


def readmit(night: CardNight, step: Step, *, user: int | None) -> CardNight:
    """Undo one removal or, without a user, all. People come back by themselves, with `Join`."""
    require(not night.over, Reason.TOURNAMENT_OVER)
    kept = (each for each in night.barred if user and each != keyed_hash(user, night.barred_key))
    return replace(night, barred=tuple(kept))


def remove_user(night: CardNight, step: Step, user: int) -> CardNight:
    if night.over:
        return night
    night = replace(night, hosts=tuple(host for host in night.hosts if host.user != user))
    if not night.in_lobby and (entrant := night.find(user)):
        night = replace(night, banned=(*night.banned, entrant.player.number))
    return leave(night, step, user=user) if night.has_signed_up(user) else night
