"""Which rooms a match has, and who belongs in each."""

from bot.matches.records import Match, Room
from engine.table.state import Table
from engine.tournament.state import Phase, Tournament

# Where the match was created. A casual table plays there; it is also a tournament's table 0.
HOME = "home"
# The channel made for a tournament, which holds its threads.
HALL = "hall"
PRACTICE = "practice"
SILENT = "silent"


def room(match: Match, name: str) -> Room:
    if name not in match.rooms:
        match.rooms[name] = Room(channel=match.channel if name == HOME else None)
    return match.rooms[name]


def table_at(match: Match, number: int) -> Table | None:
    return next((table for table in match.state.tables if table.number == number), None)


def room_name(table: Table | None) -> str:
    if table is None or not table.number:
        return HOME
    return f"{SILENT if table.game else PRACTICE} {table.number}"


def number_in(name: str) -> int:
    return int(name.partition(" ")[2] or 0)


def threads_wanted(tournament: Tournament) -> list[str]:
    """In the order to make them. Discord makes threads slowly, so the silent ones start early."""
    if tournament.closed or tournament.phase is Phase.LOBBY:
        return []
    kinds = (PRACTICE, SILENT) if tournament.phase is Phase.LEARNING else (SILENT,)
    return [f"{kind} {table.number}" for kind in kinds for table in tournament.tables]


def players_in(table: Table) -> set[int]:
    return {s.player.user for s in table.seats + table.waiting if s.player.user and not s.gone}
