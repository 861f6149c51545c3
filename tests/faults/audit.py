"""Holds the database against itself and against what people saw, without any of the bot's code."""

import json
from collections import Counter, defaultdict

from tests.stored import query

SCOPES = {"casual": ["all", "season 1"], "card_night": ["all", "season 1"], "daily_try": []}


class Record:
    """The log, with each game's player numbers turned into users."""

    def __init__(self, path):
        self.path = path
        self.games = {
            row[0]: row[1:] for row in query(path, "SELECT id, server_id, kind FROM games")
        }
        self.users = {}
        snapshots = "SELECT game_id, snapshot FROM tables UNION ALL SELECT id, snapshot FROM games"
        for game, snapshot in query(path, snapshots):
            state = json.loads(snapshot or "{}")
            for place in state.get("seats", []) + state.get("entrants", []):
                self.users[game, place["player"]["number"]] = place["player"]["user"]
        log = query(path, "SELECT game_id, kind, data FROM facts ORDER BY id")
        self.facts = [(game, kind, json.loads(data)) for game, kind, data in log]

    def cards(self, but=""):
        """Every (user, card) in the order played. Computers are left out."""
        played = ((game, fact) for game, kind, fact in self.facts if kind == "CardPlayed")
        played = ((game, fact) for game, fact in played if fact.get("automatic") != but)
        cards = ((self.users[game, fact["player"]], "".join(fact["card"])) for game, fact in played)
        return [(user, card) for user, card in cards if user]

    def check(self, played):
        assert query(self.path, "PRAGMA integrity_check") == [("ok",)]
        self._check_rounds()
        self.check_totals()
        self._check_accepted([card for card in played if card.accepted])

    def unasked(self, played):
        """The cards that were played for someone who never pressed them, and had a choice."""
        chosen = Counter(self.cards(but="only_card"))
        return chosen - Counter((card.user, card.card) for card in played)

    def _check_accepted(self, accepted):
        # A late press of the card that the timer played draws no complaint, and does nothing.
        automatic = {
            (game, self.users[game, fact["player"]], "".join(fact["card"]))
            for game, _, fact in self.facts
            if fact.get("automatic")
        }
        accepted = [
            c for c in accepted if (int(c.button.split(":")[2]), c.user, c.card) not in automatic
        ]
        turns = Counter(card.button.rpartition(":")[0] for card in accepted)
        assert max(turns.values()) == 1, f"one turn took two cards: {turns.most_common(1)}"
        logged = defaultdict(list)
        for user, card in self.cards():
            logged[user].append(card)
        remaining = {user: iter(cards) for user, cards in logged.items()}
        for card in accepted:
            assert card.card in remaining.get(card.user, ()), f"acknowledged, but lost: {card}"

    def _check_rounds(self):
        """No card twice in a set, and each round is exactly the cards since the one before."""
        seats, in_set, in_round = {}, {}, {}
        for game, kind, fact in self.facts:
            table = game, fact.get("table")
            if kind == "Dealt":
                seats[table], in_set[table], in_round[table] = fact["players"], [], []
            elif kind == "CardPlayed":
                assert fact["card"] not in in_set[table], f"played twice: {fact}"
                in_set[table].append(fact["card"])
                in_round[table].append((fact["player"], fact["card"]))
            elif kind == "RoundEnded":
                parts = [(part["player"], part["card"]) for part in fact["parts"]]
                assert parts == in_round[table]
                assert sorted(player for player, _ in parts) == sorted(seats[table])
                in_round[table] = []

    def check_totals(self):
        recount = Counter()
        for game, kind, fact in self.facts:
            server, game_kind = self.games[game]
            gains = []
            if kind == "RoundEnded" and fact["credited"]:
                gains = [(fact["credited"], "rounds")]
            elif kind == "SetEnded":
                gains = [(player, "played") for player in fact["present"]]
                gains += [(player, "sets") for player in fact["earned_by"]]
            scopes = SCOPES.get(game_kind, [f"tournament {game}"])
            recount.update(
                (server, scope, self.users[game, player], column)
                for player, column in gains
                for scope in scopes
            )
        stored = Counter()
        columns = "server_id, scope, user_id, sets, rounds, sets_played"
        for *key, sets, rounds, played in query(self.path, f"SELECT {columns} FROM totals"):
            for column, value in (("sets", sets), ("rounds", rounds), ("played", played)):
                stored[*key, column] = value
        assert +stored == recount


def check_conduct(bot):
    """Nothing unforeseen happened, and the log holds no secret."""
    log = "\n".join(bot.log)
    assert not bot.discord.invalid
    assert "Traceback" not in log, log[max(0, log.find("Traceback") - 300) :][:5000]
    assert bot.discord.token not in log and "interaction-" not in log
    assert not set("♣♠♦♥") & set(log)
