"""Ratings, daily results, points and card nights' standings, counted from the log and the docs.

Par is taken from the log on trust. Everything else comes from the cards and who played them.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from tests.stored import query

ROUNDS = {3: 9, 4: 7, 5: 5, 6: 4}
WEIGHT = {3: 1, 4: 0.6, 5: 0.3, 6: 0.2}
DAILY_WEIGHT = 1.5


@dataclass
class Set:
    """One that was played out. Its `players` are as snapshots hold them, by number.

    `automatic` holds the cards that the timer played for someone who was there.
    """

    server: int
    match: int
    game: int
    players: dict
    rounds: list
    par: dict
    automatic: list

    def own(self, player):
        """For each round, whether they pressed their card."""
        parts = (part for each in self.rounds for part in each["parts"])
        return [part["by_person"] for part in parts if part["player"] == player]

    def earned(self, player):
        parts = (
            part
            for each in self.rounds
            for part in each["parts"]
            if part["player"] == each["winner"] == player
        )
        computer = self.players[player]["level"]
        return sum(bool(computer or p["by_person"] or p["card"] in self.automatic) for p in parts)


@dataclass
class Try:
    """A person's try at a daily deal. `rounds` holds what the log says of each round."""

    server: int
    user: int | None
    head: dict
    rounds: list = field(default_factory=list)

    @property
    def date(self):
        return self.head["date"]

    def won(self, set_number=None):
        return sum(r["winner"] == 1 and set_number in (None, r["set_number"]) for r in self.rounds)

    def rated_sets(self):
        """Rounds won, cards played and par. After a break, only finished sets are rated."""
        for number, deal in enumerate(self.head["deals"] if self.head["ending"] else (), 1):
            cards = sum(each["set_number"] == number for each in self.rounds)
            if cards == ROUNDS[3] or self.head["ending"] != "interrupted":
                yield self.won(number), cards, deal["par"]


def tries(path):
    """Those of erased people are left out."""
    found = {}
    seats = dict(query(path, "SELECT game_id, snapshot FROM tables"))
    heads = "SELECT id, server_id, snapshot FROM games WHERE kind = 'daily_try'"
    for match, server, head in query(path, heads):
        user = json.loads(seats[match])["seats"][0]["player"]["user"]
        found[match] = Try(server, user, json.loads(head))
    for match, data in query(path, "SELECT game_id, data FROM facts WHERE kind = 'RoundEnded'"):
        if match in found:
            found[match].rounds.append(json.loads(data))
    return [each for each in found.values() if each.user]


def daily_results(path):
    """Rounds and streak, by server, user and date."""
    won = {(t.server, t.user, t.date): t.won() for t in tries(path) if t.rounds}

    def streak(server, user, day):
        if (server, user, day) not in won:
            return 0
        return 1 + streak(server, user, str(date.fromisoformat(day) - timedelta(days=1)))

    return {key: (rounds, streak(*key)) for key, rounds in won.items()}


def stored_daily_results(path):
    rows = query(path, "SELECT server_id, user_id, date, rounds, streak FROM daily_results")
    return {row[:3]: row[3:] for row in rows}


def league(path):
    """Points by server, season and user."""
    points, results = Counter(), daily_results(path)
    for server, head in query(path, "SELECT server_id, snapshot FROM games WHERE kind = 'day'"):
        day = json.loads(head)
        won = {u: r for (s, u, d), (r, _) in results.items() if (s, d) == (server, day["date"])}
        for user, rounds in won.items() if day["ending"] else ():
            points[server, day["season"], user] += 1 + sum(r < rounds for r in won.values())
    return dict(points)


def stored_league(path):
    rows = query(path, "SELECT server_id, season, user_id, points FROM league")
    return {row[:3]: row[3] for row in rows}


def finished_sets(path):
    players, rounds, automatic = {}, defaultdict(list), defaultdict(list)
    snapshots = "SELECT game_id, snapshot FROM tables UNION ALL SELECT id, snapshot FROM games"
    for match, snapshot in query(path, snapshots):
        state = json.loads(snapshot or "{}")
        for place in state.get("seats", []) + state.get("entrants", []):
            players[match, place["player"]["number"]] = place["player"]
    log = (
        "SELECT server_id, game_id, facts.kind, data FROM facts JOIN games ON games.id = game_id "
        "WHERE games.kind = 'card_night' ORDER BY facts.id"
    )
    for server, match, kind, data in query(path, log):
        fact = json.loads(data)
        if kind == "CardPlayed" and fact.get("automatic"):
            automatic[match, fact["table"]].append(fact["card"])
        elif kind == "RoundEnded":
            rounds[match, fact["table"]].append(fact)
        elif kind == "SetEnded":
            par = {outcome["player"]: outcome["par"] for outcome in fact["outcomes"]}
            seated = {number: players[match, number] for number in par}
            played = rounds.pop((match, fact["table"]))
            assert len(played) == ROUNDS[len(par)], "only sets that were played out are recounted"
            yield Set(
                server,
                match,
                fact["game"],
                seated,
                played,
                par,
                automatic.pop((match, fact["table"]), []),
            )


def ratings(path, void=()):
    """By server and user. `void` holds the (event, user) of results that do not count."""
    tenths, sets = Counter(), Counter()
    for each in finished_sets(path):
        for number, player in each.players.items():
            if player["user"] and (each.match, player["user"]) not in void:
                above = 10 * each.earned(number) - round(10 * each.par[number])
                tenths[each.server, player["user"]] += (
                    above if any(each.own(number)) else min(above, 0)
                )
                sets[each.server, player["user"]] += WEIGHT[len(each.par)]
    for each in (t for t in tries(path) if (t.head["day"], t.user) not in void):
        for won, cards, par in each.rated_sets():
            above = 10 * won - round(10 * par)
            tenths[each.server, each.user] += above if cards else min(above, 0)
            sets[each.server, each.user] += DAILY_WEIGHT
    return {
        person: round(1000 + 300 * (tenths[person] / 10) / (10 + round(sets[person], 1)))
        for person in sets
    }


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
