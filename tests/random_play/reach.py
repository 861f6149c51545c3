"""Everyone whom a game waits for has a live panel, or has been mentioned where it notifies them."""

import re
from collections import defaultdict

from tests.random_play.events import verb_in
from tests.random_play.leaks import is_sheet
from tests.random_play.record import person_in, seat_to_play, seats_of
from tests.random_play.recovery import RECOVERY_SECONDS
from tests.random_play.sentences import CARD, Sentence

# Mentions are gathered for five seconds.
PATIENCE_SECONDS = 12
TURN_BESIDE_RULES = Sentence("**Your turn:** press **Show hand** to play.")


def _awaited(match):
    """(user, what for, ID part) for each whom the match waits for. Only a turn has an ID part."""
    # A solo is private, so its player cannot be mentioned, and it keeps nobody else waiting.
    if match.over or match.paused or match.kind == "solo":
        return
    for table in match.tables.values():
        if table["stage"] == "over" or not table["visible"]:
            continue
        if user := person_in(seat_to_play(table)):
            yield user, "a card", f":{match.id}:{table['number']}:{table['version']}:"
        for seat in seats_of(table) if match.kind == "exercise" else ():
            if (user := person_in(seat)) and not seat["ready"]:
                yield user, "picking up their hand", None
    if match.kind == "card_night" and match.phase == "break" and not match.game:
        for entrant in match.head["entrants"]:
            if entrant["player"]["user"] and entrant["presence"] == "idle":
                yield entrant["player"]["user"], "coming to the start", None


class Reach:
    """`can_come` says whether a user is free to come to a match at a given time."""

    def __init__(self, can_come, reached):
        self._can_come, self._reached = can_come, reached
        # By match, then by entry of `_awaited`: since when, or None once it has been judged.
        self._waiting = {}
        # By user and message: each private message as it now stands.
        self._private = defaultdict(dict)
        # By match and user: their last mention, if they have not come for their hand since.
        self._mentioned = {}
        # The bot is not told who leaves the server, or that their panels went with them.
        self._out_of_sight = set()

    def note_match(self, match, time):
        old = self._waiting.get(match.id, {})
        waits = self._waiting[match.id] = {wait: old.get(wait, time) for wait in _awaited(match)}
        for wait in waits.keys() - old.keys():
            if not self._can_come(wait[0], match.id, time):
                waits[wait] = None

    def start_afresh(self, matches, time):
        self._waiting = {}
        for match in matches:
            self.note_match(match, time)

    def note_message(self, shown, matches, *, is_answer):
        """`matches` are those that it could be about."""
        assert not (shown.owner and shown.mentioned), (
            f"a mention in a private message notifies nobody: {shown}"
        )
        self._mentioned |= {(m.id, user): shown for m in matches for user in shown.notified}
        if shown.owner:
            old = self._private[shown.owner].get(shown.message)
            self._private[shown.owner][shown.message] = shown
            if old and is_sheet(old) and not is_sheet(shown):
                self._wait_again(old.match, shown.owner, shown.at)
        if is_answer and (is_sheet(shown) or _has_cards(shown)):
            self._note_arrival(shown)

    def _note_arrival(self, shown):
        """They have answered any earlier mention, so the next wait needs a panel or a new one."""
        match, user = shown.match, shown.owner
        waits = self._waiting.get(match, {})
        waits |= {wait: None for wait in waits if wait[0] == user}
        mention = self._mentioned.get((match, user), shown)
        # A latecomer reads the sheet in the lobby, while their mention waits in a thread.
        if mention.at < shown.at and (_has_cards(shown) or mention.channel == shown.channel):
            del self._mentioned[match, user]
        self._out_of_sight.discard((match, user))

    def _wait_again(self, match, user, time):
        """A latecomer's sheet goes away by itself, and they may still not have a hand."""
        waits = self._waiting.get(match, {})
        waits |= {wait: time for wait in waits if wait[0] == user}

    def note_deleted(self, deleted):
        for messages in self._private.values():
            for shown in list(messages.values()):
                if shown.channel == deleted.channel and deleted.message in (None, shown.message):
                    del messages[shown.message]

    def note_left(self, user):
        self._private.pop(user, None)
        self._out_of_sight |= {(match, user) for match in self._waiting}

    def check(self, now, well_since):
        """Nobody is expected to be reached while Discord refuses calls, or soon after."""
        if well_since is None or now < well_since + RECOVERY_SECONDS:
            return
        for match, waits in self._waiting.items():
            for wait, since in waits.items():
                user, what, id_part = wait
                if since is None or now < since + PATIENCE_SECONDS:
                    continue
                waits[wait] = None
                if not self._can_come(user, match, now) or (match, user) in self._out_of_sight:
                    continue
                has_panel = any(_is_live(s, match, id_part) for s in self._private[user].values())
                assert has_panel or (match, user) in self._mentioned, (
                    f"match {match} waits for {user} ({what}), who has no live panel and no mention"
                )
                self._reached["awaited", f"{what}, {'panel' if has_panel else 'mention'}"] += 1


def _has_cards(shown):
    return any(re.fullmatch(CARD, item.get("label", "")) for item in shown.items)


def _is_live(shown, match, id_part):
    if shown.match != match:
        return False
    if id_part is None:
        return is_sheet(shown) or _has_cards(shown)
    if any(verb_in(item["custom_id"]) == "read" for item in shown.items):
        # Their hand comes once they have read their sheet.
        return True
    can_play = any(id_part in i["custom_id"] and not i.get("disabled") for i in shown.items)
    return can_play or TURN_BESIDE_RULES.is_in(shown.text)
