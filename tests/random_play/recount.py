"""The totals and the ratings, counted again from the rules.

A card is a person's own only if the walk pressed it for them, or the rules let it be played for
them. Taken on trust from the log: the cards of each round, who was given a silent pile and who took
it; and from the snapshots: each table's sheet and which user a player is. Of a set's end, only par
is taken on trust.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.random_play.record import person_in, seat_to_play, written

ROUNDS_IN_SET = {3: 9, 4: 7, 5: 5, 6: 4}
SET_WEIGHT = {3: 1, 4: 0.6, 5: 0.3, 6: 0.2}
RANKS = {
    "highest": ["8", "9", "10", "J", "Q", "K", "A"],
    "lowest": ["A", "8", "9", "10", "J", "Q", "K"],
}
# After a long break, the unfinished set counts for nothing.
VOIDING = ("interrupted", "not_recorded")


def best_card(cards, rules):
    suits = [suit for _rank, suit in cards]
    suit = rules["thumbs"] if rules["thumbs"] in suits else suits[0]
    rivals = [card for card in cards if card[1] == suit]
    ranks = " ".join(RANKS[rules["ace"]])
    if rules["ten"] == "over_king":
        ranks = ranks.replace("10 J Q K", "J Q K 10")
    best = {"highest": max, "lowest": min}[rules["wins"]]
    return best(rivals, key=lambda card: ranks.split().index(card[0]))


def leaders(won):
    return {player for player in won if won[player] == max(won.values())}


@dataclass
class Set:
    """Players go by their number. `earned` is the part of `won` that they won themselves."""

    length: int
    silent: bool
    scopes: list
    game: int = 0
    number: int = 0
    rounds: list = field(default_factory=list)
    won: Counter = field(default_factory=Counter)
    earned: Counter = field(default_factory=Counter)
    played: set = field(default_factory=set)
    pressed: set = field(default_factory=set)
    automatic: set = field(default_factory=set)
    par: dict = field(default_factory=dict)

    @property
    def decided(self):
        return 2 * len(self.rounds) > self.length

    @property
    def winners(self):
        """At the table, where stand-ins count."""
        return leaders(self.won) if self.decided else set()

    @property
    def credited(self):
        """Their own rounds alone are at least as many as any other seat won."""
        return {
            player
            for player, earned in self.earned.items()
            if self.decided and all(earned >= self.won[p] for p in self.won if p != player)
        }


def at_table(sets, player):
    return sum(player in s.winners for s in sets), sum(s.won[player] for s in sets)


def in_person(sets, player):
    return sum(player in s.credited for s in sets), sum(s.earned[player] for s in sets)


def in_card_night(match, sets):
    """Each player's tenths above par, sets and rounds, over the games that were played out."""
    games, by_par = defaultdict(list), match.head["options"]["scoring"] == "par"
    for each in sets:
        games[each.game].append(each)
    tables = Counter(
        game for game, _ in {tuple(at) for e in match.head["entrants"] for at in e["path"]}
    )

    def score(each, player):
        computer = match.players[player]["level"]
        rounds = (each.won if computer else each.earned)[player]
        took = player in (each.winners if computer else each.credited)
        return (10 * rounds - round(10 * each.par[player]),) if by_par else (took, rounds)

    finished = [
        played
        for game, played in games.items()
        if game and sum(len(each.rounds) == each.length for each in played) == tables[game]
    ]
    results = [
        {player: score(each, player) for each in played for player in each.par}
        for played in finished
    ]
    pressed_a_card = {player for played in finished for each in played for player in each.played}
    return {
        player: tuple(
            map(sum, zip(*(r.get(player, min(r.values())) for r in results), strict=True))
        )
        for player in pressed_a_card
        if match.user(player) and player not in match.head["banned"]
    }


