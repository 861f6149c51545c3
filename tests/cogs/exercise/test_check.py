"""`/tournament check` tries each call, and leaves nothing behind."""

import asyncio

import pytest

from bot.platform import permissions
from tests.playing import dealt_table, open_exercise


@pytest.fixture
def tess(world):
    return world.member("Tess", manage_events=True)


async def test_with_the_invited_permissions_every_call_works(world, tess):
    await world.bot_holds(permissions.ALL_NEEDED)
    check = await tess.slash("tournament check")

    assert check.private and check.text.count("✅") == 10 and "is ready" in check.text
    made = [len(world.calls("POST", end)) for end in ("/channels", "/threads", "/messages")]
    assert (
        made == [1, 1, 2]
        and len([c for c in world.calls("DELETE") if "webhooks" not in c.path]) == 4
    )
    assert not world.halls and not world.threads and not world.messages()


@pytest.mark.parametrize(
    ("method", "path", "status", "code", "words"),
    [
        (
            "POST",
            "/guilds/*/channels",
            403,
            60003,
            "Make a channel\nThis server requires two-factor",
        ),
        (
            "POST",
            "/guilds/*/channels",
            400,
            30013,
            "Make a channel\nThis server has all the channels",
        ),
        (
            "POST",
            "/channels/*/threads",
            400,
            160006,
            "private thread\nThis server has all the open",
        ),
        ("POST", "/channels/*/threads", 403, 50013, "permissions: Create Private Threads."),
        ("POST", "/channels/*/threads", 503, 0, "Try again in five minutes"),
        (
            "PATCH",
            "/channels/*/messages/*",
            400,
            12345,
            "Show this to whoever runs the bot: `12345",
        ),
        ("PUT", "*/permissions/*", 403, 50013, "permissions: Manage Roles."),
        ("PUT", "*/thread-members/*", 403, 50001, "❌ Let you into the thread"),
    ],
)
async def test_a_discord_error_that_no_permission_explains_comes_with_a_hint(
    world, tess, method, path, status, code, words
):
    world.fail(method, path, status, code)
    check = await tess.slash("tournament check")

    assert words in check.text and "is ready" not in check.text
    assert not world.halls and not world.threads


async def test_the_check_tells_a_channel_that_cannot_be_read_only_from_one_that_cannot_be_made(
    world, tess
):
    world.fail("POST", "/guilds/*/channels", 403, 50013, times=1)
    check = await tess.slash("tournament check")

    assert check.text.startswith("✅ Make a channel\n❌ Make it read-only")
    assert "Add Reactions" in check.text and "ask them not to type" in check.text


async def test_a_channel_that_could_not_be_deleted_is_named_and_goes_the_next_time(world, tess):
    world.fail("DELETE", "/channels/" + "[0-9]" * 19, 403, 50013)
    assert "kwikslag-check yourself" in (await tess.slash("tournament check")).text
    assert not world.member("Ann").sees(world.hall)

    world.mend()
    await tess.slash("tournament check")
    assert not world.halls


async def test_the_check_measures_edits_and_follow_ups_and_leaves_only_its_answer(world, tess):
    check = await tess.slash("tournament check")

    assert "Edits of private messages in this channel: 35 went through" in check.text
    assert "Follow-up messages in this channel: 35 went through" in check.text
    assert [message.id for message in world.messages(viewer=tess)] == [check.id]
    by_token = [c.method for c in world.env.http_requests if c.path.startswith("/webhooks")]
    assert [method for method in by_token if method != "PATCH"] == ["POST", "DELETE"] * 35


@pytest.mark.parametrize(("allowed", "warned"), [(30, False), (12, True)])
async def test_the_check_finds_a_limit_on_follow_ups_by_the_wait(
    world, tess, monkeypatch, allowed, warned
):
    send, sent = world.bot.rest.follow_ups.send, []

    async def limited(*arguments):
        if len(sent) == allowed:
            await asyncio.sleep(60)
        sent.append(await send(*arguments))
        return sent[-1]

    monkeypatch.setattr(world.bot.rest.follow_ups, "send", limited)
    await tess.slash("tournament check")
    (check,) = world.messages(viewer=tess)
    assert "is ready" in check.text and "takes about a minute" in check.text

    await world.wait(61)

    assert f"Follow-up messages in this channel: Discord allowed {allowed} in" in check.text
    assert ("will come late" in check.text) == warned and len(sent) == allowed + 1
    assert len(world.messages(viewer=tess)) == 1


@pytest.mark.parametrize(
    ("status", "code", "words"), [(400, 40094, "Discord allowed 0"), (503, 0, "did not answer")]
)
async def test_a_refused_follow_up_is_a_limit_only_if_discord_says_so(
    world, tess, status, code, words
):
    world.fail("POST", "/webhooks/*", status, code)
    assert words in (await tess.slash("tournament check")).text


async def test_the_check_uses_up_no_follow_ups_where_people_are_playing(world, tess):
    await dealt_table(world)
    check = await tess.slash("tournament check")

    assert "were not measured" in check.text and "is ready" in check.text
    assert not [call for call in world.calls("POST") if call.path.startswith("/webhooks")]


async def test_the_check_names_what_is_missing_and_who_cannot_be_silenced(world):
    trainer, _ = await open_exercise(world)
    assert "every permission" in trainer.answers[0].text
    await world.member("Root", administrator=True).click(world.find("Join"), "Join")
    await world.bot_holds(permissions.TO_PLAY)

    check = await trainer.slash("tournament check")

    assert check.private and "Manage Channels" in check.text and "cannot start" in check.text
    assert "these roles: Root's role" in check.text and "these players: Root" in check.text
    assert "Manage Channels" in (await trainer.slash("tournament next")).text
    assert not world.halls
