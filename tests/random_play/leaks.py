"""Nobody is shown another's hand, and no entrant anything of a sheet that is not their own."""

import re
from collections import defaultdict

from tests.random_play.events import match_in
from tests.random_play.record import seats_of, written
from tests.random_play.sentences import CARD, ROUND_WON, SUIT_WORDS, Sentence

IN_WORDS = re.compile(rf"({'|'.join(SUIT_WORDS)})((?: (?:10|[89JQKA])\b(?![♣♠♦♥]))+)")
ACES = {
    "highest": (Sentence("The Ace is the highest card."), Sentence("The Ace is highest.")),
    "lowest": (Sentence("The Ace is the lowest card."), Sentence("The Ace is lowest.")),
}
WINS = {
    best: (
        Sentence(f"Everyone plays a card. The {best} of the opening suit wins."),
        Sentence(f"{{card}} wins: it is the {best} card of the opening suit, {{suit}}."),
    )
    for best in ("highest", "lowest")
}
TENS = {"over_king": (Sentence("The 10 ranks just above the King."),)}
THUMBS = (
    Sentence(
        "The thumbs are {suit} {sign}. If you cannot follow suit you may play a thumb, but you "
        "need not. A thumb beats every other suit, and of several thumbs the highest wins."
    ),
    Sentence(
        "The thumbs are {suit} {sign}. If you cannot follow suit you may play a thumb, but you "
        "need not. A thumb beats every other suit, and of several thumbs the lowest wins."
    ),
    Sentence("{card} wins: {suit} are thumbs, and it is the lowest of them."),
    Sentence("{card} wins: {suit} are thumbs, and beat every other suit."),
    Sentence("{card} wins: {suit} are thumbs, and it is the highest of them."),
)
DEBRIEF = (
    Sentence("The tables had different rules"),
    Sentence("Ace highest"),
    Sentence("Ace lowest"),
    Sentence("no suit beats the others"),
    Sentence("highest card wins"),
    Sentence("lowest card wins"),
)
HARMLESS_FILES = {
    "rating.png",
    *(f"kwikslag-{name}.csv" for name in ("standings", "ratings", "league", "results")),
}
TITLE = re.compile(r"\b(?=(?i:kwikslag)\b)k[a-z]*[A-Z][a-z]*")


def is_sheet(shown):
    return any(on_sheet.is_in(shown.text) for on_sheet, _remark in ACES.values())


def cards_in(shown):
    # Who won a round with which card is held against the recount.
    text = shown.text
    for won in ROUND_WON.all_in(text):
        text = text.replace(won[0], "")
    cards = set(re.findall(CARD, f"{text} {shown.items}"))
    for suit, ranks in IN_WORDS.findall(text):
        cards.update(rank + SUIT_WORDS[suit] for rank in ranks.split())
    return cards


def face_up(table):
    rounds = [table, *table["rounds"], *filter(None, [table["previous"]])]
    return {written(play["card"]) for each in rounds for play in each["plays"]}


class Hands:
    """Each card that a message names must be one that all its readers may know of."""

    def __init__(self, record, recount, reached):
        self._record, self._recount, self._reached = record, recount, reached
        # By match. A screen can be drawn just before a change and arrive just after it.
        self._before = defaultdict(dict)
        self._now = {}
        # By reader and match. An answer that stays open on a panel is drawn again with each change.
        self._asked_about = {}

    def note(self, match):
        known = defaultdict(set)
        for table in match.tables.values():
            played = face_up(table)
            for user in match.trainers if match.secret else [None]:
                known[user] |= played
            for seat in seats_of(table):
                if user := seat["player"]["user"]:
                    known[user] |= played | set(map(written, seat["hand"]))
            if not table["counts"]:
                known["thread", table["number"]] = played
        self._before[match.id], self._now[match.id] = self._now.get(match.id, {}), known

    def check(self, shown, matches, pressed, practice_table):
        """`pressed` is the button that it may be an answer to, whose cards its reader has seen."""
        cards = cards_in(shown)
        if not cards or is_sheet(shown):
            return
        if named := set(re.findall(CARD, pressed)):
            self._asked_about[shown.owner, match_in(pressed)] = named
        readers = (None, shown.owner, ("thread", practice_table))

        def explains(match):
            states = self._now[match.id], self._before[match.id]
            known = (state.get(reader, ()) for state in states for reader in readers)
            others = cards - self._asked_about.get((shown.owner, match.id), set())
            return not others.difference(*known) or self._is_replay(match, others)

        assert any(map(explains, matches)), f"cards that its readers may not know of: {shown}"
        self._reached["compared", "messages with cards"] += 1

    def _is_replay(self, match, cards):
        if not (match.head and match.head.get("revealed")):
            return False
        rounds = (each for dealt in self._recount.sets[match.id] for each, _ in dealt.rounds)
        return any(cards <= set(each.values()) for each in rounds)


