"""No clock runs, and no result is made, while nobody can play.

Time is counted here afresh, in seconds during which people could play. None of the bot's own
deadlines is read.
"""

from tests.random_play.record import person_in, seat_to_play

LONG_BREAK_SECONDS = 60 * 60
# The longest turn at a card night's table that others are waiting for.
HURRIED_SECONDS = 15
ONLY_CARD_SECONDS = 3
SLACK_SECONDS = 1
PLAY = ("CardPlayed", "RoundEnded")


def _seated(match):
    tables = match.tables.values() if match else ()
    return {seat["player"]["user"] for table in tables for seat in table["seats"]} - {None}


class Clocks:
    def __init__(self, record, turn_seconds, reached):
        self._record, self._turn_seconds, self._reached = record, turn_seconds, reached
        self._break_began, self._seconds_lost = None, 0
        # In playable seconds: by match and table, its turn; by match, its game.
        self._turn_began, self._game_began = {}, {}
        # The matches that a long break interrupted, and that no trainer has taken up since.
        self._interrupted = set()

    def _playable(self, time):
        return time - self._seconds_lost

    def begin_break(self, time):
        self._break_began = time

    def end_break(self, time):
        seconds, self._break_began = time - self._break_began, None
        self._seconds_lost += seconds
        length = "long" if seconds > LONG_BREAK_SECONDS else "short"
        for match in [m for m in self._record.in_progress() if m.is_in_play]:
            self._reached["breaks", f"{length}, {match.kind}"] += 1
            if length == "long" and match.kind != "solo":
                self._interrupted.add(match.id)

    def seconds_left(self, match, time, time_of_day):
        """At least this long was left, before its latest commit, until its bell or its start."""
        before = match.before
        if before and (match.kind, before.phase) == ("card_night", "lobby"):
            return (before.head["options"]["starts"] or time_of_day) - time_of_day
        if before and (match.kind, before.phase) == ("exercise", "silence"):
            had = self._playable(time) - self._game_began[match.id]
            return 60 * before.head["options"]["minutes"] - had
        return 0

    def check_commit(self, commit, changed, requests):
        """`requests` are those that may have caused it."""
        now = self._playable(commit.at)
        for match in changed:
            facts = [(kind, fact) for key, kind, fact in commit.facts if key == match.id]
            if any(request.user in match.trainers for request in requests) and not match.paused:
                self._interrupted.discard(match.id)
            if self._break_began is not None and _seated(match.before) - _seated(match):
                # A restore repeats an erasure, and a computer that takes the seat may be to play.
                self._turn_began |= {(match.id, number): now for number in match.tables}
                continue
            if self._break_began is not None:
                self._check_stands_still(match, facts, "while nobody could play")
            elif match.id in self._interrupted:
                self._check_stands_still(match, facts, "after a long break")
            self._check_turns(match, facts, requests, now)
            self._check_bell(match, requests, now)

    def _check_stands_still(self, match, facts, when):
        # A trainer may stop a paused exercise, which ends its sets, or seat someone, which deals.
        results = PLAY if match.kind == "exercise" else (*PLAY, "Dealt", "SetEnded")
        played = [kind for kind, _fact in facts if kind in results]
        assert not played, f"{match} was played on {when}: {played}"
        before = match.before
        if before and before.is_in_play and not match.over:
            moved_on = (before.phase, before.game) != (match.phase, match.game)
            assert not moved_on, f"{match} was moved on {when}"
        if before and match.kind == "exercise" and self._break_began is not None:
            assert match.over == before.over, f"{match} was closed {when}"

    def _check_turns(self, match, facts, requests, now):
        """A card is played for someone who is there only once they have had their whole turn."""
        for number, table in match.tables.items():
            old = match.before and match.before.tables.get(number)
            if old and old["version"] == table["version"]:
                continue
            # After a bell, the first thing to happen is a set's end or a deal.
            first, fact = next((f for f in facts if f[1]["table"] == number), (None, None))
            seat = old and seat_to_play(old)
            user = person_in(seat)
            if user and first == "CardPlayed" and not requests:
                had, owed = now - self._turn_began[match.id, number], self._turn_of(match)
                assert owed, f"a card was played for {user} in {match}, whose turns are not timed"
                if fact["automatic"] == "only_card":
                    owed = ONLY_CARD_SECONDS
                # Whoever never picks up their hand gets a stand-in when the gathering ends.
                assert had > owed - SLACK_SECONDS or not seat["ready"], (
                    f"a card was played for {user} in {match} after {had:.0f} s of {owed:.0f}"
                )
                self._reached["compared", "missed turns"] += 1
            self._turn_began[match.id, number] = now

    def _turn_of(self, match):
        if match.kind == "solo":
            return 0
        hurried = match.kind == "card_night" and match.before.head["hurried"]
        return min(self._turn_seconds, HURRIED_SECONDS) if hurried else self._turn_seconds

    def _check_bell(self, match, requests, now):
        before = match.before
        if match.kind != "exercise" or not before:
            return
        if (before.phase, before.game) == (match.phase, match.game):
            return
        if before.phase == "silence" and not (requests or match.over):
            had, owed = now - self._game_began[match.id], 60 * match.head["options"]["minutes"]
            assert owed and had > owed - SLACK_SECONDS, (
                f"the bell of {match} rang after {had:.0f} s of {owed}"
            )
            self._reached["compared", "bells"] += 1
        self._game_began[match.id] = now

    def check_message(self, shown):
        """What a long break has ended calls nobody back."""
        if shown.notified and shown.match in self._interrupted:
            match = self._record.matches[shown.match]
            players = shown.notified - match.trainers
            assert not (players and match.over), f"{players} pinged after a long break: {shown}"
