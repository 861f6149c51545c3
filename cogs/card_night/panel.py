"""This module chooses what the panel of a card night's player shows."""

from functools import partial

from bot.matches.rooms import players_in
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from cogs.card_night.screens import panel
from cogs.table.seat_panel import seat_panel
from engine.card_night.state import CardNight, Phase
from engine.card_night.views import night_view
from engine.table.state import Stage
from engine.table.views import table_view


def draw(fmt: Formatter, night: CardNight, user: int, rules: Screen | None) -> Screen:
    _, table = fmt._, night.table_of(user)
    if table and table.stage is Stage.PLAYING and user in players_in(table):
        frame = partial(panel.frame, fmt, hurried=night.hurried)
        return seat_panel(fmt, table, table.seat_of(user), night.options.games, frame, rules)
    if not night.has_signed_up(user):
        return Screen(text=_("You have left the card night."))
    if rules and not night.over:
        return rules
    own = night.entrant(user)
    idle = table is not None and not table.seats[table.seat_of(user)].by_person
    return panel.between_games(
        fmt,
        night_view(night),
        user,
        table_view(table) if table else None,
        away=night.phase is not Phase.LOBBY and (idle or not own.playing),
        hosting=user in night.owners,
    )
