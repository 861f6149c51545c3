"""This cog answers `/moderate`."""

from collections.abc import AsyncIterator
from functools import partial

import discord
from discord import app_commands

from bot.platform import suggestions
from bot.platform.client import Kwikslag
from bot.platform.markup import escape, lines, user_link
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.platform.suggestions import Suggestion
from bot.storage import league, results, voiding
from bot.storage.history import recent_first
from bot.storage.results import LeagueEvent
from bot.wording.language import language_for
from bot.wording.user_text import clean_line, isolate
from cogs.league.kind import SeasonKind
from cogs.standings.points import event_name
from engine import actions
from engine.errors import Reason, UserError, require
from engine.phrases import N_

PERMISSION = "moderate_members"


async def _offered(interaction: discord.Interaction[Kwikslag]) -> AsyncIterator[Suggestion]:
    bot, _ = interaction.client, language_for(interaction.locale.value)
    database, server = bot.manager.store.database, interaction.guild_id or 0
    async for event in recent_first(lambda limit: results.events(database, server, limit=limit)):
        name = event_name(bot, _, event)
        label = f"{isolate(clean_line(name))} · {event.date}"
        yield Suggestion(event.id, label, (name, event.date))


async def _event(request: Request, event_id: int | None) -> LeagueEvent:
    if event := await results.event(request.database, request.server, event_id or 0):
        return event
    raise UserError(Reason.NO_SUCH_EVENT)


async def _require_voidable(request: Request, event: LeagueEvent, player: int) -> int:
    """Return how many results it would void. One try at today's deal need not wait for midnight."""
    state = (await request.manager.get(request.server, event.id)).state
    require(state.over or (player and not state.under_way), Reason.EVENT_UNFINISHED)
    count = await results.count_unvoided(request.database, event.id, player)
    require(count, Reason.NOTHING_TO_VOID)
    return count


def _in_words(request: Request, event: LeagueEvent) -> str:
    return f"**{escape(event_name(request.bot, request._, event))} · {event.date}**"


def _redraw_standings(request: Request) -> None:
    """Only today's deal has standings that are still kept up to date."""
    for match in request.manager.in_progress(request.server):
        if request.sync.kind_of(match).season_of_points(match) and not match.state.under_way:
            request.sync.redraw(match)


class ModerationCog(RoutedCog):
    # A moderator who banned themselves must be able to undo that.
    open_to_banned = True

    moderate = app_commands.Group(
        name="moderate",
        description=N_("Ban a player, or void a result."),
        default_permissions=discord.Permissions(moderate_members=True),
    )

    @moderate.command(description=N_("Keep a player out of all play and standings here."))
    @app_commands.describe(player=N_("Which player."))
    @with_request
    async def ban(self, request: Request, player: discord.User) -> None:
        _, manager, who = request._, request.manager, user_link(player.id)
        request.require_permission(PERMISSION)
        require(not player.bot, Reason.NOT_A_PERSON)
        await manager.bans.add(request.server, player.id)
        entered = [m for m in manager.in_progress(request.server) if player.id in m.state.names]
        for match in entered:
            await request.act(match, partial(actions.remove_user, user=player.id))
        _redraw_standings(request)
        done = _("{player} is banned from all play and standings in this server.", player=who)
        taken_out = _("They were taken out of the games and lobbies that they were in.")
        undo = _("`/moderate unban` brings their results back.")
        await request.say(lines(done, taken_out if entered else "", undo))

    @moderate.command(description=N_("Let a banned player play again, with their results."))
    @app_commands.describe(player=N_("Which player."))
    @with_request
    async def unban(self, request: Request, player: discord.User) -> None:
        _, bans, who = request._, request.manager.bans, user_link(player.id)
        request.require_permission(PERMISSION)
        if not bans.is_banned(request.server, player.id):
            return await request.say(_("{player} is not banned here.", player=who))
        await bans.remove(request.server, player.id)
        _redraw_standings(request)
        return await request.say(
            _("{player} may play again, and their results are back in the standings.", player=who)
        )

    @moderate.command(description=N_("Take a card night or a daily deal out of the standings."))
    @app_commands.describe(
        event=N_("Which card night or daily deal."),
        player=N_("Whose result. If left out, everyone's."),
    )
    @with_request
    async def void(self, request: Request, event: str, player: discord.User | None = None) -> None:
        _, user = request._, player.id if player else 0
        request.require_permission(PERMISSION)
        found = await _event(request, await suggestions.find(_offered(request.interaction), event))
        count, name = await _require_voidable(request, found, user), _in_words(request, found)
        if player:
            question = _(
                "Void the result of {player} in {event}? The others are then placed as if they "
                "had not played.",
                player=player.mention,
                event=name,
            )
        else:
            question = _.ngettext(
                "Void {event}, with its {count} result?",
                "Void {event}, with its {count} results?",
                count,
                event=name,
            )
        outcome = _("That changes totals, ratings, points and titles, and cannot be undone.")
        await request.confirm(lines(question, outcome), 0, "voided", found.id, user)

    @void.autocomplete("event")
    async def offer_events(
        self, interaction: discord.Interaction[Kwikslag], typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggestions.choices(_offered(interaction), typed)

    @button("voided", Who.ANYONE)
    async def confirm_voiding(self, request: Request, no_match: int, key: int, player: int) -> None:
        _, server, database = request._, request.server, request.database
        request.require_permission(PERMISSION)
        async with request.manager.lock(server):
            event = await _event(request, key)
            count = await _require_voidable(request, event, player)
            champions = await league.champions(database, server, event.season)
            now = request.time_of_day
            await voiding.void(database, server, event, player or None, request.person, now)
        if champions != await league.champions(database, server, event.season):
            await request.sync.kind(SeasonKind).announce_new_champion(server, event.season)
        _redraw_standings(request)
        name, who = _in_words(request, event), user_link(player)
        if player:
            done = _("The result of {player} in {event} is void.", player=who, event=name)
        else:
            done = _.ngettext(
                "{event} is void, with its {count} result.",
                "{event} is void, with its {count} results.",
                count,
                event=name,
            )
        await request.show(Screen(content=lines(done, _("Its standings say that you voided it."))))
