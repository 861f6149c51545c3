"""An exercise posts this news for its trainers, and in its practice threads."""

from collections.abc import Mapping, Sequence

from bot.platform.formatter import Formatter
from bot.platform.markup import escape_but_links, lines, user_link
from bot.platform.message import Row, Screen
from bot.platform.sync.mentions import under_mentions
from bot.platform.sync.panel_links import open_panel_button, show_hand_button
from cogs.exercise.screens import exercise_buttons
from cogs.table.news import hand_row, ping, table_news
from engine.events import Called, News
from engine.exercise.events import Arrived, Need, PlayersCalled, TrainerNeeded, TrainerSaid
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.players import Person, Player
from engine.table.views import TableView


def in_practice(
    fmt: Formatter, news: News, view: TableView, players: Mapping[int, Player]
) -> Screen | None:
    _ = fmt._
    if isinstance(news, Arrived):
        words = _("{name}, this is your table. Press **Show hand**.", name="{}")
        return ping(fmt, view, players[news.player], words)
    if isinstance(news, TrainerSaid):
        return Screen(_("📣 From the trainer"), escape_but_links(news.text), hand_row(fmt, view))
    return table_news(fmt, news, view, players)


def call_to_players(fmt: Formatter, news: PlayersCalled, view: Overview) -> list[Screen]:
    """Whoever has come meanwhile is left out. A mention also brings someone into their thread."""
    _, phase = fmt._, view.progress.phase
    still_missing = (player for players in view.missing.values() for player in players)
    users = [p.user for p in still_missing if p.user and p.number in news.players]
    if not users or bool(news.table) != (phase is Phase.LEARNING):
        return []
    if phase is Phase.LEARNING:
        words = _("Your table needs you. Press **Read the rules**, answer its questions, and play.")
        row: Row = exercise_buttons.read_rules(fmt), show_hand_button(fmt)
    elif phase is Phase.SURVEY:
        words = _("Please press **Answer the survey**, and go through all its questions.")
        row = (exercise_buttons.answer_survey(fmt),)
    else:
        words, row = _("Your table needs you. Press **Show hand**."), (show_hand_button(fmt),)
    return under_mentions(Screen(_("📣 From the trainer"), words, (row,)), users, users)


def for_trainers(
    fmt: Formatter, news: Called | TrainerNeeded, view: Overview, *, private: bool
) -> Screen | None:
    """Call the trainers. Where players could read the message, it gives no reason."""
    _ = fmt._
    callers = {player.number: player for player in view.people}
    match news:
        case Called() if news.player in callers:
            name = fmt.name(callers[news.player])
            why = _(
                "🙋 {name} calls the trainer, from table {number}.", name=name, number=news.table
            )
        case TrainerNeeded(Need.SURVEY) if view.progress.phase is Phase.SURVEY:
            why = _("🔔 The last game is over. Everyone stays silent until you end the survey.")
        case TrainerNeeded(Need.RESTARTED):
            why = _("The bot has restarted, so your panel is out of date.")
        case _:
            return None
    users = tuple(trainer.user for trainer in view.trainers)
    why = why if private else _("Please look at your panel.")
    content = f"{_mentions(users)} {why}"
    return Screen(content=content, pings=users, rows=((open_panel_button(fmt),),))


def trainer_added(fmt: Formatter, user: int) -> Screen:
    _ = fmt._
    content = _("{name} is now a trainer of this tournament.", name=_mentions((user,)))
    return Screen(content=content, pings=(user,), rows=((open_panel_button(fmt),),))


def stopped_by(fmt: Formatter, moderator: int, trainers: Sequence[Person]) -> Screen:
    """Tell the trainers who stopped the exercise. The moderator is named but not pinged."""
    _, users = fmt._, tuple(trainer.user for trainer in trainers)
    said = _("{moderator} has ended this tournament.", moderator=_mentions((moderator,)))
    content = lines(_mentions(users), said)
    return Screen(content=content, pings=users, rows=((open_panel_button(fmt),),))


def _mentions(users: tuple[int, ...]) -> str:
    return ", ".join(user_link(user) for user in users)


def welcome(fmt: Formatter, users: tuple[int, ...]) -> str:
    _ = fmt._
    return _("Welcome to this table, {names}.", names=_mentions(users))
