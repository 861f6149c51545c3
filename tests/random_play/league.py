"""The league: its points and titles add up, a void takes them back, and the banned play nothing."""

import json
from collections import Counter
from dataclasses import dataclass, replace

from tests.random_play.record import seats_of
from tests.random_play.recount import in_card_night
from tests.random_play.results import check_places
from tests.random_play.sentences import Sentence

LEAGUE = Sentence("League, season {number}")
POINTS = "SELECT season, user_id, points FROM league"
TITLES = "SELECT user_id, won FROM titles WHERE won"


@dataclass
class Event:
    """`scores` goes by user. Those who were erased after it ended stay in it."""

    season: int
    worth: int
    has_title: bool
    scores: dict


class League:
    def __init__(self, record, recount, names, reached):
        self._record, self._recount, self._names, self._reached = record, recount, names, reached
        self.seasons, self._events, self._void = {}, {}, set()
        # Each (event, user) of someone who has been erased since.
        self._erased = set()

    def take_from(self, commit):
        """Follows the seasons in a commit, and returns the rest."""
        for key, _number, snapshot, kind, _channel in commit.snapshots:
            if kind == "season":
                self.seasons[key] = json.loads(snapshot)
        rest = [row for row in commit.snapshots if row[0] not in self.seasons]
        return replace(commit, snapshots=rest)

    def note(self, changed, requests):
        for match in changed:
            before = match.before
            if match.kind == "card_night" and match.over and before and not before.over:
                self._end_night(match)
            for user in self._record.banned:
                assert user not in _seated(match) - _seated(before), f"{user} plays while banned"
        for event, user in self._record.void - self._void:
            meant = (f":voided:0:{event}:{user}", f":voided:0:{event}:0")
            assert any(r.custom_id.endswith(meant) for r in requests), (
                "a void that nobody confirmed"
            )
            self._recount.void(event, user)
            if event in self._events:
                self._events[event].scores.pop(user, None)
            self._reached["recounted", "voided results"] += 1
        self._void = set(self._record.void)

    def _end_night(self, match):
        if match.head["ending"] not in ("interrupted", "not_recorded") and match.game:
            ranked = in_card_night(match, self._recount.sets[match.id])
            scores = {match.user(player): score for player, score in ranked.items()}
            played_out = match.head["ending"] == "played_out"
            self.end(match.id, Event(self._recount.seasons[match.id], 3, played_out, scores))

    def end(self, key, event):
        self._events[key] = event
        self._reached["recounted", f"results worth {event.worth}"] += len(event.scores)

    def forget(self, user):
        self._erased |= {(key, user) for key in self._events}

    def _counted(self):
        points, titles = Counter(), Counter()
        for key, event in self._events.items():
            every = event.scores.values()
            for user, score in event.scores.items():
                if (key, user) not in self._erased:
                    below = sum(other < score for other in every)
                    points[event.season, user] += event.worth * (1 + below)
                    titles[user] += event.has_title and score == max(every) and len(every) > 1
        return points, +titles

    def check_stored(self, query):
        points, titles = self._counted()
        counted = {(*key, count) for key, count in points.items()}
        assert set(query(POINTS)) == counted, f"wrong league points: recounted {counted}"
        assert dict(query(TITLES)) == titles, f"wrong titles: recounted {titles}"

    def check(self, shown):
        number, (points, _) = int(LEAGUE.all_in(shown.title)[0]["number"]), self._counted()
        ranked = {
            user: count
            for (season, user), count in points.items()
            if season == number and user not in self._record.banned
        }
        self._reached["compared", "league standings"] += check_places(shown, [ranked], self._names)


def _seated(match):
    tables = match.tables.values() if match else ()
    seats = (seat for table in tables for seat in seats_of(table))
    return {seat["player"]["user"] for seat in seats if seat["presence"] == "here"}
