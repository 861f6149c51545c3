"""What a trainer's panel may show. It holds no sheet and no hand, so it can be screen-shared."""

from dataclasses import dataclass

from engine.players import Person, Player
from engine.sheets import QUIZ_LENGTH
from engine.tournament import Options, Tournament
from engine.views import Occasion, TableView, occasion, table_view


@dataclass(frozen=True, slots=True)
class Overview:
    """`passed` holds the numbers of the players who got the questions on their sheet right."""

    occasion: Occasion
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
        occasion=occasion(tournament),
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