class Sheets:
    def __init__(self, record, reached):
        self._record, self._reached = record, reached
        # By match and user. It outlasts their erasure, since they still know what they read.
        self._own = defaultdict(dict)
        self._unread = set()

    def note(self, match):
        if not match.secret:
            return
        own = self._own[match.id]
        if not match.tables:
            own.clear()
        for entrant in match.head["entrants"]:
            user, home = entrant["player"]["user"], match.tables.get(entrant["home"])
            if user and user not in own and match.head["game"]:
                self._unread.add((match.id, user))
            if user and not own.get(user):
                own[user] = home and (home["number"], home["sheet"])

    def _entrants(self):
        """(match, user, (home table, sheet)) for each who has yet to learn the secret."""
        for match in self._record.in_progress():
            if match.secret and not match.head["revealed"]:
                for user, own in self._own[match.id].items():
                    if user not in match.trainers:
                        yield match, user, own or (None, None)

    def check(self, shown, asked_about):
        """`asked_about` is the match of the button that it may be an answer to."""
        for match, user, (_home, sheet) in self._entrants():
            if self._looks_back(match, user, asked_about):
                continue
            # What a server posts in public cannot wait for someone who plays alone.
            if user in shown.viewers and (shown.owner or match.kind != "solo"):
                foreign = self._foreign(shown, sheet)
                assert not foreign, f"entrant {user}, of {sheet}, is shown {foreign}: {shown}"
                self._check_read_first(shown, match, user)

    def _looks_back(self, match, user, earlier):
        """Once their games are over, people may return to a reveal that they have seen."""
        revealed = earlier and earlier.head and earlier.head.get("revealed")
        over = match.head["phase"] in ("survey", "ended")
        return over and revealed and user in self._own[earlier.id]

    def _foreign(self, shown, sheet):
        text, rules = shown.text, sheet["rules"] if sheet else {}
        if set(shown.files) - HARMLESS_FILES or any(sentence.is_in(text) for sentence in DEBRIEF):
            return "the debrief"
        titles = set(TITLE.findall(text))
        if is_sheet(shown):
            titles.add(shown.title)
            self._reached["compared", "sheets read by entrants"] += 1
        if titles - {sheet and sheet["title"]}:
            return "another title"
        for rule, told in {"Ace": ACES, "ten": TENS, "wins": WINS}.items():
            others = (s for value in told if value != rules.get(rule.lower()) for s in told[value])
            if any(sentence.is_in(text) for sentence in others):
                return f"another {rule}"
        named = {SUIT_WORDS[found["suit"]] for each in THUMBS for found in each.all_in(text)}
        return "other thumbs" if named - {rules.get("thumbs")} else None

    def _check_read_first(self, shown, match, user):
        """A latecomer has no thread to look their sheet up in."""
        if is_sheet(shown):
            self._unread.discard((match.id, user))
        elif (match.id, user) in self._unread and shown.match == match.id and match.head["game"]:
            has_hand = any(re.fullmatch(CARD, item.get("label", "")) for item in shown.items)
            assert not has_hand, f"latecomer {user} has cards but has seen no sheet: {shown}"

    def check_thread(self, match_id, table, viewers):
        """Whoever is let into a thread can read back all that was played there."""
        for match, user, (home, _sheet) in self._entrants():
            if match.id == match_id and user in viewers:
                assert home == table, f"entrant {user} of table {home} can watch table {table}"
