"""Running a league as its admins would."""

import csv
import io
from datetime import UTC, datetime

from tests.card_nights import lobby, play_game


def admin(world):
    powers = ("manage_guild", "manage_roles", "manage_events", "moderate_members")
    return world.member("Max", **dict.fromkeys(powers, True))


def holders(world, role):
    members = world.env.backend.get_guild(world.guild.id).members
    return {user for user, member in members.items() if role.id in member.role_ids}


def utc(*date):
    return datetime(*date, tzinfo=UTC).timestamp()


async def play_night(world, host, players, name="Cup"):
    await host.slash("tournament open", games=1, name=name)
    for player in players:
        await player.click(lobby(world), "Join")
    await host.slash("tournament next")
    await play_game(players, 1)


async def void(moderator, event, **options):
    question = await moderator.slash("moderate void", event=event, **options)
    return await moderator.click(question, "Confirm")


def exported(world, message, name, separator=","):
    text = world.files(message, f"{name}.csv").removeprefix("\ufeff")
    return list(csv.reader(io.StringIO(text), delimiter=separator))
