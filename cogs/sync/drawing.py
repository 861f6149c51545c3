"""Chooses the screen for a private panel, and gathers the views that it takes."""

from dataclasses import replace

from discord.utils import snowflake_time

from bot.matches.records import Match
from bot.matches.rooms import (
    HALL,
    home_channel,
    number_in,
    players_in,
    practice_threads,
    room,
)
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter, lines, paragraphs
from bot.platform.message import Screen
from cogs.card_night.screens import panel as open_panel
from cogs.exercise.channels import open_play
from cogs.exercise.hall import held_in
from cogs.exercise.screens import entrant, tournament_text, trainer
from cogs.exercise.screens.questions import survey_question
from cogs.exercise.screens.trainer_status import HallStatus
from cogs.sync import rejections
from cogs.sync.formatters import formatter_in
from cogs.sync.tokens import TOKEN_SECONDS, Panel, PanelKey
from cogs.table.panel import Shared, beside_play, shared_parts
from cogs.table.panel import panel as table_panel
from engine.card_night.entrants import is_signed_up
from engine.card_night.views import open_view
from engine.exercise import learning, survey
from engine.exercise.state import Phase
from engine.exercise.views import Progress, overview, progress_of
from engine.table.state import Stage, Table
from engine.table.views import seat_view, table_view

LINK = "https://discord.com/channels"
# Play redraws a trainer's panel sooner than they can read what their press did.
NOTE_SECONDS = 10
MOST_KEPT = 100
_kept: dict[object, tuple[object, Shared]] = {}


def draw(bot: Kwikslag, match: Match, key: PanelKey, panel: Panel) -> Screen:
    """A screen without buttons is a panel's last."""
    fmt = formatter_in(panel.language, bot, match)
    if key.trainer:
        screen = _trainers(fmt, bot, match, key.user, panel)
        which = trainer.which_tournament(fmt, match.name)
        note = panel.note if panel.age < NOTE_SECONDS else ""
        return with_note(replace(screen, text=paragraphs(which, screen.text)), note)
    screen = _players(fmt, match, key.user, panel)
    warning = panel.warning
    if not (warning or match.style.has_trainer):
        warning = lines(*(f"⚠️ {advice}" for advice in rejections.advice(fmt._, match)))
    return (replace(screen, content=warning) if warning else screen).as_layout()


def with_note(screen: Screen, note: str) -> Screen:
    return replace(screen, content=lines(note, screen.content)) if note else screen


def _players(fmt: Formatter, match: Match, user: int, panel: Panel) -> Screen:
    _ = fmt._
    table, progress = match.state.table_of(user), progress_of(match.state)
    if match.style.runs_itself and not _holds_cards(table, user):
        return _between_games(fmt, match, user, panel)
    if progress and match.tournament.finished and match.tournament.find(user):
        return _after_games(fmt, match, user, progress, surveying=panel.focus.survey)
    if table and table.mode.silent and learning.look_owed(match.tournament, user):
        return entrant.rules_first(fmt)
    seat = table.find(user) if table else None
    rules = panel.focus.rules if table and not table.mode.silent else None
    if table and seat is not None and not table.seats[seat].gone:
        shared = _shared_parts(fmt, table, progress)
        view = seat_view(table, seat, shared.table)
        if rules:
            return beside_play(fmt, rules, view, progress)
        return table_panel(fmt, view, progress, shared)
    if table and progress and seat is None:
        own = next(s for s in table_view(table).waiting if s.player.user == user)
        return rules or entrant.waiting_panel(fmt, own, table.number, progress)
    if match.state.has_removed(user):
        return Screen(text=_("You were taken off this table."))
    return Screen(text=_("You have left this table."))


def _holds_cards(table: Table | None, user: int) -> bool:
    return table is not None and table.stage is Stage.PLAYING and user in players_in(table)


