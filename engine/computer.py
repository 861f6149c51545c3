"""Computer players that choose at a glance. They know only their own seat's view."""

from random import Random

from engine.cards import Card
from engine.players import Level
from engine.rules import winning_card
from engine.views import SeatView


def choose(view: SeatView, level: Level, chance: Random) -> Card:
    if level is Level.EASY:
        return chance.choice(view.playable)
    rules = view.rules
    by_worth = sorted(view.playable, key=lambda c: (c.suit is rules.thumbs, rules.strength(c)))
    played = [play.card for play in view.table.plays]
    if not played:
        return by_worth[-1]
    winners = [card for card in by_worth if winning_card([*played, card], rules) == card]
    return (winners or by_worth)[0]
