from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from engine.errors import Reason
from engine.events import Called, News, SetEnded, TableNews
from engine.exercise.events import TrainerNeeded
from engine.exercise.questions import (
    MIN_ANSWERS,
    NO_ANSWERS,
    NO_REFLECTION,
    SURVEY,
    TOPICS,
    Answers,
    Question,
    Reflection,
    Topic,
)
from engine.exercise.seating import Movement
from engine.match import MatchState
from engine.players import Person, Player, keyed_hash
from engine.sheets import PACKS, Pack, Sheet
from engine.step import Step
from engine.table.state import Presence, Referee, Table
from engine.tournament import BaseEntrant, Tournament

# People who meet the pile's buttons for the first time get this many times as long.
FIRST_PILE_TIME = 3


class Phase(StrEnum):
    """In SURVEY the games are over but the silence holds. In ENDED people may talk again."""

    LOBBY = auto()
    LEARNING = auto()
    SILENCE = auto()
    SURVEY = auto()
    ENDED = auto()


@dataclass(frozen=True, slots=True)
class Options:
    games: int = 4
    minutes: int = 5
    table_size: int = 4
    pack: Pack = PACKS["classic"]
    movement: Movement = Movement.RING
    settle: Referee = Referee.CLAIM
    solo: bool = False


@dataclass(frozen=True, slots=True)
class Entrant(BaseEntrant):
    """`home` is the table whose sheet they learned, 0 until then.

    `briefed` is false until they have been shown their sheet. `passed` counts quiz
    questions got right; `answered` and `reflected` those done of the survey and the reflection.
    `privileged` members cannot be silenced.
    `chosen_table` is where a trainer wants them to start, if not 0.
    `known_sheet` is the one that they had last read or played by when they entered.
    """

    home: int = 0
    briefed: bool = True
    passed: int = 0
    answered: int = 0
    privileged: bool = False
    chosen_table: int = 0
    reflected: int = 0
    known_sheet: Sheet | None = None


@dataclass(frozen=True, slots=True)
class Notice:
    """A trainer's message is shown on the panels of one table or, with table 0, of all."""

    text: str
    table: int
    until: float


