"""What the room did. Only rounds with two or more people count, and only the people in them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.debrief.rounds import cards_of, disagree, is_clash, people_in
from engine.events import RoundEnded
from engine.rules import Rules, winning_card
from engine.sheets import Sheet

# With fewer rounds that tell its sheets apart, nothing is said of a table.
MIN_TELLING = 3


@dataclass(frozen=True, slots=True)
class Tally:
    """`split` are the rounds in which sheets disagreed: each is a clash, or quiet."""

    rounds: int
    split: int
    clashes: int

    @property
    def quiet(self) -> int:
        return self.split - self.clashes


@dataclass(frozen=True, slots=True)
class Contest:
    """Whose winner got the pile. The `favourite` side is the locals, or the majority."""

    favourite: int
    challenger: int
    neither: int
    unscored: int

    @property
    def total(self) -> int:
        return self.favourite + self.challenger + self.neither + self.unscored


class Kept(StrEnum):
    OWN = auto()
    IMPORTED = auto()
    MIXED = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class RulesInUse:
    """What a table lived by in its last game: `rules` fit `fitting` of its `telling` rounds."""

    table: int
    kept: Kept
    rules: Rules | None
    fitting: int
    telling: int


@dataclass(frozen=True, slots=True)
class GroupFigures:
    total: Tally
    games: Mapping[int, Tally]
    newcomers: Contest
    minorities: Contest
    rules_in_use: tuple[RulesInUse, ...]


# A round's winner, the one whom the favourite side names, and everyone whom any side names.
_Sides = tuple[int | None, int, Collection[int]]


def group_figures(
    rounds: Sequence[RoundEnded], homes: Mapping[int, int], sheets: Sequence[Sheet]
) -> GroupFigures:
    shared = [played for played in rounds if len(people_in(played)) >= 2]
    by_game: defaultdict[int, list[RoundEnded]] = defaultdict(list)
    by_table: defaultdict[int, list[RoundEnded]] = defaultdict(list)
    for played in shared:
        by_game[played.game].append(played)
        by_table[played.table].append(played)
    split = [played for played in shared if disagree(people_in(played))]
    return GroupFigures(
        total=_tally(shared),
        games={game: _tally(by_game[game]) for game in sorted(by_game)},
        newcomers=_contest(_against_locals(played, homes) for played in split),
        minorities=_contest(_against_majority(played) for played in split),
        rules_in_use=tuple(
            _rules_in_use(n, sheets[n - 1].rules, by_table[n]) for n in sorted(by_table)
        ),
    )


def _tally(rounds: Sequence[RoundEnded]) -> Tally:
    split = sum(disagree(people_in(played)) for played in rounds)
    return Tally(len(rounds), split, sum(map(is_clash, rounds)))


def _against_locals(played: RoundEnded, homes: Mapping[int, int]) -> _Sides | None:
    people = people_in(played)
    local = next((part for part in people if homes[part.player] == played.table), None)
    if local is None:
        return None
    return played.winner, local.believes, {part.believes for part in people}


def _against_majority(played: RoundEnded) -> _Sides | None:
    sides = Counter(part.believes for part in people_in(played))
    (largest, size), (_, next_size) = sides.most_common(2)
    return (played.winner, largest, sides) if size > next_size else None


def _contest(rounds: Iterable[_Sides | None]) -> Contest:
    favourite = challenger = neither = unscored = 0
    for winner, favoured, named in filter(None, rounds):
        if winner is None:
            unscored += 1
        elif winner == favoured:
            favourite += 1
        elif winner in named:
            challenger += 1
        else:
            neither += 1
    return Contest(favourite, challenger, neither, unscored)


def _rules_in_use(table: int, own: Rules, rounds: Sequence[RoundEnded]) -> RulesInUse:
    """The rules that fit more piles than any others at the table, and more than half."""
    last_game = max(played.game for played in rounds)
    awarded = [r for r in rounds if r.game == last_game and r.winner is not None]
    known = {own} | {part.rules for played in awarded for part in people_in(played)}
    fits: Counter[Rules] = Counter()
    telling = 0
    for played in awarded:
        winners = {rules: winning_card(cards_of(played), rules) for rules in known}
        if len(set(winners.values())) > 1:
            telling += 1
            taken = next(part.card for part in played.parts if part.player == played.winner)
            fits.update(rules for rules in known if winners[rules] == taken)
    best = max(fits.values(), default=0)
    leaders = [rules for rules in fits if fits[rules] == best]
    if telling < MIN_TELLING:
        return RulesInUse(table, Kept.UNKNOWN, None, best, telling)
    if len(leaders) != 1 or 2 * best <= telling:
        return RulesInUse(table, Kept.MIXED, None, best, telling)
    kept = Kept.OWN if leaders[0] == own else Kept.IMPORTED
    return RulesInUse(table, kept, leaders[0], best, telling)
