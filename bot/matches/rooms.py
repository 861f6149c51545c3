"""A match knows each channel or thread that it uses as a room with a name."""

from bot.matches.records import Match, Room
from engine.table.state import Table

# Where the match was created.
HOME = "home"


def room(match: Match, name: str) -> Room:
    if name not in match.rooms:
        match.rooms[name] = Room(channel=match.channel if name == HOME else None)
    return match.rooms[name]


def home_channel(match: Match) -> int | None:
    home = room(match, HOME)
    return None if home.cleared else home.channel


def players_in(table: Table) -> set[int]:
    return {s.player.user for s in table.seats + table.waiting if s.player.user and not s.gone}
