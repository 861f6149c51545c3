"""What is in the database, followed from commit to commit without any of the bot's code."""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace

from tests.stored import facts_after, unpacked

HEAD = -1
SNAPSHOTS = (
    f"SELECT id, {HEAD}, snapshot, kind, channel_id FROM games UNION ALL "
    "SELECT id, number, tables.snapshot, kind, channel_id FROM tables JOIN games ON id = game_id"
)


@dataclass(frozen=True)
class Commit:
    """What one transaction changed."""

    at: float
    snapshots: list
    facts: list
    season: int
    # The banned users, and each (event, user) whose result is void.
    banned: frozenset
    void: frozenset


class Reader:
    def __init__(self):
        self._snapshots = set()
        self._last_fact = 0
        self._league = 1, frozenset(), frozenset()

    def read(self, database, now):
        query = database.execute
        rows = [
            (key, number, unpacked(snapshot), kind, channel)
            for key, number, snapshot, kind, channel in query(SNAPSHOTS)
        ]
        snapshots = [row for row in rows if row not in self._snapshots]
        facts = facts_after(database, self._last_fact)
        [(season,)] = query("SELECT coalesce(max(season), 1) FROM servers")
        banned = frozenset(user for (user,) in query("SELECT user_id FROM hidden_players"))
        league = season, banned, frozenset(query("SELECT game_id, user_id FROM results WHERE void"))
        if not snapshots and not facts and league == self._league:
            return None
        self._snapshots, self._league = set(rows), league
        self._last_fact = facts[-1][0] if facts else self._last_fact
        facts = [(match, kind, json.loads(data)) for _, match, kind, data in facts]
        return Commit(now, snapshots, facts, *league)


def written(card):
    return "".join(card)


def seats_of(table):
    return table["seats"] + table["waiting"]


def seat_to_play(table):
    """None while the table waits for no card."""
    if table["stage"] != "playing" or table["pile"]:
        return None
    return table["seats"][(table["opener"] + len(table["plays"])) % len(table["seats"])]


def person_in(seat):
    """The user who plays this seat themselves, if there is one."""
    return seat["player"]["user"] if seat and seat["presence"] == "here" else None


@dataclass
class Match:
    """Only a tournament has a `head`, and only a casual game a `host`.

    `names` holds every name that each player has had in it.

    `before` is the match as it was until its latest commit.
    """

    id: int
    kind: str
    channel: int
    head: dict | None = None
    tables: dict = field(default_factory=dict)
    names: defaultdict = field(default_factory=lambda: defaultdict(set))
    players: dict = field(default_factory=dict)
    before: "Match | None" = None
    host: int | None = None

    def __str__(self):
        return f"{self.kind} {self.id}"

    @property
    def phase(self):
        if self.head:
            return "revealed" if self.head.get("revealed") else self.head["phase"]
        return self.tables[0]["ending"] or self.tables[0]["stage"]

    @property
    def game(self):
        return self.head["game"] if self.head else 0

    @property
    def is_in_play(self):
        return self.phase in ("playing", "resting", "break", "learning", "silence")

    @property
    def paused(self):
        return bool(self.head) and self.head.get("paused_at") is not None

    @property
    def over(self):
        if self.secret:
            return self.head["closed"]
        return self.phase == "ended" if self.head else self.tables[0]["stage"] == "over"

    @property
    def awaits_reveal(self):
        """It was stopped, and keeps its entrants until it is revealed or closed."""
        return bool(self.head and self.head.get("awaits_reveal"))

    @property
    def awaits_trainer(self):
        """A long break has paused it."""
        return bool(self.head and self.head.get("awaits_trainer"))

    @property
    def secret(self):
        return self.kind in ("exercise", "solo")

    @property
    def trainers(self):
        """A solo player runs their own tournament, but may know no more than any entrant."""
        listed = self.head["trainers"] if self.kind == "exercise" else ()
        return {user for user, _name in listed}

    def user(self, number):
        return self.players[number]["user"]


class Record:
    def __init__(self):
        self.matches = {}
        self.season, self.banned, self.void = 1, frozenset(), frozenset()

    def apply(self, commit):
        """Returns the matches that changed."""
        self.season, self.banned, self.void = commit.season, commit.banned, commit.void
        changed = {}
        for key, number, snapshot, kind, channel in commit.snapshots:
            match = self.matches.setdefault(key, Match(key, kind, channel))
            if key not in changed and (match.head or match.tables):
                match.before = replace(match, tables=dict(match.tables), before=None)
            changed[key] = match
            if number != HEAD:
                match.tables[number] = json.loads(snapshot)
            elif kind == "casual":
                match.host = json.loads(snapshot)["host"]
            else:
                match.head = json.loads(snapshot)
        for match in changed.values():
            if match.kind == "card_night":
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
