"""Ratings and open standings, worked out again from the log and docs/ratings.md.

Par is taken from the log on trust. Everything else comes from the cards and who played them.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.stored import query

ROUNDS = {3: 9, 4: 7, 5: 5, 6: 4}
WORTH = {3: (0.89, 1.35), 4: (0.54, 0.87), 5: (0.27, 0.44), 6: (0.17, 0.26)}
WEIGHT = {3: 1.1, 4: 0.7, 5: 0.3, 6: 0.2}
LEVELS = {"easy": -0.88, "normal": 0.28, "hard": 0.35, None: 0.28}


@dataclass
class Set:
    """One that was played out. Its `players` are as snapshots hold them, by number."""

    server: int
    match: int
    game: int
    players: dict
    rounds: list
    par: dict

    def own(self, player):
        """For each round, whether they played their card themselves."""
        parts = (part for each in self.rounds for part in each["parts"])
        return [part["by_person"] for part in parts if part["player"] == player]

    def won(self, player):
        return [each["winner"] == player for each in self.rounds]

    def earned(self, player):
        computer = self.players[player]["level"]
        both = zip(self.won(player), self.own(player), strict=True)
        return sum(bool(won and (own or computer)) for won, own in both)


def finished_sets(path):
    players, rounds = {}, defaultdict(list)
    snapshots = "SELECT game_id, snapshot FROM tables UNION ALL SELECT id, snapshot FROM games"
    for match, snapshot in query(path, snapshots):
        state = json.loads(snapshot or "{}")
        for place in state.get("seats", []) + state.get("entrants", []):
            players[match, place["player"]["number"]] = place["player"]
    log = (
        "SELECT server_id, game_id, facts.kind, data FROM facts JOIN games ON games.id = game_id "
        "WHERE games.kind IN ('casual', 'card_night') "
        "AND facts.kind != 'CardPlayed' ORDER BY facts.id"
    )
    for server, match, kind, data in query(path, log):
        fact = json.loads(data)
        if kind == "RoundEnded":
            rounds[match, fact["table"]].append(fact)
        elif kind == "SetEnded":
            par = {outcome["player"]: outcome["par"] for outcome in fact["outcomes"]}
            seated = {number: players[match, number] for number in par}
            played = rounds.pop((match, fact["table"]))
            assert len(played) == ROUNDS[len(par)], "only sets that were played out are recounted"
            yield Set(server, match, fact["game"], seated, played, par)


def ratings(path):
    """By server and user. The sheet must have thumbs."""
    met = defaultdict(dict)

    def skill(person):
        weight, total = (sum(each[part] for each in met[person].values()) for part in (0, 1))
        return total / (12 + weight)

    for each in finished_sets(path):
        seats, strength, shown = len(each.par), {}, {}
        for number, player in each.players.items():
            share = sum(each.own(number)) / ROUNDS[seats]
            own = skill((each.server, player["user"]))
            strength[number] = share * own + (1 - share) * LEVELS[player["level"]]
        for number in (number for number in each.players if each.own(number)[0]):
            until = [*each.own(number), False].index(False)
            above = (sum(each.won(number)[:until]) - each.par[number]) / WORTH[seats][0]
            shown[number] = above + (sum(strength.values()) - strength[number]) / (seats - 1)
        for number, result in shown.items():
            others = (n for n in each.players if n != number and any(each.own(n)))
            people = [each.players[n]["user"] for n in others] or [None]
            own, part = met[each.server, each.players[number]["user"]], WEIGHT[seats] / len(people)
            for other in people:
                kept = 1 - part / (4 if other else 100)
                weight, total = own.get(other, (0, 0))
                weight, total = kept * weight + part, kept * total + part * result
                own[other] = weight, min(total, 0.2 * (6 + weight)) if other else total
    return {person: round(1000 + 300 * skill(person)) for person, own in met.items() if own}


def stored_ratings(path):
    rows = query(path, "SELECT server_id, user_id, rating FROM ratings")
    return {(server, user): rating for server, user, rating in rows}


def open_standings(path, match, scoring="par"):
    """(rank, name, score as it is written), best first and then by name."""
    games, names = defaultdict(dict), {}
    for each in (each for each in finished_sets(path) if each.match == match):
        won = Counter(played["winner"] for played in each.rounds)
        for number, player in each.players.items():
            earned = each.earned(number)
            took_set = all(earned >= won[other] for other in won if other != number)
            tenths = 10 * earned - round(10 * each.par[number])
            games[each.game][number] = (tenths,) if scoring == "par" else (took_set, earned)
            if player["user"] and any(each.own(number)):
                names[number] = player["name"]
    scores = {
        name: tuple(
            map(sum, zip(*(g.get(n, min(g.values())) for g in games.values()), strict=True))
        )
        for n, name in names.items()
    }
    return sorted(
        (1 + sum(other > score for other in scores.values()), name, _written(*score))
        for name, score in scores.items()
    )


def _written(first, rounds=None):
    if rounds is None:
        return f"{first / 10:+.1f}".replace("-", "−").replace("+0.0", "±0.0")
    return f"{first} set{'s' * (first != 1)}, {rounds} round{'s' * (rounds != 1)}"
