"""The demo as a person meets it: the real command, in a real browser, at phone width."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

# What a screen reader is given for a button that holds only a face.
CARD = re.compile(r"^\W*[A-Z][a-z]+_of_[a-z]+s\W*$")


@asynccontextmanager
async def demo(page):
    command = Path(sys.executable).with_name("kwikslag")
    process = await asyncio.create_subprocess_exec(command, "demo", stdout=asyncio.subprocess.PIPE)
    try:
        await process.stdout.readline()
        address = (await process.stdout.readline()).decode().strip()
        assert address.startswith("http://127.0.0.1:")
        await page.set_viewport_size({"width": 390, "height": 844})
        await page.goto(address)
        yield page.locator("#channel-message-list")
    finally:
        process.terminate()
        await process.wait()
    assert process.returncode == 0


async def press(channel, label):
    """Press the lowest button with this name, and wait for the page to draw the answer."""
    pattern = re.compile(rf"(^|\W){re.escape(label)}\W*$") if isinstance(label, str) else label
    before = await channel.inner_text()
    await channel.get_by_role("button", name=pattern, disabled=False).last.click()
    await expect(channel).not_to_have_text(before, use_inner_text=True, timeout=20_000)


async def test_a_whole_game_and_its_standings(page):
    Path(".env").write_text("KWIKSLAG_TURN_SECONDS=wrong\nKWIKSLAG_DATABASE=real.db")
    async with demo(page) as channel:
        await press(channel, "Deal")
        await expect(channel.locator("button img")).to_have_count(7)
        for face in await channel.locator("button img").all():
            await expect(face).to_have_js_property("naturalWidth", 128, timeout=20_000)
        for _ in range(7):
            await press(channel, CARD)
        await press(channel, "Standings")

        await expect(channel).to_contain_text(
            re.compile(r"Season 1\s*#1 Guest · \d sets?, \d round")
        )
    assert [path.name for path in Path().iterdir()] == [".env"]


async def test_the_solo_tournament_to_its_reveal(page):
    async with demo(page) as channel:
        for label in ("Solo tournament", "Ace_of_clubs", "Eight_of_hearts", "Show hand", "Next"):
            await press(channel, label)
        for _ in range(3):
            for _ in range(7):
                await press(channel, CARD)
                await press(channel, "Take the pile")
            await press(channel, "Next")
        for label in ("Reveal", "Confirm"):
            await press(channel, label)
        await expect(channel).to_contain_text("kWikslag")
        await press(channel, "My story")
        await expect(channel).to_contain_text("You learned Kwikslag")
