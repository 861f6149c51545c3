"""Until the reveal, an entrant has met one set of rules only.

People meet rules by reading a sheet, and by watching rounds being awarded. What they met before
they entered counts too, unless there was no room at a table with those rules and the trainer is
told so.
"""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from tests.random_play.events import verb_in
from tests.random_play.leaks import ACES, TENS, THUMBS, WINS, cards_in, is_sheet
from tests.random_play.record import person_in, seats_of
from tests.random_play.results import is_named
from tests.random_play.sentences import CONFIRM, ROUND_WON, SUIT_WORDS, Sentence

# For this long after a stop, entrants count as waiting for the reveal whatever the bot has stored.
JUST_STOPPED_SECONDS = 10 * 60
MOST_SEATS = 6
WHY = Sentence("The previous round")
PLAYED_BEFORE = Sentence(
    "🎓 These players have played before, and could not be seated to suit that (see the "
    "trainer's guide): {names}."
)


class Rules(NamedTuple):
    ace: str
    thumbs: str | None
    ten_over_king: bool
    wins: str


def _stored(sheet):
    rules = sheet["rules"]
    return Rules(rules["ace"], rules["thumbs"], rules["ten"] == "over_king", rules["wins"])


def _read(text):
    """The rules that the text of a sheet teaches."""

    def told(sentences):
        return next((value for value in sentences if sentences[value][0].is_in(text)), None)

    thumbs = (SUIT_WORDS[found["suit"]] for each in THUMBS for found in each.all_in(text))
    return Rules(told(ACES), next(thumbs, None), bool(told(TENS)), told(WINS))


def _played_by(match):
    """Of a casual table or a card night."""
    table = match.head["options"] if match.head else match.tables[0]
    return _stored(table["sheet"])


