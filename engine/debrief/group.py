"""What the room did. Only rounds with two or more people count, and only the people in them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.cards import DECK
from engine.debrief.rounds import disagree, is_clash, people_in
from engine.events import Part, RoundEnded
from engine.rules import Rules, winning_card
from engine.sheets import Sheet

# With fewer rounds that tell its sheets apart, nothing is said of a table.
MIN_TELLING = 3

_IN_DECK = {card: place for place, card in enumerate(DECK)}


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


@dataclass(slots=True)
class _LastGame:
    """Which rules are `known` at a table is settled only by its last round, so piles are kept.

    A pile is its cards and then the winner's, each as its place in the deck.
    """

    number: int
    known: set[Rules] = field(default_factory=set)
    piles: Counter[bytes] = field(default_factory=Counter)


class GroupCounter:
    def __init__(self, homes: Mapping[int, int]) -> None:
        self._homes = homes
        self._games: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._newcomers: Counter[str] = Counter()
        self._minorities: Counter[str] = Counter()
        self._last_games: dict[int, _LastGame] = {}

    def add(self, played: RoundEnded) -> None:
        if len(people := people_in(played)) < 2:
            return
        counts = self._games[played.game]
        counts["rounds"] += 1
        if disagree(people):
            counts["split"] += 1
            counts["clashes"] += is_clash(played)
            self._add_sides(played, people)
        self._add_pile(played, people)

    def _add_sides(self, played: RoundEnded, people: Sequence[Part]) -> None:
        sides = Counter(part.believes for part in people)
        if local := next((p for p in people if self._homes[p.player] == played.table), None):
            self._newcomers[_side(played.winner, local.believes, sides)] += 1
        (largest, size), (_, next_size) = sides.most_common(2)
        if size > next_size:
            self._minorities[_side(played.winner, largest, sides)] += 1

    def _add_pile(self, played: RoundEnded, people: Sequence[Part]) -> None:
        last = self._last_games.get(played.table)
        if last is None or last.number < played.game:
            last = self._last_games[played.table] = _LastGame(played.game)
        if last.number == played.game and played.winner is not None:
            last.known.update(part.rules for part in people)
            places = {part.player: _IN_DECK[part.card] for part in played.parts}
            last.piles[bytes([*places.values(), places[played.winner]])] += 1

    def figures(self, sheets: Sequence[Sheet]) -> GroupFigures:
        return GroupFigures(
            total=_tally(sum(self._games.values(), Counter())),
            games={game: _tally(self._games[game]) for game in sorted(self._games)},
            newcomers=_contest(self._newcomers),
            minorities=_contest(self._minorities),
            rules_in_use=tuple(
                _rules_in_use(table, sheets[table - 1].rules, self._last_games[table])
                for table in sorted(self._last_games)
            ),
        )


def _tally(counts: Counter[str]) -> Tally:
    return Tally(counts["rounds"], counts["split"], counts["clashes"])


def _side(winner: int | None, favoured: int, named: Collection[int]) -> str:
    if winner is None:
        return "unscored"
    if winner == favoured:
        return "favourite"
    return "challenger" if winner in named else "neither"


def _contest(sides: Counter[str]) -> Contest:
    return Contest(sides["favourite"], sides["challenger"], sides["neither"], sides["unscored"])


def _rules_in_use(table: int, own: Rules, last: _LastGame) -> RulesInUse:
    """The rules that fit more piles than any others at the table, and more than half."""
    known = {own} | last.known
    fits: Counter[Rules] = Counter()
    telling = 0
    for pile, times in last.piles.items():
        *cards, taken = (DECK[place] for place in pile)
        winners = {rules: winning_card(cards, rules) for rules in known}
        if len(set(winners.values())) > 1:
            telling += times
            fits.update({rules: times for rules in known if winners[rules] == taken})
    best = max(fits.values(), default=0)
    leaders = [rules for rules in fits if fits[rules] == best]
    if telling < MIN_TELLING:
        return RulesInUse(table, Kept.UNKNOWN, None, best, telling)
    if len(leaders) != 1 or 2 * best <= telling:
        return RulesInUse(table, Kept.MIXED, None, best, telling)
    kept = Kept.OWN if leaders[0] == own else Kept.IMPORTED
    return RulesInUse(table, kept, leaders[0], best, telling)
