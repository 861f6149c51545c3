"""Holds every result and every line of standings that is shown against the recount."""

import re
from collections import Counter

from tests.random_play.recount import at_table, in_open_tournament, in_person
from tests.random_play.sentences import ROUND_WON, Sentence

LINE = re.compile(r"#(\d+) (.+) · (\d+) \w+, (\d+) \w+")
SET_WON = Sentence("{name} wins set {number}"), Sentence("{names} share set {number}")
SET = Sentence("Set {number}")
NOBODY = Sentence("Nobody wins set {number}")
GETS = Sentence("In the standings, {name} gets {score}.")
LAST_GAME = Sentence("🔔 In the last game you won {score}.")
SEASON, ALL_TIME = Sentence("Season {number}"), Sentence("All time")
STANDINGS = Sentence("Standings"), Sentence("Final standings")
RANK = Sentence("Rank {rank}, having won {score}.")
RANKED_BY = (
    Sentence("Ranked by rounds above par. A missed game scores that game's lowest result."),
    Sentence("Ranked by sets, then rounds. A missed game scores that game's lowest result."),
)
RATINGS = Sentence(
    "A rating compares the rounds you win with what an average player would win with the same "
    "cards. Everyone starts at 1000."
)
YOUR_PLACE = Sentence("Your place: {line}")
MEDALS = "🥇🥈🥉"
PLACE = re.compile(rf"^(?:#(\d+)|([{MEDALS}])) (.+) · (.+)$", re.MULTILINE)
COMPUTER = "🤖"


def letters(name):
    """What is left of a name however it is escaped or cleaned."""
    return "".join(filter(str.isalnum, name))


def shortest(name):
    """A table in play shows at least this much of a name."""
    return name if len(name) <= 11 else name[:6].split()[0]


def numbers(text):
    return tuple(map(int, re.findall(r"-?\d+", text)))


def ranked(scores):
    """Sets, then rounds. Equal players share a rank."""
    return {
        who: (1 + sum(other > score for other in scores.values()), *score)
        for who, score in scores.items()
    }


def is_named(match, player, text):
    if match.players[player]["level"]:
        return bool(re.search(rf"{COMPUTER} \w+ {match.players[player]['name']}\b", text))
    return any(letters(shortest(name)) in letters(text) for name in match.names[player])


