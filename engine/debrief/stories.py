"""One person's tournament. Rounds that a stand-in played for them are not part of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.debrief.rounds import disagree, objectors, people_in
from engine.events import Part, RoundEnded
from engine.tournament.state import Entrant, Tournament


class Visit(NamedTuple):
    game: int
    table: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Story:
    """`missed` were theirs by their sheet but not given to them; `windfalls` the reverse.

    Where a pile went against their sheet, they `gave_way` if they ended up pointing at another
    player who got it, and `let_pass` if they made no sign. `surprise` is one such round.
    """

    path: tuple[Visit, ...]
    rounds: int
    split: int
    missed: int
    windfalls: int
    objected: int
    gave_way: int
    let_pass: int
    surprise: RoundEnded | None


def tell_stories(tournament: Tournament, rounds: Sequence[RoundEnded]) -> dict[int, Story]:
    """A story for every person who was given a sheet, by player number."""
    parts: defaultdict[int, list[tuple[RoundEnded, Part]]] = defaultdict(list)
    for played in rounds:
        for part in people_in(played):
            parts[part.player].append((played, part))
    rehearsal = tournament.rehearsal
    return {
        entrant.player.number: _story(entrant, parts[entrant.player.number])
        for entrant in tournament.entrants
        if entrant.home and (rehearsal or not entrant.player.computer)
    }


def _story(entrant: Entrant, parts: Sequence[tuple[RoundEnded, Part]]) -> Story:
    me = entrant.player.number
    at = Counter((played.game, played.table) for played, _ in parts)
    against = [(r, part) for r, part in parts if r.winner not in (None, part.believes)]
    signs = [
        (played, [s.target for s in played.signals if s.player == me and s.by_person])
        for played, _ in against
    ]
    # A surprise that another sheet explains says more than one that none does.
    explained = [(r, p) for r, p in against if any(o.believes == r.winner for o in r.parts)]
    own_loss = [(played, part) for played, part in explained if part.believes == me]
    return Story(
        path=tuple(Visit(*visit, at[visit]) for visit in dict.fromkeys(entrant.path)),
        rounds=len(parts),
        split=sum(disagree(played.parts) for played, _ in parts),
        missed=sum(part.believes == me and played.winner != me for played, part in parts),
        windfalls=sum(played.winner == me for played, _ in against),
        objected=sum(me in objectors(played, people_only=True) for played, _ in parts),
        gave_way=sum(r.winner != me and targets[-1:] == [r.winner] for r, targets in signs),
        let_pass=sum(not targets for _, targets in signs),
        surprise=next((played for played, _ in own_loss or explained), None),
    )
