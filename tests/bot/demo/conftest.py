import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import Settings
from bot.demo.run import demo
from tests.browsing import PHONE, Tab


@pytest.fixture
async def address(monkeypatch, errors):
    """The demo in this process, with short pauses."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    quick = Settings(pace_seconds=0.05, object_seconds=0.5, dispute_seconds=0.5, seed=1)
    async with demo(quick) as address:
        yield address


@pytest.fixture
async def new_tab(page):
    """Every tab must load all that it asks for, from loopback, and throw nothing."""
    context = await page.context.browser.new_context(viewport=PHONE)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: faults.append((line.text, line.location["url"])))
    context.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url))

    async def new_tab(address):
        opened = await context.new_page()
        await opened.goto(address)
        return Tab(opened)

    yield new_tab
    await context.close()
    assert not faults


@pytest.fixture
async def tab(address, new_tab):
    return await new_tab(address)
