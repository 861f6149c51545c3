"""The state of a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from engine import styles
from engine.card_night.values import OpenPlay, Score
from engine.events import Called, News, RatingChange, SetEnded, TableNews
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
from engine.players import Person, Player, keyed_hash
from engine.refusals import Reason, Refusal, require
from engine.sheets import PACKS, Pack, Sheet
from engine.step import Step
from engine.table.state import Mode, Presence, Stage, Table

HURRIED_SECONDS = 15


class Phase(StrEnum):
    """In SURVEY the games are over but the silence holds; in ENDED speech is back.

    An open tournament has a BREAK before each game, and is then PLAYING.
    """

    LOBBY = auto()
    LEARNING = auto()
    SILENCE = auto()
    SURVEY = auto()
    ENDED = auto()
    BREAK = auto()
    PLAYING = auto()


@dataclass(frozen=True, slots=True)
class Options:
    games: int = 4
    minutes: int = 5
    table_size: int = 4
    pack: Pack = PACKS["classic"]
    movement: Movement = Movement.RING
    settle: Mode = Mode.CLAIM
    solo: bool = False


@dataclass(frozen=True, slots=True)
class Entrant:
    """`home` is the table whose sheet they learned, 0 until then; `path` is (game, table) pairs.

    `briefed` is false until they have been shown their sheet. `passed` counts quiz
    questions got right; `answered` and `reflected` those done of the survey and the reflection.
    `privileged` members cannot be silenced.
    In an open tournament they are IDLE until they show that they are there, and have a `score`
    once they have played a game. `chosen_table` is where a trainer wants them to start, if not 0.
    `known_sheet` is the one that they had last read or played by when they entered.
    """

    player: Player
    home: int = 0
    path: tuple[tuple[int, int], ...] = ()
    presence: Presence = Presence.HERE
    briefed: bool = True
    passed: int = 0
    answered: int = 0
    privileged: bool = False
    score: Score | None = None
    chosen_table: int = 0
    reflected: int = 0
    known_sheet: Sheet | None = None

    @property
    def playing(self) -> bool:
        return self.presence is Presence.HERE


@dataclass(frozen=True, slots=True)
class Notice:
    """A trainer's message, on the panels of one table or, with table 0, of all."""

    text: str
    table: int
    until: float


