"""A card night's host starts, hurries and stops it, by command or by button."""

from dataclasses import replace

from bot.matches.records import Match
from bot.platform.fix_hints import advice
from bot.platform.markup import channel_link, lines, timestamp
from bot.platform.requests.answers import answer_with_panel, answering
from bot.platform.requests.guards import Who, is_someone_elses, owner_notice
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.platform.sync.open_panels import PanelKey
from cogs.card_night import schedule
from cogs.card_night.kind import CardNightKind
from cogs.card_night.lobby_checks import drop_departed
from cogs.card_night.screens import lobby, text
from engine.actions import Action
from engine.card_night import games
from engine.card_night.events import StartedBy
from engine.card_night.state import CardNight
from engine.card_night.views import night_view
from engine.errors import Reason, require
from engine.events import StoppedBy
from engine.step import Step
from engine.table.state import Stage
from engine.tournament import add_computer, remove_computer


async def show_to_host(request: Request, match: Match[CardNight], done: str = "") -> None:
    _, zone = request._, request.server_settings.zone
    listing = request.sync.kind(CardNightKind).listing
    warnings = advice(_, match) + listing.warnings(_, match)
    if match.state.in_lobby and not request.sync.kind_of(match).is_reachable(match):
        blocked = _(
            "It cannot start by itself while {channel} is locked or the bot may not post there.",
            channel=channel_link(match.channel),
        )
        warnings = [blocked, *warnings]
    screen = lobby.for_host(
        request.formatter(match.id),
        night_view(match.state),
        zone,
        warnings,
        done=done,
        tip=listing.tip(_, match),
        signed_up=match.state.has_signed_up(request.user),
        timed=bool(request.bot.settings.turn_seconds),
    )
    await request.show(screen)


def _is_early(request: Request, match: Match[CardNight]) -> bool:
    starts = match.state.options.starts or 0
    return match.state.in_lobby and request.time_of_day < starts


def _require_free_channel(request: Request, match: Match[CardNight]) -> None:
    taken = schedule.is_channel_taken(request.manager, match)
    require(not taken, Reason.CHANNEL_HAS_TOURNAMENT)


async def _as_host(request: Request, match: Match[CardNight], action: Action[CardNight]) -> None:
    """A host who plays is answered with their hand."""
    with answering(request, match):
        await request.act(match, action)
        if match.state.is_occupant(request.user):
            await answer_with_panel(request, match)
        else:
            await show_to_host(request, match)


class HostingCog(RoutedCog):
    @button("next_command", Who.OWNER_OR_MODERATOR)
    async def move_on(self, request: Request, match: Match[CardNight]) -> None:
        """Start only a lobby, so that typing it twice does not cut short the wait for players."""
        if match.state.in_lobby:
            await self.press_start(request, match)
        else:
            await show_to_host(request, match)

    @button("panel_command", Who.OWNER_OR_MODERATOR)
    async def bring_back_panel(self, request: Request, match: Match[CardNight]) -> None:
        # Whoever looks for the panel may be missing the lobby too.
        request.sync.redraw(match)
        await drop_departed(request.bot, match)
        await show_to_host(request, match)

    @button("begin", Who.OWNER_OR_MODERATOR)
    async def press_start(self, request: Request, match: Match[CardNight]) -> None:
        """People have planned for a lobby's time, so starting before it needs confirming."""
        _, night = request._, match.state
        if not _is_early(request, match):
            await self.confirm_starting(request, match)
            return
        require(games.has_enough(night), Reason.TOO_FEW_SIGNED_UP)
        _require_free_channel(request, match)
        view = night_view(night)
        name, time = text.name(request.formatter(), view), timestamp(view.options.starts or 0, "F")
        question = _("Start **{name}** now? It is planned for {time}.", name=name, time=time)
        if view.options.weekly:
            outcome = _(
                "If it is over before then, it is also held at that time, with its sign-ups."
            )
        else:
            outcome = _("It will then not be held at that time.")
        await request.confirm(
            lines(question, outcome, owner_notice(request, match)), match.id, "early"
        )

    @button("early", Who.OWNER_OR_MODERATOR)
    async def confirm_starting(self, request: Request, match: Match[CardNight]) -> None:
        manager, panels = request.manager, request.sync.panels.open
        await drop_departed(request.bot, match)

        def is_there(user: int) -> bool:
            looking = user == request.user or panels.is_recent(
                PanelKey(match.server, user), match.id
            )
            return looking and not manager.occupying(match.server, user)

        def start(night: CardNight, step: Step) -> CardNight:
            begun = games.begin(night, step, is_there=is_there)
            _require_free_channel(request, match)
            if _is_early(request, match) and is_someone_elses(request, match):
                step.emit(StartedBy(request.user))
            return begun

        await _as_host(request, match, start)

    @button("hurry", Who.OWNER_OR_MODERATOR)
    async def press_hurry(self, request: Request, match: Match[CardNight]) -> None:
        await _as_host(request, match, games.speed_up)

    @button("computers", Who.OWNER_OR_MODERATOR)
    async def press_computers(self, request: Request, match: Match[CardNight], more: int) -> None:
        change = add_computer if more > 0 else remove_computer
        await show_to_host(request, await request.act(match, change))

    @button("stop_command", Who.OWNER_OR_MODERATOR)
    @button("abort", Who.OWNER_OR_MODERATOR)
    async def press_stop(self, request: Request, match: Match[CardNight]) -> None:
        _, night = request._, match.state
        require(not night.over, Reason.TOURNAMENT_OVER)
        view, table = night_view(night), night.table_of(request.user)
        name = text.name(request.formatter(), view)
        at_stake = table is not None and table.stage is Stage.PLAYING and table.rounds
        if night.in_lobby:
            question = _("Call off **{name}**? Its sign-ups are lost.", name=name)
        else:
            question = _(
                "Stop **{name}**? Finished games count, but nobody wins a title.", name=name
            )
        weekly = _("It will not come back next week.") if view.options.weekly else ""
        starts = view.options.starts or 0
        if weekly and night.under_way and request.time_of_day < starts:
            time = timestamp(starts, "F")
            weekly = _("The series ends, so it is not held on {time} or after.", time=time)
        rating = _("This set then counts for your rating as if you won no more rounds.")
        asked = lines(question, weekly, rating if at_stake else "", owner_notice(request, match))
        fmt, others = request.formatter(match.id), []
        if view.options.weekly and night.in_lobby:
            others = [fmt.button(_("Skip this week"), "skip")]
        elif view.options.weekly:
            others = [fmt.button(_("Stop this night only"), "aborted", 1)]
        await request.confirm(asked, match.id, "aborted", others=others)

    @button("aborted", Who.OWNER_OR_MODERATOR)
    async def confirm_stopping(
        self, request: Request, match: Match[CardNight], this_night_only: int = 0
    ) -> None:
        def close(night: CardNight, step: Step) -> CardNight:
            closed = games.close(night, step, by=request.user)
            if is_someone_elses(request, match):
                step.emit(StoppedBy(request.user))
            return replace(closed, series_goes_on=bool(this_night_only))

        await request.act(match, close)
        await show_to_host(request, match)
