"""Takes an event's results out of the totals, ratings, points and titles."""

from typing import NamedTuple

from bot.storage import league, ratings, totals
from bot.storage.database import Database, Write
from bot.storage.results import LeagueEvent
from engine.league import Award, Prize
from engine.players import Person
from engine.rating import Record


class _Row(NamedTuple):
    rank: int | None
    points: int
    title: bool
    sets: int
    rounds: int
    sets_played: int
    rated_sets: int
    weight: float
    above_par: float


async def void(
    database: Database,
    server: int,
    event: LeagueEvent,
    player: int | None,
    moderator: Person,
    time_of_day: float,
) -> None:
    """Void one player's result, or else everyone's.

    Hold the server's lock, since ratings are read and then written.
    """
    query = f"SELECT user_id, {', '.join(_Row._fields)} FROM results WHERE game_id = ? AND NOT void"
    rows = {user: _Row(*row) for user, *row in await database.read(query, event.id)}
    voided = {user: row for user, row in rows.items() if player in (None, user)}
    query = "SELECT max(void) + 1 FROM results WHERE game_id = ?"
    [(number,)] = await database.read(query, event.id)
    writes: list[Write] = [
        ("INSERT INTO voids VALUES (?, ?, ?, ?)", [(event.id, number, *moderator)]),
        (
            "UPDATE results SET void = ? WHERE game_id = ? AND user_id = ?",
            [(number, event.id, user) for user in voided],
        ),
        (
            "UPDATE totals SET sets = sets - ?, rounds = rounds - ?, sets_played = sets_played - ? "
            "WHERE server_id = ? AND scope = ? AND user_id = ?",
            [
                (row.sets, row.rounds, row.sets_played, server, scope, user)
                for user, row in voided.items()
                for scope in (totals.ALL_TIME, totals.season_scope(event.season))
            ],
        ),
        *_taking_back_awards(server, event, rows, player),
    ]
    for user, row in voided.items():
        given = Record(row.rated_sets, row.weight, row.above_par)
        left = await ratings.record_of(database, server, user) - given
        writes += ratings.rating_writes(server, user, left, time_of_day)
    if await league.champions(database, server, event.season):
        writes.append(league.champion_write(server, event.season))
    await database.write(*writes)


def _taking_back_awards(
    server: int, event: LeagueEvent, rows: dict[int, _Row], player: int | None
) -> list[Write]:
    before = {user: Award(r.rank, r.points, r.title) for user, r in rows.items() if r.rank}
    if player is not None and player not in before:
        return []
    after = Prize(event.worth, event.has_title).without(before, player) if player else {}
    nothing = Award(0, 0, title=False)
    changes = {
        user: (
            after.get(user, nothing).points - old.points,
            after.get(user, nothing).title - old.title,
        )
        for user, old in before.items()
    }
    return [
        (
            "UPDATE results SET rank = ?, points = ?, title = ? WHERE game_id = ? AND user_id = ?",
            [(*award, event.id, user) for user, award in after.items()],
        ),
        *league.points_writes(server, event.season, changes),
    ]
