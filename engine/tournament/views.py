"""What may be shown of a tournament. It holds no sheet and no hand, so it can be screen-shared."""

from dataclasses import dataclass

from engine.players import Person, Player
from engine.sheets import QUIZ_LENGTH
from engine.styles import Style
from engine.table.state import Table
from engine.table.views import TableView, table_view
from engine.tournament.state import Options, Phase, Tournament


@dataclass(frozen=True, slots=True)
class Progress:
    """What a table may know of the tournament around it."""

    phase: Phase
    games: int
    style: Style
    steps: int
    bell: float | None
    paused: bool
    revealed: bool


def progress_of(state: Table | Tournament) -> Progress | None:
    return None if isinstance(state, Table) else progress(state)


def progress(state: Tournament) -> Progress:
    return Progress(
        phase=state.phase,
        games=state.options.games,
        style=state.style,
        steps=state.steps,
        bell=state.bell,
        paused=state.paused,
        revealed=state.revealed,
    )


@dataclass(frozen=True, slots=True)
class Overview:
    """`passed` holds the numbers of the players who got the questions on their sheet right."""

    progress: Progress
    options: Options
    trainers: tuple[Person, ...]
    people: tuple[Player, ...]
    privileged: tuple[Player, ...]
    computers: int
    passed: frozenset[int]
    surveyed: int
    game: int
    tables: tuple[TableView, ...]
    named: bool
    discussed: int
    closed: bool


def overview(tournament: Tournament) -> Overview:
    people = [e for e in tournament.entrants if e.playing and not e.player.computer]
    return Overview(
        progress=progress(tournament),
        options=tournament.options,
        trainers=tournament.trainers,
        people=tuple(entrant.player for entrant in people),
        privileged=tuple(entrant.player for entrant in people if entrant.privileged),
        computers=sum(player.computer for player in tournament.players),
        passed=frozenset(e.player.number for e in people if e.passed >= QUIZ_LENGTH),
        surveyed=sum(entrant.answered > 0 for entrant in tournament.entrants),
        game=tournament.game,
        tables=tuple(table_view(table) for table in tournament.tables),
        named=tournament.named,
        discussed=tournament.discussed,
        closed=tournament.closed,
    )
