"""This module chooses what an entrant's or a trainer's panel shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from discord.utils import snowflake_time

from bot.matches.records import Match
from bot.matches.rooms import home_channel, room
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.markup import channel_url, paragraphs
from bot.platform.message import Screen
from bot.platform.sync.drawing import with_note
from bot.platform.sync.open_panels import TOKEN_SECONDS, Focus, Panel
from cogs.exercise.channels import public_matches
from cogs.exercise.hall import advice_for_trainers, bot_permissions
from cogs.exercise.rooms import HALL, practice_threads, table_number
from cogs.exercise.screens import entrant, exercise_text, trainer
from cogs.exercise.screens.questions import survey_question
from cogs.exercise.screens.table import frame
from cogs.exercise.screens.trainer_status import HallStatus
from cogs.table.seat_panel import seat_panel, without_seat
from engine.exercise import learning, survey, views
from engine.exercise.state import Exercise, Phase
from engine.exercise.views import Progress
from engine.table.views import table_view

# Play redraws a trainer's panel sooner than they can read what their press did.
NOTE_SECONDS = 10


SetupPage = Callable[[Formatter, Exercise], Screen]


@dataclass(frozen=True)
class TrainerFocus(Focus):
    """A trainer's panel can show a page of `More`, a table, a question or part of the set-up."""

    page: int | None = None
    table: int | None = None
    question: Screen | None = None
    setup: SetupPage | None = None

    def after_press(self) -> "TrainerFocus":
        return TrainerFocus(page=self.page, table=self.table)


class SurveyFocus(Focus):
    """The entrant's panel shows their next question of the survey."""


def for_entrant(fmt: Formatter, match: Match[Exercise], user: int, panel: Panel) -> Screen:
    exercise = match.state
    table, progress = exercise.table_of(user), views.progress(exercise)
    if exercise.finished and exercise.find(user):
        return _after_games(
            fmt, match, user, progress, surveying=isinstance(panel.focus, SurveyFocus)
        )
    if table is None:
        return without_seat(fmt, removed=exercise.has_removed(user))
    if table.game and learning.unread_sheet(exercise, user):
        return entrant.rules_first(fmt)
    rules = None if table.game else panel.focus.rules
    if (seat := table.find(user)) is None:
        own = next(s for s in table_view(table).waiting if s.player.user == user)
        return rules or entrant.waiting_panel(fmt, own, table.number, progress)
    if table.seats[seat].gone:
        return without_seat(fmt, removed=exercise.has_removed(user))
    return seat_panel(fmt, table, seat, progress.games, partial(frame, fmt, progress), rules)


def for_trainer(
    fmt: Formatter, bot: Kwikslag, match: Match[Exercise], user: int, panel: Panel
) -> Screen:
    screen = _trainer_screen(fmt, bot, match, user, panel)
    which = trainer.which_tournament(fmt, match.state.name)
    note = panel.note if panel.age < NOTE_SECONDS else ""
    return with_note(replace(screen, text=paragraphs(which, screen.text)), note)


def _after_games(
    fmt: Formatter, match: Match[Exercise], user: int, progress: Progress, *, surveying: bool
) -> Screen:
    answered, asked = match.state.entrant(user).answered, survey.asked(match.state)
    if surveying and progress.phase is Phase.SURVEY and answered < len(asked):
        screen = survey_question(fmt, asked, answered, alone=match.state.solo)
        return replace(screen, notice=exercise_text.notice(fmt, progress))
    table = match.state.table_of(user)
    seats = (view := table_view(table)).seats + view.waiting if table else ()
    own = next((seat for seat in seats if seat.player.user == user), None)
    home = home_channel(match) if not match.state.solo else None
    return entrant.after_games(fmt, own, progress, home, surveyed=answered >= len(asked))


def _trainer_screen(
    fmt: Formatter, bot: Kwikslag, match: Match[Exercise], user: int, panel: Panel
) -> Screen:
    _ = fmt._
    exercise = match.state
    focus = panel.focus if isinstance(panel.focus, TrainerFocus) else TrainerFocus()
    if not exercise.is_trainer(user):
        return Screen(text=_("You are no longer a trainer of this tournament."))
    if panel.expiring:
        return trainer.expired_panel(fmt)
    if focus.question:
        return focus.question
    if focus.setup and exercise.phase is Phase.LOBBY:
        return focus.setup(fmt, exercise)
    view, hall = views.overview(exercise), _hall_status(fmt, bot, match)
    if focus.table is not None and exercise.in_play:
        screen = trainer.watch_panel(fmt, view, hall, focus.table)
    elif focus.page is not None and not exercise.finished:
        screen = trainer.more_panel(fmt, view, hall, page=focus.page, serial=panel.click_id)
    else:
        screen = trainer.main_panel(fmt, view, hall)
    expires = snowflake_time(panel.click_id).timestamp() + TOKEN_SECONDS
    return replace(screen, text=paragraphs(screen.text, trainer.live_until(fmt, expires)))


def _hall_status(fmt: Formatter, bot: Kwikslag, match: Match[Exercise]) -> HallStatus:
    _ = fmt._
    hall = room(match, HALL)
    threads = {table_number(name): room(match, name) for name in practice_threads(match)}
    refused = {user for thread in threads.values() for user in thread.refused}
    missing = permissions.missing(permissions.ALL_NEEDED, bot_permissions(bot, match.server))
    advice = [permissions.ask_for(_, missing)] if missing.value and not match.state.over else []
    advice += advice_for_trainers(_, match)
    unable = (missing & permissions.TO_SILENCE).value
    others = public_matches(bot.manager, match.server)
    return HallStatus(
        now=match.clock.reading,
        home=home_channel(match),
        hall=hall.channel,
        links={n: channel_url(match.server, t.channel) for n, t in threads.items() if t.channel},
        remade=hall.remade or any(thread.remade for thread in threads.values()),
        writable=hall.writable if hall.channel else bool(unable),
        not_admitted=tuple(player for player in match.state.players if player.user in refused),
        advice=tuple(advice),
        public_channels=tuple(other.channel for other in others if match.state.keeps_secret),
    )