@dataclass(frozen=True, slots=True)
class Tournament:
    """`steps` counts the times it was moved on, so a doubled `Next` moves it once.

    While the players gather in the hall there is no `bell` yet: `bell_held` is the seconds that the
    game will then have. `gather_until` ends that wait, and is None until the hall can be seen.
    `forgotten` holds a `keyed_hash` of each entrant who was given a sheet and then erased, and
    `barred` of each who was removed from the lobby. Only an open tournament has `open_play`, and
    its one trainer is its host. `questions` are the survey's, and `topics` the discussion's.
    An exercise that was stopped before its reveal is `closed`, but while it `awaits_reveal` its
    entrants are still kept from every other sheet.
    """

    options: Options
    trainers: tuple[Person, ...]
    seed: int
    created: float
    touched: float
    phase: Phase = Phase.LOBBY
    steps: int = 0
    moved_on_at: float = 0
    game: int = 0
    entrants: tuple[Entrant, ...] = ()
    tables: tuple[Table, ...] = ()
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
    open_play: OpenPlay | None = None
    name: str = ""
    questions: tuple[Question, ...] = SURVEY
    topics: tuple[Topic, ...] = TOPICS
    reflection: Reflection = NO_REFLECTION
    # After a long break an exercise is paused, and posts nothing, until a trainer goes on.
    awaits_trainer: bool = False
    awaits_reveal: bool = False

    @property
    def open(self) -> OpenPlay:
        """Only a made-up button can ask this of an exercise."""
        if self.open_play is None:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        return self.open_play

    def with_open(self, **changes: Any) -> "Tournament":
        return replace(self, open_play=replace(self.open, **changes))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(entrant.player for entrant in self.entrants)

    @property
    def least_answers(self) -> int:
        """Of which a total may be shown. A solo player's answers are shown only to themselves."""
        return 1 if self.style.self_guided else MIN_ANSWERS

    @property
    def chosen_tables(self) -> dict[int, int]:
        """By player number."""
        return {e.player.number: e.chosen_table for e in self.entrants if e.chosen_table}

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return tuple(table.sheet for table in self.tables)

    @property
    def tables_in_game(self) -> tuple[Table, ...]:
        """Those whose players are needed for the present game."""
        if self.phase is Phase.PLAYING:
            return tuple(table for table in self.tables if table.stage is Stage.PLAYING)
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
        """The people who play, or in a rehearsal the computers."""
        if self.rehearsal:
            return self.entrants
        return tuple(e for e in self.entrants if e.playing and not e.player.computer)

    @property
    def style(self) -> styles.Style:
        if self.open_play:
            return styles.OPEN
        return styles.SOLO if self.options.solo else styles.EXERCISE

    @property
    def over(self) -> bool:
        return self.closed

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def kind(self) -> str:
        return self.style.name

    @property
    def under_way(self) -> bool:
        """A lobby, a debrief and a solo keep nobody waiting."""
        if self.style.runs_itself:
            return not self.closed and self.phase is not Phase.LOBBY
        playing = self.in_play or self.phase is Phase.SURVEY
        return playing and not (self.options.solo or self.awaits_trainer)

    @property
    def owners(self) -> dict[int, str]:
        return dict(self.trainers)

    @property
    def open_sheet(self) -> Sheet | None:
        return self.open_play.options.sheet if self.open_play else None

    def expects(self, user: int) -> bool:
        entrant = self.find(user) if self.open_play else None
        return entrant is not None and entrant.presence in (Presence.HERE, Presence.IDLE)

    def announces(self, news: News) -> bool:
        """Nothing about a table may appear in the hall. A call goes to the trainers' thread."""
        if self.open_play:
            return not isinstance(news, TableNews)
        if self.options.solo or isinstance(news, SetEnded):
            return False
        if isinstance(news, Called | TrainerNeeded):
            return not self.closed
        return not isinstance(news, TableNews) or self.phase is Phase.LEARNING

    def why_busy(self, user: int, joining: object) -> Reason | None:
        """A stopped exercise lets its entrants into the next one, which gives them the same sheet.

        It cannot do so for someone who was erased, as their sheet is no longer known.
        """
        if not self.holds(user):
            return None
        if self.style.runs_itself:
            return Reason.SEATED_ELSEWHERE
        if self.options.solo:
            return Reason.IN_SOLO
        if not self.closed:
            return Reason.IN_TOURNAMENT
        restarts = isinstance(joining, Tournament) and joining.style.has_trainer
        return None if restarts and not self.has_forgotten(user) else Reason.IN_STOPPED_TOURNAMENT

    @property
    def keeps_secret(self) -> bool:
        return self.style.secret and not self._has_freed_entrants

    @property
    def _has_freed_entrants(self) -> bool:
        return self.revealed or (self.closed and not self.awaits_reveal)

    @property
    def occupants(self) -> set[int]:
        """Even drop-outs are held until the reveal, as a casual sheet would give it away."""
        if self._has_freed_entrants:
            return set()
        held = (e.player for e in self.entrants if e.playing or self.style.secret)
        return {player.user for player in held if player.user}

    def has_removed(self, user: int) -> bool:
        entrant = self.find(user)
        return entrant is not None and entrant.presence is Presence.REMOVED

    def holds(self, user: int) -> bool:
        entrant = self.find(user)
        if self.keeps_secret:
            return entrant is not None or self.has_forgotten(user)
        return not self._has_freed_entrants and entrant is not None and entrant.playing

    def has_forgotten(self, user: int) -> bool:
        return bool(self.forgotten) and keyed_hash(user, self.seed) in self.forgotten

    @property
    def names(self) -> dict[int, str]:
        return {p.user: p.name for p in self.players if p.user} | dict(self.trainers)

    @property
    def roster(self) -> object:
        return self._has_freed_entrants, self.entrants, self.trainers

    @property
    def visible(self) -> bool:
        return all(table.visible for table in self.tables)

    def table_step(self, step: Step) -> Step:
        """Tables stand still during a pause, and nobody waits on a solo player's turn."""
        if self.paused_at is not None:
            step = replace(step, now=self.paused_at)
        if not self.style.timed_turns:
            step = replace(step, timing=replace(step.timing, turn=0))
        if self.open_play and self.open_play.hurried:
            turn = min(step.timing.turn, HURRIED_SECONDS)
            step = replace(step, timing=replace(step.timing, turn=turn))
        return step

    def is_trainer(self, user: int) -> bool:
        return any(trainer.user == user for trainer in self.trainers)

    def find(self, user: int) -> Entrant | None:
        return next((e for e in self.entrants if e.player.user == user), None)

    def entrant(self, user: int) -> Entrant:
        if (entrant := self.find(user)) is None:
            raise Refusal(Reason.NOT_ENTERED)
        return entrant

    def table(self, number: int) -> Table:
        require(1 <= number <= len(self.tables), Reason.NO_SUCH_TABLE)
        return self.tables[number - 1]

    def table_of(self, user: int) -> Table | None:
        """Where a person sits, or waits for a seat."""
        for table in self.tables:
            if any(seat.player.user == user for seat in table.seats + table.waiting):
                return table
        return None

    def why_unseated(self, user: int) -> Reason:
        if self.has_forgotten(user):
            return Reason.FORGOTTEN
        entrant = self.find(user)
        return Reason.NOT_STARTED if entrant and entrant.playing else Reason.NOT_ENTERED

    def renamed(self, person: Person) -> "Tournament":
        trainers = (person if old.user == person.user else old for old in self.trainers)
        return replace(self._with_user(person.user, name=person.name), trainers=tuple(trainers))

    def without(self, user: int) -> "Tournament":
        trainers = tuple(trainer for trainer in self.trainers if trainer.user != user)
        tables = tuple(table.without(user) for table in self.tables)
        wiped = replace(self._with_user(user, user=None, name=""), trainers=trainers, tables=tables)
        if self.keeps_secret and self.find(user):
            return replace(wiped, forgotten=(*self.forgotten, keyed_hash(user, self.seed)))
        return wiped

    def _with_user(self, user: int, /, **changes: Any) -> "Tournament":
        if (entrant := self.find(user)) is None:
            return self
        tables = tuple(table.with_user(user, **changes) for table in self.tables)
        changed = self.with_entrant(entrant, player=replace(entrant.player, **changes))
        return replace(changed, tables=tables)

    def with_ratings(self, changes: Mapping[int, RatingChange]) -> "Tournament":
        return replace(self, tables=tuple(table.with_ratings(changes) for table in self.tables))

    def with_table(self, table: Table) -> "Tournament":
        if self.tables[table.number - 1] is table:
            return self
        before, after = self.tables[: table.number - 1], self.tables[table.number :]
        return replace(self, tables=(*before, table, *after))

    def with_entrant(self, entrant: Entrant, **changes: Any) -> "Tournament":
        number = entrant.player.number
        changed = (replace(e, **changes) if e.player.number == number else e for e in self.entrants)
        return replace(self, entrants=tuple(changed))
