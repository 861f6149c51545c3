"""All that must hold after a step. Only what is new since the last step is looked at."""

import json
from collections import defaultdict
from copy import deepcopy

from tests.random_play.clocks import Clocks
from tests.random_play.days import Days
from tests.random_play.events import (
    BackedUp,
    BreakBegan,
    BreakEnded,
    Deleted,
    LeftServer,
    Request,
    Restored,
    Shown,
    match_in,
    verb_in,
)
from tests.random_play.league import LEAGUE, League
from tests.random_play.leaks import Hands, Sheets
from tests.random_play.owners import Owners
from tests.random_play.reach import Reach
from tests.random_play.record import Commit, Record
from tests.random_play.recount import Recount
from tests.random_play.results import Results
from tests.random_play.two_sheets import TwoSheets

TOTALS = "SELECT scope, user_id, sets, rounds, sets_played FROM totals"
PRACTICE_THREADS = (
    "SELECT game_id, rooms.name, data FROM rooms JOIN games ON id = game_id "
    "WHERE status = 'open' AND rooms.name LIKE 'practice %'"
)
# A commit that comes later than this after a request may be a timer's.
CAUSED_SECONDS = 0.1


class History:
    """The checks that follow the database, and so go back in time with it at a restore."""

    def __init__(self, turn_seconds, names, reached):
        self.record = Record()
        self.recount = Recount(self.record, reached)
        self.results = Results(self.record, self.recount, names, reached)
        self.league = League(self.record, self.recount, names, reached)
        self.days = Days(self.record, self.recount, self.league, names, reached)
        self.hands = Hands(self.record, self.recount, reached)
        self.sheets = Sheets(self.record, reached)
        self.two_sheets = TwoSheets(self.record, self.results, reached)
        self.clocks = Clocks(self.record, turn_seconds, reached)
        self.threads = {}
        self._shared = names, reached

    def copy(self):
        return deepcopy(self, {id(shared): shared for shared in self._shared})

    def forget(self, user):
        self.recount.forget(user)
        self.league.forget(user)
        self.two_sheets.forget(user)


