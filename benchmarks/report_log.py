"""A database with one closed tournament, whose rounds are drawn at random to save playing them."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from bot.matches.records import Match
from bot.storage.database import Database
from bot.storage.store import Store, to_json
from engine.cards import DECK
from engine.events import Part, RoundEnded, SetEnded, Sign, Signal
from engine.exercise import phases, reveal
from engine.rules import hand_size, winning_card
from tests.engine.simulated import Hall

MATCH = 1 << 60


async def store_tournament(path, server, channel, *, people, rounds, **options):
    """With so many rounds at each table in each game. Names and own words are the longest."""
    chance = Random(1)
    names = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyzéü", k=32)) for _ in range(people)]
    hall = Hall(names, pack="wide", **options).play_out(1)
    hall.answer_at_random(["word " * 40] * people).do(reveal.reveal)
    hall.do(phases.close)

    database = await Database.open(path)
    store, match = Store(database), Match(MATCH, server, channel, hall.state)
    await store.save(match, None, [], [], now=0, time_of_day=0, reopen=False)
    await store.set_status(MATCH, "done")
    for game in range(1, hall.state.game + 1):
        seated = _seated(hall.state, game)
        tables = [_play(chance, game, table, seats, rounds) for table, seats in seated.items()]
        # The tables play side by side, so their rounds alternate in the log.
        facts = [fact for _ in range(rounds) for table in tables for fact in next(table)]
        rows = [(MATCH, type(fact).__name__, to_json(fact)) for fact in facts]
        await database.write(("INSERT INTO facts (game_id, kind, data) VALUES (?, ?, ?)", rows))
    await database.close()
    return len(hall.state.tables) * hall.state.game * rounds


def _seated(tournament, game):
    """Each table's players, with the rules that they learned."""
    seated = defaultdict(dict)
    for entrant in tournament.entrants:
        rules = tournament.table(entrant.home).sheet.rules
        seated[dict(entrant.path)[game]][entrant.player.number] = rules
    return seated


def _play(chance, game, table, seats, rounds):
    """The facts of one round after another."""
    size, won = hand_size(len(seats)), []
    for count in range(rounds):
        set_number, number = count // size + 1, count % size + 1
        cards = chance.sample(DECK, len(seats))
        players = dict(zip(cards, chance.sample(list(seats), len(seats)), strict=True))
        parts = [
            Part(player, card, True, seats[player], players[winning_card(cards, seats[player])])
            for card, player in players.items()
        ]
        parts = [replace(p, finger=p.believes) if chance.random() < 0.85 else p for p in parts]
        signals = [Signal(p.player, Sign.POINT, p.finger, True) for p in parts if p.finger]
        chance.shuffle(signals)
        winner = chance.choice(parts).believes
        disputed = len({signal.target for signal in signals}) > 1
        place = table, game, set_number
        facts = [RoundEnded(*place, number, tuple(parts), tuple(signals), disputed, winner, winner)]
        won.append((winner, next(part.card for part in parts if part.player == winner)))
        if number == size:
            [(best, _)] = Counter(player for player, _ in won).most_common(1)
            facts.append(SetEnded(*place, tuple(won), (best,), tuple(seats)))
            won = []
        yield facts
