"""Holds every result and every line of standings that is shown against the recount."""

import re
from collections import Counter

from bot.wording.names import COMPUTER_NAMES
from cogs.standings.rating_text import RATING_IS
from tests.random_play.events import verb_in
from tests.random_play.recount import at_table, in_card_night, in_person
from tests.random_play.sentences import ROUND_WON, Sentence

MEDALS = "🥇🥈🥉"
LINE = re.compile(rf"(#\d+|[{MEDALS}]) (.+) · (\d+) \w+, (\d+) \w+")
SET_LINE = re.compile(r"^(.+) · (\d+) \w+(?: \((\d+) .+\))?(?: · \w+ (\d[.,]\d))?$", re.MULTILINE)
FIGURES = re.compile(r"^(.+) · #(\d+) · (\d+) \w+ (\d+) .+ · (\d+) \w+$", re.MULTILINE)
SET_WON = Sentence("{name} wins set {number}"), Sentence("{names} share set {number}")
WHAT_COUNTS, NEW_SEASON = Sentence("What counts?"), Sentence("Season {number} has begun")
CASUAL = Sentence("In a casual game, par does not affect any score.")
NOBODY = Sentence("Nobody wins set {number}")
GETS = Sentence("In the standings, {name} gets {score}.")
LAST_GAME = Sentence("🔔 In the last game you won {score}.")
SEASON, ALL_TIME = Sentence("Season {number}"), Sentence("All time")
STANDINGS = Sentence("Standings"), Sentence("Final standings")
RANKED_BY = (
    Sentence("**Standings**, in rounds above par"),
    Sentence("**Standings**, by sets and rounds"),
    Sentence("Ranked by rounds above par. A missed game scores that game's lowest result."),
    Sentence("Ranked by sets, then rounds. A missed game scores that game's lowest result."),
)
RATINGS = Sentence(RATING_IS)
YOUR_PLACE = Sentence("Your place: {line}")
PLACE = re.compile(rf"^(?:#(\d+)|([{MEDALS}])) (.+) · (.+)$", re.MULTILINE)
# A podium adds what each place gave.
WITH_POINTS = re.compile(r"( · [^·\n]+) · \d+ (?:point|punt|Punkt)\w*$", re.MULTILINE)
COMPUTER = "🤖"


def letters(name):
    """What is left of a name however it is escaped or cleaned."""
    return "".join(filter(str.isalnum, name))


def shortest(name):
    """A table in play shows at least this much of a name."""
    return name if len(name) <= 11 else name[:6].split()[0]


def numbers(text):
    return tuple(map(int, re.findall(r"-?\d+", text)))


def rank_of(mark):
    return 1 + MEDALS.index(mark) if mark in MEDALS else int(mark[1:])


def ranked(scores):
    """Sets, then rounds. Equal players share a rank."""
    return {
        who: (1 + sum(other > score for other in scores.values()), *score)
        for who, score in scores.items()
    }


def is_named(match, player, text):
    if match.players[player]["level"]:
        again, index = divmod(int(match.players[player]["name"]) - 1, len(COMPUTER_NAMES))
        return bool(
            re.search(rf"{COMPUTER} {COMPUTER_NAMES[index]}{again + 1 if again else ''}\b", text)
        )
    return any(letters(shortest(name)) in letters(text) for name in match.names[player])


def check_places(shown, candidates, names):
    """`candidates` holds the scores by user of all that it could be about.

    Returns whether it shows any place.
    """
    places = [
        (rank_of(medal or f"#{rank}"), letters(name), numbers(score)[0])
        for rank, medal, name, score in PLACE.findall(WITH_POINTS.sub(r"\1", shown.text))
    ]

    def agrees(scores):
        return all(
            any(
                (rank, score) == (1 + sum(other > n for other in scores.values()), n)
                and any(name.startswith(letters(each)) for each in names[user])
                for user, n in scores.items()
            )
            for rank, name, score in places
        )

    assert not places or any(map(agrees, candidates)), f"standings that are wrong: {shown}"
    return bool(places)


