"""The bot suggests values while a start time or a time zone is typed."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.wording.errors import SENTENCES
from bot.wording.language import language_for, languages
from engine.errors import Reason
from tests.card_nights import lobby

ZONE = ZoneInfo("Europe/Vienna")


@pytest.fixture
def host(world):
    return world.member("Hal", manage_events=True, manage_guild=True)


async def suggested(world, host, typed, command="tournament open", option="starts"):
    world.locale = host.locale
    return await host.actor.autocomplete(world.channel, command, option, typed)


def booked(world):
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+):F>", lobby(world).text)[1]), ZONE)


@pytest.mark.parametrize("typed", ["in 3 hours", "in 2 days at 8pm"])
async def test_picking_the_suggestion_books_what_it_showed_however_much_later(world, host, typed):
    await host.slash("server timezone", zone="Wien")
    (choice,) = await suggested(world, host, typed)
    await world.wait(600)

    await host.slash("tournament open", starts=choice["value"])

    start = booked(world)
    assert choice["name"] == f"{start:%A} {start.day} {start:%B %Y %H:%M} (Europe/Vienna)"


@pytest.mark.parametrize("language", ["en-US", "nl", "de", "fr", "es-ES"])
async def test_a_suggestion_that_is_sent_as_text_books_the_same(world, host, language):
    await host.slash("server timezone", zone="Wien")
    host.locale = language
    (choice,) = await suggested(world, host, "in 2 days at 20:00")

    await host.slash("tournament open", starts=choice["name"])

    assert choice["value"] == f"<t:{booked(world).timestamp():.0f}:F>"


async def test_without_a_zone_a_time_from_now_is_shown_in_utc(world, host):
    (choice,) = await suggested(world, host, "in 30 minutes")

    assert choice["name"].endswith("(UTC)")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("whenever", "could not be read"), ("8:30", "morning or evening"), ("20:00", "time zone")],
)
async def test_the_suggestion_says_what_is_wrong_and_books_nothing(world, host, typed, cause):
    (choice,) = await suggested(world, host, typed)
    answer = await host.slash("tournament open", starts=choice["value"])

    assert cause in choice["name"] and cause in answer.text
    assert not world.rows("SELECT * FROM games")


async def test_nothing_is_suggested_before_anything_is_typed(world, host):
    assert not await suggested(world, host, " ")


@pytest.mark.parametrize("language", languages())
def test_every_error_about_a_time_fits_a_suggestion_whole(language):
    reasons = [Reason.NO_ZONE, *(reason for reason in Reason if reason.name.startswith("TIME_"))]
    sentences = [language_for(language)(SENTENCES[reason]).replace("`", "") for reason in reasons]

    assert [sentence for sentence in sentences if len(f"❌ {sentence}") > 100] == []


async def test_a_zone_is_offered_with_its_present_time_in_the_typists_language(world, host):
    host.locale = "de"
    before = discord.utils.snowflake_time((await host.slash("help")).id).astimezone(ZONE)
    (choice,) = await suggested(world, host, "austria", "server timezone", "zone")

    clock, place = choice["name"].split(" · ", 1)
    assert clock in [f"{before + timedelta(minutes=late):%H:%M}" for late in (0, 1)]
    assert place == "Wien, Österreich · Europe/Vienna"
    assert "Europe/Vienna" in (await host.slash("server timezone", zone=choice["value"])).text