class TwoSheets:
    def __init__(self, record, results, reached):
        self._record, self._results, self._reached = record, results, reached
        # By user: the rules that they last read, and all that they have been dealt in by since.
        self._known = defaultdict(set)
        self._unsure = set()
        # These go by (match, user). The rules that each entrant was given:
        self._given = {}
        # Those that they watched while they stood in the lobby:
        self._watched = defaultdict(set)
        # And the entrants who knew other rules, and whom no trainer's panel has named yet.
        self._unnamed = {}
        # By match: when it was stopped in mid-play.
        self._stopped_at = {}

    def forget(self, user):
        self._known.pop(user, None)

    def remember_from(self, later):
        """A restore takes back no rules that people have met since the backup."""
        self._known |= {user: set(rules) for user, rules in later._known.items() if rules}
        self._unsure |= later._unsure

    def note_unanswered(self, user):
        """The bot may take them to have read a sheet that Discord never showed."""
        self._unsure.add(user)

    def note_request(self, request):
        """A confirmation that follows a stop may be that of the reveal, or of the close."""
        if self._stopped_at and CONFIRM.is_in(request.label):
            self._stopped_at.clear()

    def note_match(self, match, time, *, by_request):
        if match.secret:
            self._note_exercise(match, time, by_request)
        if not (match.over or match.phase in ("lobby", "revealed")):
            for seat in (seat for table in match.tables.values() for seat in table["seats"]):
                if (user := person_in(seat)) and seat["hand"]:
                    self._known[user].add(_stored(seat["sheet"]))

    def _note_exercise(self, match, time, by_request):
        before = match.before
        if match.kind == "exercise" and match.over and before.is_in_play and by_request:
            self._stopped_at[match.id] = time
        entrants = [e for e in match.head["entrants"] if e["player"]["user"]]
        if match.head["revealed"] and not before.head["revealed"]:
            for entrant in entrants:
                self.forget(entrant["player"]["user"])
        new = [e for e in entrants if (match.id, e["player"]["user"]) not in self._given]
        for entrant in new:
            if entrant["home"]:
                self._check_seating(match, entrant, time)

    def _check_seating(self, match, entrant, time):
        user = entrant["player"]["user"]
        given = self._given[match.id, user] = _stored(match.tables[entrant["home"]]["sheet"])
        other = self._watched.pop((match.id, user), set()) - {given}
        assert not other, f"entrant {user} sees two sheets: watched {other}, and is given {given}"
        known = self._known[user]
        if given in known:
            self._reached["seated", "with the rules that they knew"] += 1
        elif known and user not in self._unsure:
            has_room = all(self._has_room(match, rules) for rules in known)
            assert entrant["chosen_table"] or not has_room, (
                f"entrant {user} sees two sheets: knows {known}, and is given {given} despite room"
            )
            self._reached["seated", "with other rules"] += 1
            if match.kind == "exercise":
                self._unnamed[match.id, user] = time

    def _has_room(self, match, rules):
        """Whether a table that teaches these rules has a place that nobody has a claim to."""
        tables = [table for table in match.tables.values() if _stored(table["sheet"]) == rules]
        seats = [seat for table in tables for seat in seats_of(table)]
        if match.before and match.before.phase == "silence":
            return bool(tables)
        if match.before and match.before.phase == "learning":
            return sum(not seat["player"]["level"] for seat in seats) < MOST_SEATS * len(tables)
        chosen = {e["player"]["number"] for e in match.head["entrants"] if e["chosen_table"]}
        return any(
            player["number"] not in chosen
            and player["user"] not in self._unsure
            and rules not in self._known[player["user"]]
            for player in (seat["player"] for seat in seats)
        )

    def check(self, shown, matches):
        """`matches` are those that the message could be about."""
        if shown.owner and is_sheet(shown):
            self._meet(shown.owner, {_read(shown.text)}, shown)
            self._known[shown.owner] = {_read(shown.text)}
            self._unsure.discard(shown.owner)
        elif shown.owner and WHY.is_in(shown.text) and [m.secret for m in matches] == [False]:
            self._known[shown.owner].add(_played_by(matches[0]))
        elif rounds := ROUND_WON.all_in(shown.text):
            sources = [m for m in matches if self._results.is_round(rounds[0], m)]
            # A practice round is seen only in its own thread, which `Sheets` watches.
            if sources and not any(match.secret for match in sources):
                for user in shown.viewers:
                    self._meet(user, set(map(_played_by, sources)), shown)
        self._check_trainer_is_told(shown)

    def check_daily(self, shown, sheet):
        """`sheet` is that of the try that its buttons belong to. Its hands teach that sheet."""
        self.check(shown, [])
        if sheet and cards_in(shown):
            waiting = list(self.exercises_of(shown.owner, shown.at))
            assert not waiting, f"entrant {shown.owner} is shown the daily deal: {shown}"
            self._known[shown.owner].add(_stored(sheet))

    def _meet(self, user, rules, shown):
        """`rules` holds more than one only if the message fits several matches."""
        # Whoever has gone on from a false start to the next exercise has the rules of that one.
        for match in reversed(list(self.exercises_of(user, shown.at))):
            nearby = match.kind == "exercise" and match.channel in (shown.channel, shown.parent)
            if not (shown.owner or nearby or user in shown.notified):
                continue
            if given := self._given.get((match.id, user)):
                assert given in rules, f"entrant {user} sees two sheets: {given}, and {shown}"
                return
            if len(rules) == 1 and not shown.owner:
                self._watched[match.id, user] |= rules

    def exercises_of(self, user, time, *, even_as_trainer=False):
        """Those whose reveal this person is still waiting for."""
        for match in self._record.matches.values():
            if not match.secret or match.head["revealed"]:
                continue
            if user in match.trainers and not even_as_trainer:
                continue
            just_stopped = time < self._stopped_at.get(match.id, -inf) + JUST_STOPPED_SECONDS
            bound = not match.over or match.awaits_reveal or just_stopped
            if bound and any(e["player"]["user"] == user for e in match.head["entrants"]):
                yield match

    def _check_trainer_is_told(self, shown):
        verbs = {verb_in(item["custom_id"]) for item in shown.items} if self._unnamed else ()
        if not (shown.owner and {"person", "next"} & set(verbs)):
            return
        match = self._record.matches[shown.match]
        for entrant in match.head["entrants"] if match.phase in ("learning", "silence") else ():
            player = entrant["player"]
            since = self._unnamed.get((match.id, player["user"]), shown.at)
            # A panel that was drawn just before they were seated can arrive just after.
            if since < shown.at and entrant["presence"] == "here":
                lists = (found["names"] for found in PLAYED_BEFORE.all_in(shown.text))
                assert any(is_named(match, player["number"], names) for names in lists), (
                    f"entrant {player['user']} sees two sheets, and no trainer is told: {shown}"
                )
                del self._unnamed[match.id, player["user"]]
                self._reached["seated", "with other rules, and the trainer is told"] += 1
