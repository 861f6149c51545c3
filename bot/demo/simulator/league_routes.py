"""Serves the routes for a champion's role, and for a server's scheduled events."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from bot.demo.simulator.limits import ApiError, Json, check_length, require
from bot.demo.simulator.world import Guild, Role, clock, snowflake

if TYPE_CHECKING:
    from bot.demo.simulator.server import Simulator

SCHEDULED, ACTIVE, COMPLETED, CANCELLED = 1, 2, 3, 4
_NEXT_STATUSES = {SCHEDULED: (SCHEDULED, ACTIVE, CANCELLED), ACTIVE: (ACTIVE, COMPLETED)}


def _guild(discord: Simulator, guild: str, permission: str) -> Guild:
    found = discord.guilds[int(guild)]
    if not getattr(found.permissions(discord.bot), permission):
        raise ApiError(403, 50013, "Missing Permissions")
    return found


def _role(discord: Simulator, guild: str, role: str) -> Role:
    for each in _guild(discord, guild, "manage_roles").plain_roles:
        if each.id == int(role):
            return each
    raise ApiError(404, 10011, "Unknown Role")


def read_member(discord: Simulator, body: Json, guild: str, user: str) -> Json:
    return discord.guilds[int(guild)].member_json(discord.users[int(user)])


def give_role(discord: Simulator, body: Json, guild: str, user: str, role: str) -> None:
    _role(discord, guild, role).holders.add(int(user))


def take_role(discord: Simulator, body: Json, guild: str, user: str, role: str) -> None:
    _role(discord, guild, role).holders.discard(int(user))


def read_events(discord: Simulator, body: Json, guild: str) -> list[Json]:
    events = discord.guilds[int(guild)].events.values()
    return [event for event in events if event["status"] in _NEXT_STATUSES]


def _check_event(event: Json, body: Json) -> None:
    check_length(event["name"], 100, "name", least=1)
    check_length(event["entity_metadata"]["location"], 100, "location", least=1)
    require(bool(event.get("scheduled_end_time")), "an external event needs an end")
    if starts := body.get("scheduled_start_time"):
        require(datetime.fromisoformat(starts).timestamp() > clock.now(), "it starts in the past")


def create_event(discord: Simulator, body: Json, guild: str) -> Json:
    event: Json = body | {"id": str(snowflake()), "guild_id": guild, "status": SCHEDULED}
    _check_event(event, body)
    _guild(discord, guild, "create_events").events[event["id"]] = event
    return event


def edit_event(discord: Simulator, body: Json, guild: str, event: str) -> Json:
    events = _guild(discord, guild, "create_events").events
    changed = events[event] | body
    require(changed["status"] in _NEXT_STATUSES.get(events[event]["status"], ()), "status")
    _check_event(changed, body)
    events[event] = changed
    return changed


def delete_event(discord: Simulator, body: Json, guild: str, event: str) -> None:
    del _guild(discord, guild, "create_events").events[event]


ROUTES = [
    ("GET", "/guilds/{guild}/members/{user}", read_member),
    ("PUT", "/guilds/{guild}/members/{user}/roles/{role}", give_role),
    ("DELETE", "/guilds/{guild}/members/{user}/roles/{role}", take_role),
    ("GET", "/guilds/{guild}/scheduled-events", read_events),
    ("POST", "/guilds/{guild}/scheduled-events", create_event),
    ("PATCH", "/guilds/{guild}/scheduled-events/{event}", edit_event),
    ("DELETE", "/guilds/{guild}/scheduled-events/{event}", delete_event),
]
