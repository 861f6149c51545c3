"""Which rooms a match has, who belongs in each, and where its news goes."""

from bot.matches.records import Match, Room
from engine.actions import State
from engine.events import Called, News, SetEnded, TrainerNeeded
from engine.exercise.state import Phase
from engine.table.state import Table

# Where the match was created. A casual table plays there; it is also a tournament's table 0.
HOME = "home"
# The read-only channel made for a tournament. Its silent games are played there.
HALL = "hall"
# Private threads of the hall: one to ping the trainers in, and one for each table that learns.
TRAINERS = "trainers"
PRACTICE = "practice"
# The board of an open tournament that has one table. It stands in HOME's channel.
ONLY_TABLE = "table 1"
# Release 1.0 also gave each table a thread for its silent games.
SILENT = "silent"


def room(match: Match, name: str) -> Room:
    if name not in match.rooms:
        match.rooms[name] = Room(channel=match.channel if name == HOME else None)
    return match.rooms[name]


def home_channel(match: Match) -> int | None:
    home = room(match, HOME)
    return None if home.cleared else home.channel


def table_at(state: State, number: int) -> Table | None:
    return next((table for table in state.tables if table.number == number), None)


def room_name(table: Table | None) -> str:
    if table is None or table.mode.rated:
        return HOME
    return HALL if table.game else f"{PRACTICE} {table.number}"


def number_in(name: str) -> int:
    return int(name.partition(" ")[2] or 0)


def players_in(table: Table) -> set[int]:
    return {s.player.user for s in table.seats + table.waiting if s.player.user and not s.gone}


def room_for_news(state: State, news: News) -> str | None:
    """None for news that only panels show, as nothing about a table may appear in the hall."""
    style = state.style
    if not style.public or (isinstance(news, SetEnded) and not style.posts_sets):
        return None
    if style.runs_itself:
        return None if news.table else HOME
    name = room_name(table_at(state, news.table))
    if isinstance(news, TrainerNeeded) or (isinstance(news, Called) and name == HALL):
        name = TRAINERS
    return None if name == HALL or (name != HOME and state.over) else name


def room_for_post(match: Match, news: News) -> str:
    """Where no other room can take a post, the first one deals with it."""
    name = room_for_news(match.state, news)
    return HOME if name is None or room(match, name).cleared else name


def practice_threads(match: Match) -> list[str]:
    learning = match.tournament.phase is Phase.LEARNING
    return [room_name(table) for table in match.state.tables if learning]


def threads_wanted(match: Match) -> list[str]:
    """Discord makes threads slowly, so the trainers' is made only once there is news for it."""
    if match.state.over:
        return []
    news = any(room_for_post(match, post.news) == TRAINERS for post in match.posts)
    return [TRAINERS] * bool(news or room(match, TRAINERS).channel) + practice_threads(match)


def threads_past(match: Match) -> list[str]:
    """Those that exist and should not."""
    kept = {HOME, HALL, *threads_wanted(match), *old_threads_in_use(match)}
    return [name for name, thread in match.rooms.items() if thread.channel and name not in kept]


def old_threads_in_use(match: Match) -> list[str]:
    """A game that began in silent threads keeps them, and their buttons, until it is over."""
    tournament = match.tournament
    if tournament.phase not in (Phase.SILENCE, Phase.SURVEY):
        return []
    silent = ((name, old) for name, old in match.rooms.items() if name.startswith(SILENT))
    return [name for name, old in silent if old.channel and old.game == tournament.game]


def members_wanted(match: Match, name: str) -> set[int]:
    if name == TRAINERS:
        return {trainer.user for trainer in match.tournament.trainers}
    return players_in(match.tournament.table(number_in(name)))
