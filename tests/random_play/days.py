"""The daily deal: one try each, nobody else's cards, and results that add up."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

from tests.random_play.league import Event
from tests.random_play.leaks import cards_in, is_sheet
from tests.random_play.record import HEAD, written
from tests.random_play.recount import best_card
from tests.random_play.results import check_places, numbers
from tests.random_play.sentences import Sentence
from tests.recount import DAILY_WEIGHT, Try

DAILY_DEAL = Sentence("Daily deal")
WHY = Sentence("The previous round")
RESULT = re.compile(r"^(\d+) \w+ (\d+)$", re.MULTILINE)
RESULTS = "SELECT user_id, date, rounds, streak FROM daily_results"


class Days:
    def __init__(self, record, recount, league, names, reached):
        self._record, self._recount, self._league = record, recount, league
        self._names, self._reached = names, reached
        # These go by match.
        self.days, self.tries, self._tables, self._played = {}, {}, {}, defaultdict(set)
        self._played_before = defaultdict(set)
        # Each (user, date). It outlasts an erasure.
        self._began = set()

    def __contains__(self, match):
        return match in self.days or match in self.tries

    @property
    def in_progress(self):
        heads = self.days | {key: each.head for key, each in self.tries.items()}
        return {key: head for key, head in heads.items() if not head["ending"]}

    def take_from(self, commit):
        """Follows its part of a commit, and returns the rest."""
        was_open = self.in_progress
        for key, number, snapshot, kind, _channel in commit.snapshots:
            if kind == "day":
                self._note_day(key, json.loads(snapshot))
            elif kind == "daily_try" and number == HEAD:
                self.tries.setdefault(key, Try(0, None, {})).head = json.loads(snapshot)
            elif kind == "daily_try":
                self._note_table(key, json.loads(snapshot))
        for key, kind, fact in commit.facts:
            if key in self.tries:
                self._note_fact(key, kind, fact)
        for key in was_open.keys() - self.in_progress.keys():
            self._end_day(key) if key in self.days else self._rate(self.tries[key])
        return replace(
            commit,
            snapshots=[row for row in commit.snapshots if row[0] not in self],
            facts=[fact for fact in commit.facts if fact[0] not in self],
        )

    def _note_day(self, key, head):
        if key not in self.days:
            assert all(day["date"] < head["date"] for day in self.days.values()), "a second deal"
        elif not head["ending"]:
            assert head == self.days[key], "a day that had begun was changed"
        self.days[key] = head

    def _note_table(self, key, table):
        own, user = self.tries[key], table["seats"][0]["player"]["user"]
        if key not in self._tables:
            assert (user, own.date) not in self._began, f"{user} has a second try"
            day = self.days[own.head["day"]]
            assert (own.head["deals"], table["sheet"]) == (day["deals"], day["sheet"])
            self._began.add((user, own.date))
        own.user, self._tables[key] = user, table

    def _note_fact(self, key, kind, fact):
        own = self.tries[key]
        if kind == "CardPlayed":
            assert not self.days[own.head["day"]]["ending"], "a card was played after midnight"
            self._played[key].add(written(fact["card"]))
        elif kind == "Dealt":
            self._played_before[key] |= self._played[key]
            self._played[key] = set()
        elif kind == "RoundEnded":
            cards = {part["player"]: part["card"] for part in fact["parts"]}
            best = best_card(list(cards.values()), own.head["sheet"]["rules"])
            assert cards[fact["winner"]] == best, f"{written(best)} should win {fact}"
            own.rounds.append(fact)
            assert own.won(fact["set_number"]) <= own.head["deals"][fact["set_number"] - 1]["best"]
            self._reached["recounted", "rounds, daily deal"] += 1

    def _rate(self, own):
        self._reached["phases", f"daily try {own.head['ending']}"] += 1
        for won, cards, par in own.rated_sets() if own.user else ():
            above = 10 * won - round(10 * par)
            gain = above if cards else min(above, 0)
            self._recount.rate(own.head["day"], own.user, gain, DAILY_WEIGHT)

    def _results(self):
        return {(t.user, t.date): t.won() for t in self.tries.values() if t.user and t.rounds}

    def _end_day(self, key):
        day, void = self.days[key], self._record.void
        won = {u: n for (u, on), n in self._results().items() if on == day["date"]}
        scores = {user: rounds for user, rounds in won.items() if (key, user) not in void}
        self._league.end(key, Event(day["season"], 1, has_title=False, scores=scores))

    def check_stored(self, query):
        results = self._results()

        def streak(user, day):
            before = str(date.fromisoformat(day) - timedelta(days=1))
            return 1 + (streak(user, before) if (user, before) in results else 0)

        counted = {(*key, rounds, streak(*key)) for key, rounds in results.items()}
        assert set(query(RESULTS)) == counted, f"wrong daily results: recounted {counted}"

    def is_about(self, shown, match):
        return match in self or DAILY_DEAL.is_in(shown.title)

    def check(self, shown):
        if not is_sheet(shown):
            self._check_cards(shown)
            has_places = check_places(shown, self._finishers().values(), self._names)
            self._reached["compared", "daily standings"] += has_places
            if DAILY_DEAL.is_in(shown.title) and (found := RESULT.search(shown.text)):
                ended = (t for t in self.tries.values() if t.user == shown.owner)
                results = [(t.won(), sum(d["best"] for d in t.head["deals"])) for t in ended]
                assert numbers(found[0]) in results, f"a wrong daily result: {shown}"
                self._reached["compared", "daily results"] += 1

    def _finishers(self):
        days = defaultdict(dict)
        for own in self.tries.values():
            hidden = (
                own.user in self._record.banned or (own.head["day"], own.user) in self._record.void
            )
            if (
                own.user
                and own.rounds
                and (own.head["ending"] or self._is_past(own))
                and not hidden
            ):
                days[own.date][own.user] = own.won()
        return days

    def _is_past(self, own):
        return self.days[own.head["day"]]["ending"]

    def _check_cards(self, shown):
        if not (cards := cards_in(shown)):
            return
        assert shown.owner, f"a card of the daily deal is shown in public: {shown}"
        if own := self.tries.get(shown.match):
            assert own.user == shown.owner, f"someone else's try is shown: {shown}"
            hand = set(map(written, self._tables[shown.match]["seats"][0]["hand"]))
            seen = hand | self._played[shown.match]
            if WHY.is_in(shown.text):
                # An old button can ask about a round of an earlier set.
                seen |= self._played_before[shown.match]
            # Once it is over, its review may play any line.
            known = own.head["ending"] or cards <= seen
            assert known, f"cards that its reader may not know of: {shown}"
            self._reached["compared", "daily hands"] += 1