@dataclass(frozen=True, kw_only=True)
class Exercise(Tournament[Entrant]):
    """`steps` counts the times it was moved on, so a double tap on `Next` moves it once.

    While the players gather in the hall there is no `bell` yet: `bell_held` is the seconds that the
    game will then have. `gather_until` ends that wait, and is None until the hall can be seen.
    `forgotten` holds a `keyed_hash` of each entrant who was given a sheet and then erased, and
    `barred` of each who was removed from the lobby.
    `questions` are the survey's, and `topics` the discussion's.
    An exercise that was stopped before its reveal is `closed`, but while it `awaits_reveal` its
    entrants are still kept from every other sheet.
    """

    options: Options
    trainers: tuple[Person, ...]
    phase: Phase = Phase.LOBBY
    steps: int = 0
    moved_on_at: float = 0
    entrants: tuple[Entrant, ...] = ()
    bell: float | None = None
    warned: bool = False
    # The length of the game in play, with any time that a trainer added.
    game_seconds: float = 0
    paused_at: float | None = None
    survey: Answers = NO_ANSWERS
    revealed: bool = False
    named: bool = False
    discussed: int = 0
    closed: bool = False
    bell_held: float | None = None
    gather_until: float | None = None
    notices: tuple[Notice, ...] = ()
    forgotten: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    questions: tuple[Question, ...] = SURVEY
    topics: tuple[Topic, ...] = TOPICS
    reflection: Reflection = NO_REFLECTION
    # After a long break an exercise is paused, and posts nothing, until a trainer goes on.
    awaits_trainer: bool = False
    awaits_reveal: bool = False
    # The learning has come to its last round, in which the tables practise taking the pile.
    practising_pile: bool = False
    # Its server has had an exercise before, with which its report compares it.
    has_earlier: bool = False

    counts_in_season = False

    @property
    def solo(self) -> bool:
        """Its one player is also its trainer, and all of it is in their panel."""
        return self.options.solo

    @property
    def in_lobby(self) -> bool:
        return self.phase is Phase.LOBBY

    def new_entrant(self, player: Player) -> Entrant:
        return Entrant(player)

    @property
    def min_answers(self) -> int:
        """A total needs this many answers. A solo player's are shown only to themselves."""
        return 1 if self.solo else MIN_ANSWERS

    @property
    def chosen_tables(self) -> dict[int, int]:
        """The keys are player numbers."""
        return {e.player.number: e.chosen_table for e in self.entrants if e.chosen_table}

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return tuple(table.sheet for table in self.tables)

    @property
    def tables_in_game(self) -> tuple[Table, ...]:
        """Return the tables whose players are needed for the current game."""
        return self.tables if self.phase is Phase.SILENCE else ()

    @property
    def in_play(self) -> bool:
        return self.phase in (Phase.LEARNING, Phase.SILENCE)

    @property
    def finished(self) -> bool:
        return self.phase in (Phase.SURVEY, Phase.ENDED)

    @property
    def gathering(self) -> bool:
        return self.bell_held is not None

    @property
    def rehearsal(self) -> bool:
        """With only computers in it, they are shown wherever people would be."""
        return bool(self.entrants) and all(entrant.player.computer for entrant in self.entrants)

    @property
    def taking_part(self) -> tuple[Entrant, ...]:
        """Return the people who play, or in a rehearsal the computers."""
        if self.rehearsal:
            return self.entrants
        return tuple(e for e in self.entrants if e.playing and not e.player.computer)

    @property
    def over(self) -> bool:
        return self.closed

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def kind(self) -> str:
        return "solo" if self.solo else "exercise"

    @property
    def under_way(self) -> bool:
        """A lobby, a debrief and a solo keep nobody waiting."""
        playing = self.in_play or self.phase is Phase.SURVEY
        return playing and not (self.solo or self.awaits_trainer)

    @property
    def owners(self) -> dict[int, str]:
        return dict(self.trainers)

    def announces(self, news: News) -> bool:
        """Nothing about a table may appear in the hall. A call goes to the trainers' thread."""
        if self.solo or isinstance(news, SetEnded):
            return False
        if isinstance(news, Called | TrainerNeeded):
            return not self.closed
        return not isinstance(news, TableNews) or self.phase is Phase.LEARNING

    def why_busy(self, user: int, joining: MatchState | None) -> Reason | None:
        """A stopped exercise lets its entrants into the next one, which gives them the same sheet.

        It cannot do so for someone who was erased, as their sheet is no longer known.
        """
        if not self.is_occupant(user):
            return None
        if self.solo:
            return Reason.IN_SOLO
        if not self.closed:
            return Reason.IN_TOURNAMENT
        restarts = isinstance(joining, Exercise) and not joining.solo
        return None if restarts and not self.has_forgotten(user) else Reason.IN_STOPPED_TOURNAMENT

    @property
    def keeps_secret(self) -> bool:
        return not self.revealed and (not self.closed or self.awaits_reveal)

    @property
    def occupants(self) -> set[int]:
        """Even drop-outs are held until the reveal, as a casual sheet would give it away."""
        return {p.user for p in self.players if p.user} if self.keeps_secret else set()

    def has_removed(self, user: int) -> bool:
        entrant = self.find(user)
        return entrant is not None and entrant.presence is Presence.REMOVED

    def is_occupant(self, user: int) -> bool:
        return self.keeps_secret and (self.find(user) is not None or self.has_forgotten(user))

    def has_forgotten(self, user: int) -> bool:
        return bool(self.forgotten) and keyed_hash(user, self.seed) in self.forgotten

    @property
    def people_key(self) -> object:
        return self.keeps_secret, self.entrants, self.trainers

    @property
    def visible(self) -> bool:
        return all(table.visible for table in self.tables)

    def table_step(self, step: Step) -> Step:
        """Tables stand still during a pause, and nobody waits on a solo player's turn."""
        if self.paused_at is not None:
            step = replace(step, now=self.paused_at)
        if self.solo:
            step = replace(step, timing=replace(step.timing, turn=0))
        if self.practising_pile and self.phase is Phase.LEARNING:
            timing, slower = step.timing, FIRST_PILE_TIME
            longer = {"objection": slower * timing.objection, "dispute": slower * timing.dispute}
            step = replace(step, timing=replace(timing, **longer))
        return step

    def is_trainer(self, user: int) -> bool:
        return any(trainer.user == user for trainer in self.trainers)

    def why_unseated(self, user: int) -> Reason:
        return Reason.FORGOTTEN if self.has_forgotten(user) else super().why_unseated(user)

    def why_no_moves(self) -> Reason | None:
        return Reason.PAUSED if self.paused else None

    def renamed(self, person: Person) -> Self:
        trainers = (person if old.user == person.user else old for old in self.trainers)
        return replace(super().renamed(person), trainers=tuple(trainers))

    def without(self, user: int) -> Self:
        trainers = tuple(trainer for trainer in self.trainers if trainer.user != user)
        wiped = replace(super().without(user), trainers=trainers)
        if self.keeps_secret and self.find(user):
            return replace(wiped, forgotten=(*self.forgotten, keyed_hash(user, self.seed)))
        return wiped
