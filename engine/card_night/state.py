from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import ClassVar, Self

from engine.card_night.values import OwnGame, Ping, Plan, Score, ScoredGame, Scoring, Weekly
from engine.events import Ending, News, TableNews
from engine.players import Person, Player, keyed_hash
from engine.sheets import Sheet
from engine.step import Step
from engine.table.state import Presence, Stage, Table
from engine.tournament import BaseEntrant, Tournament

HURRIED_SECONDS = 15
SIGNED_UP = (Presence.HERE, Presence.IDLE)


class Phase(StrEnum):
    """There is a BREAK before each game."""

    LOBBY = auto()
    BREAK = auto()
    PLAYING = auto()
    ENDED = auto()


@dataclass(frozen=True, slots=True)
class NightOptions:
    """`starts` is a time of day, in seconds since 1970, and not a reading of the match's clock."""

    sheet: Sheet
    games: int
    table_size: int
    scoring: Scoring = Scoring.PAR
    starts: float | None = None
    weekly: Weekly | None = None
    ping: Ping | None = None


@dataclass(frozen=True, slots=True)
class Entrant(BaseEntrant):
    """They are IDLE until they show that they are there. They have a `score` after a game.

    `last_rank` is their place before the last game that was scored.
    """

    score: Score | None = None
    last_rank: int | None = None
    games: tuple[OwnGame, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CardNight(Tournament[Entrant]):
    options: NightOptions
    hosts: tuple[Person, ...]
    phase: Phase = Phase.LOBBY
    entrants: tuple[Entrant, ...] = ()
    scored: tuple[ScoredGame, ...] = ()
    # A break lasts until `break_ends`, and longer while the last game is not yet `announced`.
    break_ends: float = 0
    break_seconds: float = 0
    announced: bool = True
    # The break is nearly over.
    warned: bool = False
    hurried: bool = False
    # Its start waits for other play in its channel to end.
    postponed: bool = False
    # The numbers of the computers that play only to fill a table.
    fillers: tuple[int, ...] = ()
    # The numbers of those who have a score, but for whom every card was played.
    never_played: tuple[int, ...] = ()
    # The numbers of those who were banned while it was played. They are not ranked.
    banned: tuple[int, ...] = ()
    # What its series had planned for this week, if the host changed this night alone.
    usual: Plan | None = None
    # The reminder has gone out, or its time was past when the start was set.
    reminded: bool = False
    # A `keyed_hash` of each person whom a host has removed. A series passes both on.
    barred: tuple[str, ...] = ()
    barred_key: int = 0
    # The host stopped this night alone, and not its series.
    series_goes_on: bool = False
    ending: Ending | None = None

    ranked: ClassVar[bool] = True

    @property
    def kind(self) -> str:
        return "card_night"

    @property
    def in_lobby(self) -> bool:
        return self.phase is Phase.LOBBY

    @property
    def over(self) -> bool:
        return self.phase is Phase.ENDED

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.BREAK, Phase.PLAYING)

    @property
    def owners(self) -> dict[int, str]:
        return dict(self.hosts)

    @property
    def occupants(self) -> set[int]:
        playing = () if self.over else (e.player.user for e in self.entrants if e.playing)
        return set(filter(None, playing))

    @property
    def people_key(self) -> object:
        return self.over, self.entrants, self.hosts

    @property
    def public_sheet(self) -> Sheet:
        return self.options.sheet

    @property
    def tables_in_game(self) -> tuple[Table, ...]:
        """Return the tables that have not finished the current game."""
        tables = self.tables if self.phase is Phase.PLAYING else ()
        return tuple(table for table in tables if table.stage is Stage.PLAYING)

    @property
    def plan(self) -> Plan:
        return Plan(self.name, self.options.starts, self.options.games, self.options.table_size)

    def has_removed(self, user: int) -> bool:
        return bool(self.barred) and keyed_hash(user, self.barred_key) in self.barred

    def event_id(self, own_id: int) -> int:
        return own_id

    def new_entrant(self, player: Player) -> Entrant:
        return Entrant(player)

    def is_occupant(self, user: int) -> bool:
        entrant = None if self.over else self.find(user)
        return entrant is not None and entrant.playing

    def has_signed_up(self, user: int) -> bool:
        entrant = self.find(user)
        return entrant is not None and entrant.presence in SIGNED_UP

    def announces(self, news: News) -> bool:
        """It posts one message a game, and nothing about a single table."""
        return not isinstance(news, TableNews)

    def table_step(self, step: Step) -> Step:
        if not self.hurried:
            return step
        turn = min(step.timing.turn, HURRIED_SECONDS)
        return replace(step, timing=replace(step.timing, turn=turn))

    def renamed(self, person: Person) -> Self:
        hosts = (person if old.user == person.user else old for old in self.hosts)
        return replace(super().renamed(person), hosts=tuple(hosts))

    def without(self, user: int) -> Self:
        hosts = tuple(host for host in self.hosts if host.user != user)
        return replace(super().without(user), hosts=hosts)
