"""The simulator keeps Discord's rules: what it lets pass, the fault tests cannot find."""

import asyncio

import aiohttp
import pytest

from bot.demo.simulator.world import PRIVATE_THREAD, Attachment
from tests.fake_discord.faults import DROP, FakeDiscord
from tests.fake_discord.process import BASELINE, BotProcess, until


@pytest.fixture
async def discord():
    async with FakeDiscord() as discord:
        yield discord


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
async def call(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def call(method, path, body=None):
            async with session.request(method, f"{discord.url}/api/v10{path}", json=body) as reply:
                return reply.status, await reply.json(content_type=None), reply.headers

        yield call


def a_click(discord, channel, user):
    return discord.click(user, discord.post(channel, {"content": "A board"}), "press")


def answer(call, click, kind, **data):
    path = f"/interactions/{click.id}/{click.token}/callback"
    return call("POST", path, {"type": kind, "data": data})


async def test_discord_py_plays_on_two_shards_through_a_resume_and_a_new_identify(tmp_path):
    async with FakeDiscord() as discord:
        discord.shards = 2
        channels = [discord.add_channel(discord.add_guild()) for _ in range(2)]
        ann = discord.add_user("Ann", locale="nl")
        async with BotProcess(discord, tmp_path, BASELINE):
            asked = [discord.slash(ann, channel, "button") for channel in channels]
            assert [await command for command in asked] == [True, True]
            held = [[s.holds(c.guild) for c in channels] for s in discord.gateway.sessions.values()]
            assert held == [[True, False], [False, True]]

            discord.gateway.drop()
            replayed = [discord.click(ann, command.original, "press") for command in asked]
            assert [(click.delivered, await click) for click in replayed] == [(False, True)] * 2
            assert asked[1].original.text == "Pressed in nl"
            assert discord.gateway.counts == {"identify": 2, "resume": 2}

            discord.gateway.drop(resumable=False)
            await until(lambda: discord.gateway.counts["identify"] > 2)


async def test_an_answer_after_the_deadline_is_refused_and_counted(discord, channel, call):
    discord.deadline = 0.01
    click = a_click(discord, channel, discord.add_user("Ann"))

    assert not await click
    assert (await answer(call, click, 7, content="Late"))[1]["code"] == 10062
    assert (click.message.text, discord.counts["missed deadlines"]) == ("A board", 1)


async def test_a_token_answers_once_and_edits_until_it_expires(discord, channel, call):
    ann, bob = discord.add_user("Ann"), discord.add_user("Bob")
    click = a_click(discord, channel, ann)
    original = f"/webhooks/{discord.bot.id}/{click.token}/messages/@original"

    await answer(call, click, 4, content="Yours", flags=64)
    assert (await answer(call, click, 4, content="Again"))[1]["code"] == 40060
    await call("PATCH", original, {"content": "Edited"})
    discord.token_life = 0
    assert (await call("PATCH", original, {"content": "Too late"}))[1]["code"] == 50027

    assert [message.text for message in channel.seen_by(ann)] == ["A board", "Edited"]
    assert [message.text for message in channel.seen_by(bob)] == ["A board"]
    by_bot_token = f"/channels/{channel.id}/messages/{click.original.id}"
    assert (await call("PATCH", by_bot_token, {"content": "No"}))[1]["code"] == 10008


async def test_a_follow_up_after_a_public_deferral_is_public(discord, channel, call):
    click = a_click(discord, channel, discord.add_user("Ann"))

    await answer(call, click, 5)
    await call("POST", f"/webhooks/1/{click.token}", {"content": "A hand", "flags": 64})

    assert channel.seen_by(discord.add_user("Bob"))[-1].text == "A hand"
    assert "deprecated" in discord.invalid[0]


async def test_a_channel_takes_thirty_follow_ups_whichever_tokens_send_them(discord, channel, call):
    async def follow_up(place):
        click = a_click(discord, place, discord.add_user("Ann"))
        await answer(call, click, 6)
        return await call("POST", f"/webhooks/1/{click.token}", {"content": "More", "flags": 64})

    replies = [await follow_up(channel) for _ in range(31)]

    assert [status for status, _, _ in replies] == [200] * 30 + [429]
    assert (await follow_up(discord.add_channel(channel.guild)))[0] == 200


async def test_a_mention_in_a_private_message_notifies_nobody(discord, channel, call):
    ann = discord.add_user("Ann")
    private, public = a_click(discord, channel, ann), a_click(discord, channel, ann)

    await answer(call, private, 4, content=f"<@{ann.id}>", flags=64)
    await answer(call, public, 4, content=f"<@{ann.id}>")

    assert (private.original.pinged, public.original.pinged) == (set(), {ann.id})


@pytest.mark.parametrize(("count", "status"), [(100, 200), (101, 400)])
async def test_one_request_takes_a_hundred_overwrites(channel, call, count, status):
    rules = [{"id": str(n), "type": 1, "allow": "1024", "deny": "0"} for n in range(count)]
    body = {"name": "hall", "permission_overwrites": rules}

    assert (await call("POST", f"/guilds/{channel.guild.id}/channels", body))[0] == status
    assert (await call("PATCH", f"/channels/{channel.id}", body))[0] == status


async def test_an_overwrite_may_hold_only_what_the_bot_holds(channel, call):
    ban_members = {"id": "1", "type": 1, "allow": "4", "deny": "0"}
    body = {"name": "hall", "permission_overwrites": [ban_members]}

    assert (await call("POST", f"/guilds/{channel.guild.id}/channels", body))[0] == 403
    assert (await call("PUT", f"/channels/{channel.id}/permissions/1", ban_members))[0] == 403


async def test_a_channel_takes_five_messages_and_says_so(channel, call):
    path = f"/channels/{channel.id}/messages"
    replies = [await call("POST", path, {"content": "Hi"}) for _ in range(6)]

    assert [status for status, _, _ in replies] == [200] * 5 + [429]
    assert [headers["X-RateLimit-Remaining"] for _, _, headers in replies] == list("432100")
    assert 0 < replies[-1][1]["retry_after"] <= 5.001


async def test_the_global_limit_is_fifty_a_second(discord, call):
    replies = await asyncio.gather(*(call("GET", "/users/@me") for _ in range(60)))

    assert sum(body.get("global", False) for _, body, _ in replies) == 10
    assert discord.counts["global 429s"] == 10


def buttons(*ids):
    row = {"type": 1, "components": [{"type": 2, "custom_id": name} for name in ids]}
    return {"components": [row]}


@pytest.mark.parametrize(
    "body",
    [
        {"content": "x" * 2001},
        {"embeds": [{"description": "x" * 4097}]},
        {"embeds": [{"description": "x" * 3001}] * 2},
        buttons(*"abcdef"),
        buttons("a", "a"),
        buttons("x" * 101),
    ],
)
async def test_an_oversized_message_is_refused(discord, channel, call, body):
    assert (await call("POST", f"/channels/{channel.id}/messages", body))[1]["code"] == 50035
    assert discord.invalid and not channel.messages


async def test_a_dropped_call_took_effect_and_its_nonce_stops_a_double(discord, channel, call):
    path = f"/channels/{channel.id}/messages"
    body = {"content": "Once", "nonce": "n", "enforce_nonce": True}
    discord.failing, discord.failures = 1, [DROP]
    with pytest.raises(aiohttp.ClientError):
        await call("POST", path, body)
    discord.failing = 0
    assert len(channel.messages) == 1

    assert (await call("POST", path, body))[0] == 200
    assert len(channel.messages) == 1


async def test_only_members_see_a_private_thread_and_a_ping_adds_one(discord, channel, call):
    people = ann, bob, _ = [discord.add_user(name) for name in ("Ann", "Bob", "Cas")]
    thread = discord.add_channel(channel.guild, type=PRIVATE_THREAD, parent=channel)

    await call("PUT", f"/channels/{thread.id}/thread-members/{ann.id}")
    await call("POST", f"/channels/{thread.id}/messages", {"content": f"<@{bob.id}>"})

    assert [len(thread.seen_by(user)) for user in people] == [1, 1, 0]


async def test_an_edit_keeps_only_the_files_that_it_lists(discord, channel, call):
    files = [Attachment("a.csv", b"a"), Attachment("b.csv", b"b")]
    message = discord.post(channel, {"uploads": files})
    path = f"/channels/{channel.id}/messages/{message.id}"

    await call("PATCH", path, {"content": "Two files"})
    assert message.attachments == files
    await call("PATCH", path, {"attachments": [{"id": str(files[1].id)}]})
    assert message.attachments == files[1:]