class Results:
    def __init__(self, record, recount, names, reached):
        """`names` holds every name that each user has had."""
        self._record, self._recount, self._names, self._reached = record, recount, names, reached

    def check(self, shown, matches):
        """`matches` are those that the message could be about."""
        lines = [(name, (rank_of(r), int(s), int(n))) for r, name, s, n in LINE.findall(shown.text)]
        casual = [match for match in matches if not match.head]
        if any(sentence.is_in(shown.text) for sentence in RANKED_BY):
            self._check_card_nights(
                shown, [match for match in matches if match.kind == "card_night"]
            )
        elif any(t.is_in(shown.title) for t in STANDINGS) and not RATINGS.is_in(shown.text):
            self._hold("standings", shown, self._is_standings(shown, lines, matches))
        elif lines and not (YOUR_PLACE.is_in(shown.text) or NEW_SEASON.is_in(shown.title)):
            agrees = any(self._is_result(shown, lines, match) for match in casual)
            self._hold("game results", shown, agrees)
        if WHAT_COUNTS.is_in(shown.title) and CASUAL.is_in(shown.text):
            agrees = any(self._says_what_counts(shown, match) for match in casual)
            self._hold("stand-ins' shares", shown, agrees)
        if FIGURES.search(shown.text):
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

    def _check_card_nights(self, shown, matches):
        text = WITH_POINTS.sub(r"\1", shown.text).replace("−", "-")
        if places := [
            (int(rank or 1 + MEDALS.index(medal)), name, numbers(re.sub(r"[.,](?=\d)", "", score)))
            for rank, medal, name, score in PLACE.findall(text)
        ]:
            self._hold(
                "card night standings", shown, any(self._is_of_night(places, m) for m in matches)
            )

    def _is_of_night(self, places, match):
        scores, record = in_card_night(match, self._recount.sets[match.id]), self._record
        left_out = record.banned | {user for event, user in record.void if event == match.id}
        # News that was waiting to be posted may still be from before a ban or a void.
        visible = {p: score for p, score in scores.items() if match.user(p) not in left_out}
        return any(
            all(
                any(
                    (rank, *score) == place and self._is_user(match.user(player), name)
                    for player, place in ranked(counted).items()
                )
                for rank, name, score in places
            )
            for counted in (visible, scores)
        )

    def _hold(self, what, shown, agrees):
        assert agrees, f"{what} that the recount does not bear out: {shown}"
        self._reached["compared", what] += 1

    def _standings(self, scope):
        return ranked({user: tuple(f[:2]) for user, f in self._totals(scope).items()})

    def _totals(self, scope):
        totals = self._recount.totals[scope]
        return {user: totals[user] for user in totals if user not in self._record.banned}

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
        name = shown.text.partition("\n")[0]
        claims = [
            (self._totals(self._scopes(heading)[0]), tuple(map(int, claim)))
            for heading, *claim in FIGURES.findall(shown.text)
        ]

        def figures(totals, user):
            sets, rounds, played = totals.get(user, [0, 0, 0])
            rank = 1 + sum(other[:2] > [sets, rounds] for other in totals.values())
            return rank, sets, max(sets, played), rounds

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
        )

    def _says_what_counts(self, shown, match):
        """A table's result counts stand-ins, so this must say where the totals get less."""
        sets = self._recount.sets[match.id]
        # An old button can be pressed in mid-set, when the recount already names a set's winner.
        if match.tables[0]["stage"] == "playing":
            return True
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
        quoted = not any(verb_in(item["custom_id"]) == "counts" for item in shown.items)
        return any(
            s.number == int(won["number"])
            and len(s.winners) == count
            and all(is_named(match, player, won[0]) for player in s.winners)
            and (quoted or self._has_a_line_each(shown, match, s))
            for s in self._recount.sets[match.id]
        )

    def _has_a_line_each(self, shown, match, played):
        def figures(player):
            stood_in = (
                0 if match.players[player]["level"] else played.won[player] - played.earned[player]
            )
            par = f"{played.par[player]:.1f}" if len(played.rounds) == played.length else ""
            return str(played.won[player]), str(stood_in or ""), par

        found = SET_LINE.findall(shown.text)
        return len(found) == len(played.par) and all(
            any(
                is_named(match, player, name)
                and (won, stood_in, par.replace(",", ".")) == figures(player)
                for name, won, stood_in, par in found
            )
            for player in played.par
        )

    def _is_last_game(self, user, score, match):
        game = match.head["game"] - (match.head["phase"] == "silence")
        sets = [s for s in self._recount.sets[match.id] if s.game == game]
        return any(in_person(sets, p) == score for p in match.players if match.user(p) == user)
