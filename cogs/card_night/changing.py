"""A host changes a night that is waiting, skips a week, or removes a player."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from bot.matches.records import Match
from bot.platform.form import RefusedForms
from bot.platform.kind import Kind
from bot.platform.markup import lines, timestamp
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, Router, button
from bot.wording.errors import SENTENCES
from bot.wording.times import read_time
from bot.wording.user_text import clean_line
from cogs.card_night import schedule
from cogs.card_night.hosting import show_to_host
from cogs.card_night.screens import changes, text
from engine.card_night import entrants, planning
from engine.card_night.state import CardNight
from engine.card_night.values import Plan
from engine.card_night.views import night_view
from engine.errors import Reason, UserError, require
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.step import Step

MAX_GAMES = 20


def _plan_to_change(night: CardNight, *, series: bool) -> Plan:
    return (night.usual if series else None) or night.plan


def _as_typed(request: Request, plan: Plan) -> dict[str, str]:
    server, starts = request.server_settings, ""
    if plan.starts and server.zone:
        starts = f"{datetime.fromtimestamp(plan.starts, server.zone_or_utc):%Y-%m-%d %H:%M}"
    elif plan.starts:
        starts = timestamp(plan.starts, "F")
    sizes = {"games": str(plan.games), "table_size": str(plan.table_size)}
    return {"name": plan.name, "starts": starts, **sizes}


def _number(typed: str, least: int, most: int, reason: Reason) -> int:
    require(typed.strip().isdecimal() and least <= int(typed) <= most, reason)
    return int(typed)


def _read_start(request: Request, typed: str, old: Plan) -> float | None:
    """A time that was left as it stood keeps its seconds."""
    if typed == _as_typed(request, old)["starts"]:
        return old.starts
    zone, now = request.server_settings.zone, request.time_of_day
    return round(read_time(typed, now, zone, request._.code)) if typed else None


def _read_plan(request: Request, typed: Mapping[str, str], old: Plan) -> Plan:
    return Plan(
        clean_line(typed["name"]),
        _read_start(request, typed["starts"].strip(), old),
        _number(typed["games"], 1, MAX_GAMES, Reason.GAMES_RANGE),
        _number(typed["table_size"], MIN_SEATS, MAX_SEATS, Reason.TABLE_SIZE_RANGE),
    )


def _following(request: Request, night: CardNight) -> Plan:
    planning.require_waiting(night)
    if night.options.weekly is None:
        raise UserError(Reason.NOT_A_SERIES)
    return schedule.following_plan(night, night.options.weekly, request.time_of_day)


def _as_series(
    request: Request, night: CardNight, step: Step, plan: Plan | None = None
) -> CardNight:
    zone, now = request.server_settings.zone, request.time_of_day
    plan = plan or night.plan
    require(zone, Reason.NO_ZONE)
    # The series' own time for this week may have passed, if this night alone was moved.
    require(plan.starts is None or now < plan.starts, Reason.TIME_PAST)
    return planning.change_series(night, step, plan=plan, zone=zone or "", time_of_day=now)


class ChangingCog(RoutedCog):
    def __init__(self, router: Router, kind: Kind[Any] | None) -> None:
        super().__init__(router, kind)
        # By user and match.
        self._refused = RefusedForms[tuple[int, int], dict[str, str]]()

    @button("change", Who.OWNER_OR_MODERATOR)
    async def press_change(self, request: Request, match: Match[CardNight]) -> None:
        planning.require_waiting(match.state)
        await request.show(changes.choices(request.formatter(match.id), night_view(match.state)))

    @button("plan", Who.OWNER_OR_MODERATOR)
    async def open_form(
        self, request: Request, match: Match[CardNight], series: int, again: int = 0
    ) -> None:
        """With `again`, it holds what they last typed."""
        planning.require_waiting(match.state)
        _, fmt = request._, request.formatter(match.id)
        values = _as_typed(request, _plan_to_change(match.state, series=bool(series)))
        values |= self._refused.get((request.user, match.id), {}) if again else {}
        title = _("Change every week") if series else _("Change this night")
        await request.prompt(title, fmt.id("planned", series), *changes.fields(fmt, values))

    @button("planned", Who.OWNER_OR_MODERATOR)
    async def submit_form(self, request: Request, match: Match[CardNight], series: int) -> None:
        _, fmt, before = request._, request.formatter(match.id), match.state
        planning.require_waiting(before)
        require(request.fields, Reason.UNKNOWN_BUTTON)

        def change(night: CardNight, step: Step) -> CardNight:
            plan = _read_plan(request, request.fields, _plan_to_change(night, series=bool(series)))
            if series and night.options.weekly:
                return _as_series(request, night, step, plan)
            now = request.time_of_day
            return planning.change_night(night, step, plan=plan, time_of_day=now)

        try:
            await request.act(match, change)
        except UserError as user_error:
            self._refused.keep((request.user, match.id), request.fields)
            again = fmt.button(_("Try again"), "plan", series, 1)
            why = lines(_(SENTENCES[user_error.reason]), _("Nothing was changed."))
            await request.show(Screen(content=why, rows=((again, changes.back(fmt)),)))
            return
        self._refused.pop((request.user, match.id), None)
        moved = match.state.options.starts != before.options.starts
        done = changes.changed(fmt, night_view(match.state), series=bool(series), moved=moved)
        await show_to_host(request, match, done)

    @button("repeat", Who.OWNER_OR_MODERATOR)
    async def press_repeat(self, request: Request, match: Match[CardNight], weekly: int) -> None:
        _ = request._
        if weekly:
            await request.act(match, partial(_as_series, request))
            done = _("It now comes back every week.")
        else:
            await request.act(match, planning.stop_repeating)
            done = _("This night is still held, and is the last of the series.")
        await show_to_host(request, match, done)

    @button("skip", Who.OWNER_OR_MODERATOR)
    async def press_skip(self, request: Request, match: Match[CardNight]) -> None:
        _, night = request._, match.state
        starts = round(_following(request, night).starts or 0)
        time, following = timestamp(night.options.starts or 0, "F"), timestamp(starts, "F")
        question = _(
            "Skip **{name}** on {time}? The next is on {following}. Those who signed up are told, "
            "and stay signed up.",
            name=text.name(request.formatter(), night_view(night)),
            time=time,
            following=following,
        )
        await request.confirm(question, match.id, "skipped", starts)

    @button("skipped", Who.OWNER_OR_MODERATOR)
    async def confirm_skipping(
        self, request: Request, match: Match[CardNight], starts: int
    ) -> None:
        """`starts` is the time that they agreed to, so that a second press skips no second week."""

        def skip(night: CardNight, step: Step) -> CardNight:
            following, now = _following(request, night), request.time_of_day
            require(round(following.starts or 0) == starts, Reason.STALE)
            return planning.skip_week(night, step, following=following, time_of_day=now)

        await request.act(match, skip)
        _, told = request._, changes.who_is_told(request.formatter(), night_view(match.state))
        await show_to_host(request, match, lines(_("This week is skipped."), told))

    @button("remove_command", Who.OWNER_OR_MODERATOR)
    async def remove(self, request: Request, match: Match[CardNight], user: int) -> None:
        await request.act(match, partial(entrants.remove, user=user))
        fmt = request.formatter(match.id)
        await request.send(changes.removed(fmt, night_view(match.state), user))

    @button("readmit", Who.OWNER_OR_MODERATOR)
    async def press_let_in(self, request: Request, match: Match[CardNight], user: int) -> None:
        """A `user` of 0 stands for everyone who was removed."""
        _ = request._
        await request.act(match, partial(entrants.readmit, user=user or None))
        await show_to_host(request, match, _("They may come back now."))
