"""All that must hold after a step. Only what is new since the last step is looked at."""

import json

from tests.walk.leaks import Hands, Sheets
from tests.walk.record import Commit, Record
from tests.walk.recount import Recount
from tests.walk.results import Results
from tests.walk.simulation import match_in, verb_in

TOTALS = "SELECT scope, user_id, sets, rounds, sets_played FROM totals"
PRACTICE_THREADS = (
    "SELECT game_id, rooms.name, data FROM rooms JOIN games ON id = game_id "
    "WHERE status = 'open' AND rooms.name LIKE 'practice %'"
)


class Checks:
    def __init__(self, world, names, reached):
        self._world, self._reached = world, reached
        self.record = Record()
        self._recount = Recount(self.record, reached)
        self._results = Results(self.record, self._recount, names, reached)
        self._hands = Hands(self.record, self._recount, reached)
        self._sheets = Sheets(self.record, reached)
        self._threads = {}
        self._phases = set()

    def after(self, events, presses):
        """`presses` holds the (person, item) of each button that caused these events."""
        errors = self._world.take_errors()
        assert not errors, "\n".join(["an error was logged:", *errors])
        if not events:
            return
        self._find_threads()
        for event in events:
            if isinstance(event, Commit):
                self._follow(event, presses)
            else:
                self._look_at(event, presses)
        for person, item in presses:
            if verb_in(item["custom_id"]) == "forget":
                self._recount.forget(person.id)
        self._recount.check(self._world.query(TOTALS))
        for thread, (match, table) in self._threads.items():
            if thread in self._world.backend.channels:
                viewers = {person.id for person in self._world.viewers(thread)}
                self._sheets.check_thread(match, table, viewers)

    def _find_threads(self):
        for match, name, data in self._world.query(PRACTICE_THREADS):
            self._threads[json.loads(data)["channel"]] = match, int(name.split()[1])

    def _follow(self, commit, presses):
        for match in self.record.apply(commit):
            self._hands.note(match)
            self._sheets.note(match)
            self._note_phase(match)
        self._recount.apply(commit, {(person.id, item.get("label")) for person, item in presses})

    def _note_phase(self, match):
        if match.head:
            phase = "revealed" if match.head["revealed"] else match.head["phase"]
        else:
            phase = match.tables[0]["ending"] or match.tables[0]["stage"]
        if (match.id, phase) not in self._phases:
            self._phases.add((match.id, phase))
            self._reached["phases", f"{match.kind} {phase}"] += 1

    def _look_at(self, shown, presses):
        pressed = next((item["custom_id"] for p, item in presses if p.id == shown.owner), "")
        in_thread, table = self._threads.get(shown.channel, (0, None))
        about = shown.match or (0 if shown.owner else in_thread)
        matches = self.record.matches
        if about:
            candidates = [matches[about]]
        elif match_in(pressed):
            # It is an answer to the button, or else a panel's last screen, which says nothing.
            candidates = [matches[match_in(pressed)]]
        else:
            candidates = list(matches.values())
        self._results.check(shown, candidates)
        self._hands.check(shown, candidates, pressed, None if shown.owner else table)
        self._sheets.check(shown, matches.get(match_in(pressed)))
