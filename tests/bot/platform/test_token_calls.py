"""The calls that are made with plain JSON must be the ones that discord.py would make."""

from types import SimpleNamespace

import discord
import pytest
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from hypothesis import given
from hypothesis import strategies as st

from bot.platform import token_calls
from bot.platform.message import Button, MemberMenu, Screen

TEXTS = st.sampled_from(["", "Your turn", "two\nlines", "é" * 90])
BUTTONS = st.builds(
    Button,
    label=TEXTS,
    id=st.just("k1:play:1:0:3:K♠"),
    style=st.sampled_from([discord.ButtonStyle(number) for number in (1, 2, 3, 4)]),
    enabled=st.booleans(),
    emoji=st.sampled_from([None, "👀", "☝️", "<:King_of_spades:1588159283776716833>"]),
)
ROWS = st.lists(BUTTONS, max_size=5).map(tuple) | st.just((MemberMenu("Who?", "k1:who:1", 3),))
SCREENS = st.builds(
    Screen,
    title=TEXTS,
    text=TEXTS,
    content=TEXTS,
    notice=TEXTS,
    footer=TEXTS,
    colour=st.sampled_from([0x607D8B, 0xF9A825]),
    rows=st.lists(ROWS, max_size=5).map(tuple),
    pings=st.sampled_from([(), (), (7,)]),
    layout=st.sampled_from([True, True, False]),
).filter(lambda screen: screen.text or screen.content)


class Sent(Exception):
    """It carries a call's method, address and JSON."""


class Recorder(AsyncWebhookAdapter):
    async def request(self, route, session, *, payload=None, **options):
        raise Sent(route.method, route.url, payload)


def click():
    client = discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    )
    client.http._HTTPClient__session = SimpleNamespace()
    data = {"id": "5", "application_id": "9", "type": 3, "token": "secret", "version": 1}
    return discord.Interaction(data=data | {"attachment_size_limit": 1}, state=client._connection)


async def sent_by(call):
    usual = async_context.set(Recorder())
    try:
        with pytest.raises(Sent) as sent:
            await call
    finally:
        async_context.reset(usual)
    method, address, payload = sent.value.args
    # discord.py says that a message is not read aloud, which an edit cannot change.
    (payload or {}).get("data", payload or {}).pop("tts", None)
    return method, address, payload


@given(SCREENS)
async def test_a_click_is_answered_as_discord_py_would(screen):
    expected = await sent_by(click().response.edit_message(**screen.to_edit()))

    assert await sent_by(token_calls.update_clicked(click(), screen)) == expected


@given(SCREENS)
async def test_a_panel_is_edited_as_discord_py_would(screen):
    expected = await sent_by(click().edit_original_response(**screen.to_edit()))

    assert await sent_by(token_calls.edit_original(click().followup, screen)) == expected


async def test_an_answer_is_deleted_as_discord_py_would():
    expected = await sent_by(click().delete_original_response())

    assert await sent_by(token_calls.delete_original(click().followup)) == expected