class Recount:
    def __init__(self, record, reached):
        self._record, self._reached = record, reached
        # By scope and user: sets, rounds and sets played.
        self.totals = defaultdict(lambda: defaultdict(lambda: [0, 0, 0]))
        # By user: tenths of a round above par, and what their sets count as.
        self.ratings = defaultdict(lambda: [0, 0])
        # By match: every set, and the cards of every round with its winner.
        self.sets = defaultdict(list)
        self._open, self._latest = {}, {}
        self.seasons = {}
        # By event and user: each list of figures that it added to, where, and how much.
        self._given = defaultdict(list)

    def apply(self, commit, presses):
        """`presses` holds the (user, label) of each button being pressed."""
        for key, kind, fact in commit.facts:
            match = self._record.matches[key]
            if kind == "Dealt":
                self._end_set(match, fact["table"])
                self._deal(match, fact)
            elif kind == "CardPlayed":
                play = player, card = fact["player"], written(fact["card"])
                if (match.user(player), card) in presses:
                    self._open[key, fact["table"]].pressed.add(play)
                elif self._is_automatic(match, fact):
                    self._open[key, fact["table"]].automatic.add(play)
            elif kind == "RoundEnded":
                self._end_round(match, fact)
            elif kind == "SetEnded":
                pars = {outcome["player"]: outcome["par"] for outcome in fact["outcomes"]}
                assert not (pars and match.secret), "the exercise has par"
                self._latest[key, fact["table"]].par = pars
                if match.kind == "card_night":
                    self._rate(match, fact, {user for user, _ in presses})
        for key, number in list(self._open):
            match = self._record.matches[key]
            if number in match.tables and match.tables[number]["ending"] in VOIDING:
                self._void_set(match, number)
            elif number not in match.tables or match.tables[number]["stage"] != "playing":
                self._end_set(match, number)

    def forget(self, user):
        for scope in self.totals.values():
            scope.pop(user, None)
        self.ratings.pop(user, None)

    def rate(self, event, user, tenths, weight):
        self._give(event, user, self.ratings[user], 0, tenths)
        self._give(event, user, self.ratings[user], 1, weight)

    def _give(self, event, user, figures, column, amount):
        figures[column] += amount
        self._given[event, user].append((figures, column, amount))

    def void(self, event, user):
        for figures, column, amount in self._given.pop((event, user), ()):
            figures[column] -= amount

    def check_ratings(self, stored):
        counted = {
            user: round(1000 + 300 * (tenths / 10) / (10 + round(sets, 1)))
            for user, (tenths, sets) in self.ratings.items()
            if round(sets, 1)
        }
        assert dict(stored) == counted, f"wrong ratings: stored {stored}, recounted {counted}"

    def check(self, stored):
        found = {(scope, user): list(figures) for scope, user, *figures in stored if any(figures)}
        counted = {
            (scope, user): figures
            for scope, users in self.totals.items()
            for user, figures in users.items()
            if any(figures)
        }
        wrong = [
            f"{key[0]}, user {key[1]}: stored {found.get(key)}, recounted {counted.get(key)}"
            for key in sorted(found.keys() | counted.keys())
            if found.get(key) != counted.get(key)
        ]
        assert not wrong, "\n".join(["wrong totals, as [sets, rounds, sets played]:", *wrong])

    def _is_automatic(self, match, fact):
        """A card is played for a person at a first miss, or if they have no choice."""
        why, old = fact["automatic"], match.before and match.before.tables.get(fact["table"])
        seat = old and seat_to_play(old)
        if not (person_in(seat) and seat["player"]["number"] == fact["player"]):
            assert not why, f"nobody was there to have {fact} played for them"
            return False
        if why is None:
            seats = match.tables.get(fact["table"], old)["seats"]
            still_there = person_in(seat) in map(person_in, seats)
            assert not still_there or match.secret, f"a stand-in played {fact} for someone present"
            return False
        opening = old["plays"][0]["card"][1] if old["plays"] else None
        choices = [card for card in seat["hand"] if card[1] == opening] or seat["hand"]
        allowed = {
            "missed_turn": not seat["missed"],
            "only_card": len(choices) == 1 and not match.secret,
        }
        assert allowed[why], f"the rules do not let {fact} be played for a person"
        self._reached["recounted", f"cards played for a person, {why}"] += 1
        return True

    def _rate(self, match, fact, pressing):
        """A set that is cut short counts only for whoever stopped it, or had a stand-in."""
        this, rated = self._latest[match.id, fact["table"]], set(fact["given_up_by"])
        seats = [s for s in match.tables[fact["table"]]["seats"] if s["player"]["user"]]
        people = {seat["player"]["number"] for seat in seats}
        if len(this.rounds) == this.length:
            rated = people
        else:
            away = {seat["player"]["number"] for seat in seats if not person_in(seat)}
            assert away <= rated and all(match.user(p) in pressing for p in rated & people - away)
        for player in rated & people:
            above = 10 * this.earned[player] - round(10 * this.par[player])
            pressed = any(who == player for who, _card in this.pressed)
            gain = above if pressed else min(above, 0)
            self.rate(match.id, match.user(player), gain, SET_WEIGHT[len(this.par)])
            self._reached["recounted", "rated sets"] += 1

    def _deal(self, match, fact):
        table = match.tables[fact["table"]]
        silent = table["referee"] != "sheet"
        season = self.seasons.setdefault(match.id, self._record.season)
        scopes = []
        if table["counts"]:
            scopes += [f"tournament {match.id}"] if match.secret else []
            scopes += [] if silent else ["all", f"season {season}"]
        dealt = Set(ROUNDS_IN_SET[len(fact["players"])], silent, scopes)
        self._open[match.id, fact["table"]] = self._latest[match.id, fact["table"]] = dealt
        self.sets[match.id].append(dealt)

    def _end_round(self, match, fact):
        this, parts, winner = self._open[match.id, fact["table"]], fact["parts"], fact["winner"]
        cards = {part["player"]: part["card"] for part in parts}
        table = match.tables[fact["table"]]
        # The players decide the last round of a practice.
        if not (this.silent or table.get("last_round")):
            best = best_card(list(cards.values()), table["sheet"]["rules"])
            assert cards.get(winner) == best, f"{written(best)} should win {fact}"
        # The card of someone who is moved away in mid-round goes to a computer.
        own_cards = {p for p, card in cards.items() if (p, written(card)) in this.pressed}
        this.game, this.number = fact["game"], fact["set_number"]
        this.played |= own_cards
        this.rounds.append(({p: written(card) for p, card in cards.items()}, winner))
        took = {s["player"] for s in fact["signals"] if s["sign"] == "take" and s["by_person"]}
        if winner is not None:
            this.won[winner] += 1
        automatic = {p for p, card in cards.items() if (p, written(card)) in this.automatic}
        if winner in own_cards | automatic | took:
            this.earned[winner] += 1
            self._add(match, this, winner, 1)
        self._reached["recounted", f"rounds, {match.kind}"] += bool(this.scopes)
        if len(this.rounds) == this.length:
            self._end_set(match, fact["table"])

    def _end_set(self, match, table):
        this = self._open.pop((match.id, table), None)
        if this is None:
            return
        for player in this.credited:
            self._add(match, this, player, 0)
        for player in this.played:
            self._add(match, this, player, 2)
        if this.scopes and this.played and this.decided:
            self._reached["recounted", f"sets with people, {match.kind}"] += 1
            self._reached["recounted", "sets cut short"] += len(this.rounds) < this.length
            self._reached["recounted", "sets left to a stand-in"] += any(
                match.user(player) for player in this.winners - this.credited
            )

    def _void_set(self, match, table):
        this = self._open.pop((match.id, table))
        for player, rounds in this.earned.items():
            self._add(match, this, player, 1, -rounds)
        self._reached["recounted", "sets voided"] += bool(this.earned)
        this.won, this.earned = Counter(), Counter()

    def _add(self, match, this, player, column, amount=1):
        if user := match.user(player):
            for scope in this.scopes:
                self._give(match.id, user, self.totals[scope][user], column, amount)
