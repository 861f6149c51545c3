"""This module says which rooms an exercise has, who belongs in each, and where news goes."""

from bot.matches.records import Match
from bot.matches.rooms import HOME, players_in, room
from engine.events import News, TableNews
from engine.exercise.events import PlayersCalled, TrainerNeeded
from engine.exercise.state import Exercise, Phase
from engine.table.state import Table

# The read-only channel made for an exercise. Its silent games are played there.
HALL = "hall"
# Private threads of the hall: one to ping the trainers in, and one for each table that learns.
TRAINERS = "trainers"

PRACTICE = "practice"


def table_number(name: str) -> int:
    return int(name.partition(" ")[2] or 0)


def practice_threads(match: Match[Exercise]) -> list[str]:
    learning = match.state.phase is Phase.LEARNING
    return [room_name(table) for table in match.state.tables if learning]


def members_wanted(match: Match[Exercise], name: str) -> set[int]:
    if name == TRAINERS:
        return {trainer.user for trainer in match.state.trainers}
    return players_in(match.state.table(table_number(name)))


def room_name(table: Table | None) -> str:
    """Return the name of the room in which this table plays."""
    if table is None:
        return HOME
    return HALL if table.game else f"{PRACTICE} {table.number}"


def room_for(match: Match[Exercise], news: News) -> str:
    """The home room gets whatever news no other room can take."""
    exercise, name = match.state, HOME
    if isinstance(news, PlayersCalled):
        name = room_name(exercise.table(news.table or 1)) if not exercise.over else HOME
    elif not exercise.over and exercise.announces(news):
        name = room_name(exercise.table(news.table) if isinstance(news, TableNews) else None)
        if isinstance(news, TrainerNeeded) or name == HALL:
            name = TRAINERS
    return HOME if room(match, name).cleared else name


def threads_wanted(match: Match[Exercise]) -> list[str]:
    """Discord makes threads slowly, so the trainers' is made only once there is news for it."""
    if match.state.over:
        return []
    news = any(room_for(match, post.news) == TRAINERS for post in match.posts)
    trainers = [TRAINERS] if news or room(match, TRAINERS).channel else []
    return trainers + practice_threads(match)


def obsolete_threads(match: Match[Exercise]) -> list[str]:
    """Return the threads that exist but are no longer wanted."""
    kept = {HOME, HALL, *threads_wanted(match)}
    return [name for name, thread in match.rooms.items() if thread.channel and name not in kept]