class Results:
    def __init__(self, record, recount, names, reached):
        """`names` holds every name that each user has had."""
        self._record, self._recount, self._names, self._reached = record, recount, names, reached

    def check(self, shown, matches):
        """`matches` are those that the message could be about."""
        lines = [(name, (int(r), int(s), int(n))) for r, name, s, n in LINE.findall(shown.text)]
        casual = [match for match in matches if not match.head]
        if any(sentence.is_in(shown.text) for sentence in RANKED_BY):
            self._check_open(shown, [match for match in matches if match.kind == "card_night"])
        elif any(t.is_in(shown.title) for t in STANDINGS) and not RATINGS.is_in(shown.text):
            self._hold("standings", shown, self._is_standings(shown, lines, matches))
        elif lines and not YOUR_PLACE.is_in(shown.text):
            agrees = any(self._is_result(shown, lines, match) for match in casual)
            self._hold("game results", shown, agrees)
        if RANK.is_in(shown.text):
            self._hold("players' figures", shown, self._is_figures(shown))
        if rounds := ROUND_WON.all_in(shown.text):
            agrees = any(all(self.is_round(won, match) for won in rounds) for match in matches)
            self._hold("round results", shown, agrees)
        for won in (found for sentence in SET_WON for found in sentence.all_in(shown.text)):
            self._hold("set results", shown, any(self._is_set(shown, won, m) for m in matches))
        for won in LAST_GAME.all_in(shown.text):
            score = numbers(won["score"])
            agrees = any(self._is_last_game(shown.owner, score, m) for m in matches if m.secret)
            self._hold("scores at the bell", shown, agrees)

    def _check_open(self, shown, matches):
        if places := [
            (int(rank or 1 + MEDALS.index(medal)), name, numbers(re.sub(r"[.,](?=\d)", "", score)))
            for rank, medal, name, score in PLACE.findall(shown.text.replace("−", "-"))
        ]:
            self._hold("open standings", shown, any(self._is_open(places, m) for m in matches))

    def _is_open(self, places, match):
        counted = ranked(in_open_tournament(match, self._recount.sets[match.id]))
        return all(
            any(
                (rank, *score) == place and self._is_user(match.user(player), name)
                for player, place in counted.items()
            )
            for rank, name, score in places
        )

    def _hold(self, what, shown, agrees):
        assert agrees, f"{what} that the recount does not bear out: {shown}"
        self._reached["compared", what] += 1

    def _standings(self, scope):
        return ranked({user: tuple(f[:2]) for user, f in self._recount.totals[scope].items()})

    def _scopes(self, heading, matches=()):
        if season := SEASON.all_in(heading):
            return [f"season {season[0]['number']}"]
        if ALL_TIME.is_in(heading):
            return ["all"]
        return [f"tournament {match.id}" for match in matches if match.head]

    def _is_user(self, user, text):
        return any(letters(text).startswith(letters(name)) for name in self._names[user])

    def _is_standings(self, shown, lines, matches):
        if lines and all(COMPUTER in name for name, _ in lines):
            # A rehearsal has no totals.
            return any(m.head and not any(map(m.user, m.players)) for m in matches)
        scored = {(name, place) for name, place in lines if any(place[1:])}
        for scope in self._scopes(shown.title, matches):
            counted = {user: p for user, p in self._standings(scope).items() if any(p[1:])}
            each_is_right = all(
                any(place == p and self._is_user(user, name) for user, p in counted.items())
                for name, place in scored
            )
            if each_is_right and not Counter(counted.values()) - Counter(p for _, p in lines):
                return True
        return False

    def _is_figures(self, shown):
        name, *parts = shown.text.split("\n\n")
        claims = [
            (self._recount.totals[self._scopes(heading)[0]], numbers(line))
            for heading, line in (part.split("\n", 1) for part in parts)
            if RANK.is_in(line)
        ]

        def figures(totals, user):
            own = totals.get(user, [0, 0, 0])
            return 1 + sum(other[:2] > own[:2] for other in totals.values()), *own

        users = (user for user in self._names if self._is_user(user, name))
        return any(all(figures(t, user) == claim for t, claim in claims) for user in users)

    def _is_result(self, shown, lines, match):
        sets = self._recount.sets[match.id]
        players = [seat["player"]["number"] for seat in match.tables[0]["seats"]]
        places = ranked({player: at_table(sets, player) for player in players})
        return (
            any(s.rounds for s in sets)
            and sorted(places.values()) == sorted(place for _, place in lines)
            and all(
                any(place == places[p] and is_named(match, p, name) for p in players)
                for name, place in lines
            )
            and self._says_what_counts(shown, match, sets)
        )

    def _says_what_counts(self, shown, match, sets):
        """A table's result counts stand-ins, so it must say where the totals get less."""
        said = [(found["name"], numbers(found["score"])) for found in GETS.all_in(shown.text)]
        people = [number for number, player in match.players.items() if not player["level"]]
        less = {p: in_person(sets, p) for p in people if in_person(sets, p) != at_table(sets, p)}
        return len(said) == len(less) and all(
            any(score == own and is_named(match, player, name) for name, score in said)
            for player, own in less.items()
        )

    def is_round(self, won, match):
        at = int(won["number"]) - 1
        rounds = (s.rounds[at] for s in self._recount.sets[match.id] if at < len(s.rounds))
        return any(
            cards.get(winner) == won["card"] and is_named(match, winner, won[0])
            for cards, winner in rounds
        )

    def _is_set(self, shown, won, match):
        count = 0 if NOBODY.is_in(won[0]) else won[0].count(", ") + 1
        # A board or panel only quotes the result, in passing.
        quoted = not SET.is_in(shown.title)
        return any(
            s.number == int(won["number"])
            and len(s.winners) == count
            and all(is_named(match, player, won[0]) for player in s.winners)
            and (quoted or self._says_what_counts(shown, match, [s]))
            for s in self._recount.sets[match.id]
        )

    def _is_last_game(self, user, score, match):
        game = match.head["game"] - (match.head["phase"] == "silence")
        sets = [s for s in self._recount.sets[match.id] if s.game == game]
        return any(in_person(sets, p) == score for p in match.players if match.user(p) == user)
