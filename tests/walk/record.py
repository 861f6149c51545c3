"""What is in the database, followed from commit to commit without any of the bot's code."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

HEAD = -1
SNAPSHOTS = (
    f"SELECT id, {HEAD}, snapshot, kind, channel_id FROM games UNION ALL "
    "SELECT id, number, tables.snapshot, kind, channel_id FROM tables JOIN games ON id = game_id"
)


@dataclass(frozen=True)
class Commit:
    """What one transaction changed."""

    snapshots: list
    facts: list
    season: int


class Reader:
    def __init__(self, database):
        self._database = database
        self._snapshots = set()
        self._last_fact = 0
        self._season = 1

    def read(self):
        query = self._database.execute
        rows = query(SNAPSHOTS).fetchall()
        snapshots = [row for row in rows if row not in self._snapshots]
        new = "SELECT id, game_id, kind, data FROM facts WHERE id > ? ORDER BY id"
        facts = query(new, (self._last_fact,)).fetchall()
        [(season,)] = query("SELECT coalesce(max(season), 1) FROM servers")
        if not snapshots and not facts and season == self._season:
            return None
        self._snapshots, self._season = set(rows), season
        self._last_fact = facts[-1][0] if facts else self._last_fact
        return Commit(
            snapshots, [(match, kind, json.loads(data)) for _, match, kind, data in facts], season
        )


def written(card):
    return "".join(card)


def seats_of(table):
    return table["seats"] + table["waiting"]


@dataclass
class Match:
    """A casual game has no `head`. `names` holds every name that each player has had in it."""

    id: int
    kind: str
    channel: int
    head: dict | None = None
    tables: dict = field(default_factory=dict)
    names: defaultdict = field(default_factory=lambda: defaultdict(set))
    players: dict = field(default_factory=dict)

    @property
    def over(self):
        return self.head["closed"] if self.head else self.tables[0]["stage"] == "over"

    @property
    def secret(self):
        return self.kind in ("tournament", "solo")

    @property
    def trainers(self):
        """A solo player runs their own tournament, but may know no more than any entrant."""
        listed = self.head["trainers"] if self.kind == "tournament" else ()
        return {user for user, _name in listed}

    def user(self, number):
        return self.players[number]["user"]


class Record:
    def __init__(self):
        self.matches = {}
        self.season = 1

    def apply(self, commit):
        """Returns the matches that changed."""
        self.season, changed = commit.season, {}
        for key, number, snapshot, kind, channel in commit.snapshots:
            match = changed[key] = self.matches.setdefault(key, Match(key, kind, channel))
            if number != HEAD:
                match.tables[number] = json.loads(snapshot)
            elif snapshot:
                match.head = json.loads(snapshot)
        for match in changed.values():
            if match.kind == "open":
                seated = {
                    t
                    for e in match.head["entrants"]
                    for g, t in e["path"]
                    if g == match.head["game"]
                }
                match.tables = {n: table for n, table in match.tables.items() if n in seated}
            for place in match.head["entrants"] if match.head else match.tables[0]["seats"]:
                player = place["player"]
                match.players[player["number"]] = player
                match.names[player["number"]].add(player["name"])
        return list(changed.values())

    def in_progress(self):
        return [match for match in self.matches.values() if not match.over]
