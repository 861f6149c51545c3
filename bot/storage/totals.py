"""Stores the standings. Totals change with each result, so reading them never scans the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.matches.records import Match
from bot.storage.bans import not_banned
from bot.storage.database import Database, Write
from bot.storage.pages import PAGE_SIZE, Page, paging
from engine.events import Event, RoundEnded, SetEnded, SetVoided
from engine.players import Person

ALL_TIME = "all"
# These lines hold no score. They keep the names of people whose play has no totals.
_NAMES = "names"
TOURNAMENT_PREFIX = "tournament "


def season_scope(season: int) -> str:
    return f"season {season}"


def tournament_scope(match_id: int) -> str:
    return f"{TOURNAMENT_PREFIX}{match_id}"


def tournament_of(scope: str) -> int | None:
    """Return the match ID in a scope that `tournament_scope` made, or None for any other scope."""
    kind, _, number = scope.partition(" ")
    known = kind == "tournament" and number.isdecimal() and int(number) < 2**63
    return int(number) if known else None


@dataclass(frozen=True, slots=True)
class Line:
    rank: int
    user: int
    name: str
    sets: int
    rounds: int
    sets_played: int


class Gain(NamedTuple):
    user: int
    name: str
    sets: int
    rounds: int
    sets_played: int


def gains(match: Match, events: Sequence[Event]) -> list[Gain]:
    by_number: list[tuple[int, int, int, int]] = []
    for event in events:
        if isinstance(event, RoundEnded) and not event.practice and _counts(match):
            # A first round puts everyone at the table in the standings.
            by_number += [(part.player, 0, 0, 0) for part in event.parts if event.number == 1]
            if event.credited is not None:
                by_number.append((event.credited, 0, 1, 0))
        elif isinstance(event, SetEnded):
            by_number += [(player, 1, 0, 0) for player in event.earned_by]
            by_number += [(player, 0, 0, 1) for player in event.present]
        elif isinstance(event, SetVoided):
            by_number += [(player, 0, -1, 0) for player in event.credited]
    players = match.state.players if by_number else ()
    people = {each.number: Person(each.user, each.name) for each in players if each.user}
    return [Gain(*people[number], *gain) for number, *gain in by_number if number in people]


def gains_write(match: Match, gained: Sequence[Gain]) -> Write:
    scopes = [tournament_scope(match.id)]
    if match.state.counts_in_season:
        scopes = [ALL_TIME, season_scope(match.season)] if match.season else []
    return (
        "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (server_id, scope, user_id) DO UPDATE SET "
        "sets = sets + excluded.sets, rounds = rounds + excluded.rounds, "
        "sets_played = sets_played + excluded.sets_played",
        [(match.server, scope, *gain) for gain in gained for scope in scopes],
    )


def _in_scope(server: int) -> str:
    return f"FROM totals WHERE server_id = ? AND scope = ? AND {not_banned(server)}"


def _counts(match: Match) -> bool:
    return any(table.counts for table in match.state.tables)


async def page_of(
    database: Database, server: int, scope: str, number: int, asker: int
) -> Page[Line]:
    [(count,)] = await database.read(f"SELECT count(*) {_in_scope(server)}", server, scope)
    number, pages = paging(count, number)
    rows = await database.read(
        "SELECT rank() OVER (ORDER BY sets DESC, rounds DESC), user_id, name, sets, rounds, "
        f"sets_played {_in_scope(server)} ORDER BY sets DESC, rounds DESC LIMIT ? OFFSET ?",
        server,
        scope,
        PAGE_SIZE,
        number * PAGE_SIZE,
    )
    lines = tuple(Line(*row) for row in rows)
    return Page(number, pages, lines, await line_of(database, server, scope, asker))


async def line_of(database: Database, server: int, scope: str, user: int) -> Line | None:
    query = f"SELECT name, sets, rounds, sets_played {_in_scope(server)} AND user_id = ?"
    for name, sets, rounds, played in await database.read(query, server, scope, user):
        better = f"SELECT count(*) {_in_scope(server)} AND (sets, rounds) > (?, ?)"
        [(ahead,)] = await database.read(better, server, scope, sets, rounds)
        return Line(ahead + 1, user, name, sets, rounds, played)
    return None


async def name_of(database: Database, server: int, user: int) -> str | None:
    # SQLite would rather read all the server's names, since their index holds every column here.
    query = (
        "SELECT name FROM totals INDEXED BY totals_by_user "
        "WHERE user_id = ? AND server_id = ? LIMIT 1"
    )
    return next((name for (name,) in await database.read(query, user, server)), None)


def name_column(table: str) -> str:
    """Return SQL for the name of the person in a row of this table."""
    return (
        "(SELECT name FROM totals INDEXED BY totals_by_user "
        f"WHERE user_id = {table}.user_id AND server_id = {table}.server_id LIMIT 1)"
    )


def name_write(server: int, person: Person) -> Write:
    """Keep a person's name, for standings other than the totals."""
    row = (server, _NAMES, person.user, person.name)
    return "INSERT OR IGNORE INTO totals VALUES (?, ?, ?, ?, 0, 0, 0)", [row]


async def names_like(database: Database, server: int, name: str) -> dict[int, str]:
    """Return everyone in a server's standings who has this name, with or without a number."""
    # A number begins with `(`, and `)` is the next character.
    query = (
        "SELECT DISTINCT user_id, name FROM totals "
        "WHERE server_id = ? AND name COLLATE NOCASE BETWEEN ? AND ?"
    )
    return dict(await database.read(query, server, name, f"{name} )"))


def rename_write(server: int, person: Person) -> Write:
    return "UPDATE totals SET name = ? WHERE user_id = ? AND server_id = ?", [
        (person.name, person.user, server)
    ]