class Checks:
    def __init__(self, world, names, reached):
        self._world, self._reached = world, reached
        self._history = History(world.settings.turn_seconds, names, reached)
        self._backup = None
        # They keep their access to the hall, and have had every sheet of that match to look at.
        self._trainers_before_restore = set()
        # By user: the exercises that hold them, though they have been erased.
        self._erased_entrants = defaultdict(set)
        self._reach, self._owners = Reach(self._can_come, reached), Owners(reached)
        self._phases = set()

    @property
    def record(self):
        return self._history.record

    @property
    def days(self):
        return self._history.days

    @property
    def seasons(self):
        return self._history.league.seasons

    def after(self, events, well_since):
        """`well_since` is when Discord last refused the bot's calls, or None if it still does."""
        world = self._world
        errors = world.take_errors()
        assert not errors, "\n".join(["an error was logged:", *errors])
        present = {person.id for person in world.members_present}
        requests = [event for event in events if isinstance(event, Request)]
        if events:
            self._find_threads()
        for event in events:
            self._reach.check(event.at, well_since)
            self._note(event, requests, present)
        self._reach.check(world.now, well_since)
        if events:
            self._finish_step(requests)

    def _can_come(self, user, match, time):
        """An exercise's entrants are rightly not called to other play."""
        entered = self._history.two_sheets.exercises_of(user, time, even_as_trainer=True)
        held = (self.record.matches.get(key) for key in self._erased_entrants[user])
        exercises = [
            each.id for each in (*entered, *(m for m in held if m and m.head["forgotten"]))
        ]
        is_free = not exercises or match in exercises
        return is_free and any(person.id == user for person in self._world.members_present)

    def _note(self, event, requests, present):
        history = self._history
        match event:
            case Commit():
                self._follow(event, requests, present)
            case Shown():
                self._look_at(event, requests)
            case Request():
                history.two_sheets.note_request(event)
            case Deleted():
                self._reach.note_deleted(event)
            case LeftServer():
                self._reach.note_left(event.user)
            case BreakBegan():
                history.clocks.begin_break(event.at)
            case BreakEnded():
                history.clocks.end_break(event.at)
            case BackedUp():
                self._backup = history.copy()
                # For the games in it, nobody can play from now until it is restored.
                self._backup.clocks.begin_break(event.at)
            case Restored():
                for match in self.record.matches.values():
                    self._trainers_before_restore |= {(match.id, user) for user in match.trainers}
                self._history = self._backup.copy()
                self._history.two_sheets.remember_from(history.two_sheets)
                self._find_threads()
                self._reach.start_afresh(self.record.in_progress(), event.at)

    def _finish_step(self, requests):
        world, history = self._world, self._history
        for request in requests:
            if request.source and verb_in(request.custom_id) == "forget":
                # A restore repeats the erasure.
                for each in filter(None, (history, self._backup)):
                    each.forget(request.user)
            if world.refuses_answers:
                history.two_sheets.note_unanswered(request.user)
        history.recount.check(world.query(TOTALS))
        history.days.check_stored(world.query)
        history.league.check_stored(world.query)
        history.recount.check_ratings(world.query("SELECT user_id, rating FROM ratings"))
        for thread, (match, table) in history.threads.items():
            if thread in world.backend.channels:
                viewers = {person.id for person in world.viewers(thread)}
                viewers -= {user for key, user in self._trainers_before_restore if key == match}
                history.sheets.check_thread(match, table, viewers)

    def _find_threads(self):
        for match, name, data in self._world.query(PRACTICE_THREADS):
            self._history.threads[json.loads(data)["channel"]] = match, int(name.split()[1])

    def _follow(self, commit, requests, present):
        history = self._history
        causes = [request for request in requests if commit.at < request.at + CAUSED_SECONDS]
        commit = history.league.take_from(history.days.take_from(commit))
        changed = self.record.apply(commit)
        for match in changed:
            self._note_erased_entrants(match)
            history.hands.note(match)
            history.sheets.note(match)
            history.two_sheets.note_match(match, commit.at, by_request=bool(causes))
            self._reach.note_match(match, commit.at)
            seconds_left = history.clocks.seconds_left(match, commit.at, self._world.time_of_day)
            self._owners.check(match, causes, present, seconds_left)
            self._note_phase(match)
        history.clocks.check_commit(commit, changed, requests)
        history.recount.apply(commit, {(request.user, request.label) for request in requests})
        history.league.note(changed, requests)

    def _note_erased_entrants(self, match):
        if match.secret and match.before:
            was, now = (
                {e["player"]["user"] for e in m.head["entrants"]} for m in (match.before, match)
            )
            if len(match.head["forgotten"]) > len(match.before.head.get("forgotten", ())):
                for user in was - now:
                    self._erased_entrants[user].add(match.id)

    def _note_phase(self, match):
        if (match.id, match.phase) not in self._phases:
            self._phases.add((match.id, match.phase))
            self._reached["phases", f"{match.kind} {match.phase}"] += 1

    def _look_at(self, shown, requests):
        history, matches = self._history, self.record.matches
        own = [request for request in requests if request.user == shown.owner]
        pressed = next((request.custom_id for request in own if request.source), "")
        in_thread, table = history.threads.get(shown.channel, (0, None))
        # A button's message is an answer to it, or else a panel's last screen, which says nothing.
        about = shown.match or (0 if shown.owner else in_thread) or match_in(pressed)
        if LEAGUE.is_in(shown.title):
            history.league.check(shown)
            return
        if history.days.is_about(shown, about):
            self._look_at_daily(shown)
            return
        # After a restore, a button can be of a match that the database does not know.
        candidates = [matches[about]] if about in matches else list(matches.values())
        history.results.check(shown, candidates)
        history.hands.check(shown, candidates, pressed, None if shown.owner else table)
        history.sheets.check(shown, matches.get(match_in(pressed)))
        history.two_sheets.check(shown, candidates)
        history.clocks.check_message(shown)
        self._reach.note_message(shown, candidates, is_answer=bool(own))

    def _look_at_daily(self, shown):
        history = self._history
        history.days.check(shown)
        history.sheets.check(shown, None)
        own = history.days.tries.get(shown.match)
        history.two_sheets.check_daily(shown, own and own.head["sheet"])
        self._reach.note_message(shown, [], is_answer=False)