def _between_games(fmt: Formatter, match: Match, user: int, panel: Panel) -> Screen:
    _, tournament = fmt._, match.tournament
    if not is_signed_up(tournament, user):
        return Screen(text=_("You have left the tournament."))
    if panel.focus.rules and not tournament.closed:
        return panel.focus.rules
    own, table = tournament.entrant(user), tournament.table_of(user)
    idle = table is not None and not table.seats[table.seat_of(user)].by_person
    return open_panel.between_games(
        fmt,
        open_view(tournament),
        user,
        table_view(table) if table else None,
        away=tournament.phase is not Phase.LOBBY and (idle or not own.playing),
        hosting=tournament.is_trainer(user),
        explain=len(own.path) == 1,
    )


def _shared_parts(fmt: Formatter, table: Table, progress: Progress | None) -> Shared:
    """A change is drawn for every seat in turn, so the latest few are kept."""
    key, drawn_from = (fmt.match_id, table.number, fmt._), (table, progress, fmt)
    kept = _kept.pop(key, None)
    if kept is None or kept[0] != drawn_from:
        kept = drawn_from, shared_parts(fmt, table_view(table), progress)
    _kept[key] = kept
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
    return kept[1]


def _after_games(
    fmt: Formatter, match: Match, user: int, progress: Progress, *, surveying: bool
) -> Screen:
    answered, asked = match.tournament.entrant(user).answered, survey.asked(match.tournament)
    if surveying and progress.phase is Phase.SURVEY and answered < len(asked):
        screen = survey_question(fmt, asked, answered, alone=match.style.self_guided)
        return replace(screen, notice=tournament_text.notice(fmt, progress))
    table = match.state.table_of(user)
    seats = (view := table_view(table)).seats + view.waiting if table else ()
    own = next((seat for seat in seats if seat.player.user == user), None)
    home = home_channel(match) if match.style.has_hall else None
    return entrant.after_games(fmt, own, progress, home, surveyed=answered >= len(asked))


def _trainers(fmt: Formatter, bot: Kwikslag, match: Match, user: int, panel: Panel) -> Screen:
    _ = fmt._
    tournament, focus = match.tournament, panel.focus
    if not tournament.is_trainer(user):
        return Screen(text=_("You are no longer a trainer of this tournament."))
    if panel.expiring:
        return trainer.expired_panel(fmt)
    if focus.question:
        return focus.question
    if focus.setup and tournament.phase is Phase.LOBBY:
        return focus.setup(fmt, tournament)
    view, hall = overview(tournament), _hall_status(fmt, bot, match)
    if focus.table is not None and tournament.in_play:
        screen = trainer.watch_panel(fmt, view, hall, focus.table)
    else:
        screen = trainer.trainer_panel(fmt, view, hall, page=focus.page, serial=panel.serial)
    expires = snowflake_time(panel.serial).timestamp() + TOKEN_SECONDS
    return replace(screen, text=paragraphs(screen.text, trainer.live_until(fmt, expires)))


def _hall_status(fmt: Formatter, bot: Kwikslag, match: Match) -> HallStatus:
    _ = fmt._
    hall = room(match, HALL)
    threads = {number_in(name): room(match, name) for name in practice_threads(match)}
    refused = {user for thread in threads.values() for user in thread.refused}
    lacking = permissions.missing(permissions.TOURNAMENT, held_in(bot, match.server))
    advice = [permissions.ask_for(_, lacking)] if lacking.value and not match.state.over else []
    advice += rejections.advice(_, match)
    unable = (lacking & permissions.TO_SILENCE).value
    others = open_play(bot.manager, match.server)
    return HallStatus(
        home=home_channel(match),
        hall=hall.channel,
        links={n: f"{LINK}/{match.server}/{t.channel}" for n, t in threads.items() if t.channel},
        remade=hall.remade or any(thread.remade for thread in threads.values()),
        on_trust=hall.on_trust if hall.channel else bool(unable),
        shut_out=tuple(player for player in match.state.players if player.user in refused),
        advice=tuple(advice),
        open_play=tuple(other.channel for other in others if match.tournament.keeps_secret),
    )
