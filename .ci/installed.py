"""Plays a game and a daily deal with the installed Kwikslag. Run it from outside the checkout."""

import asyncio
import re

import aiohttp

import bot
from bot import Settings
from bot.demo.run import demo

BUTTON = re.compile(r'data-message="(\d+)" data-id="(k1:(\w+):[^"]+)" >')


class Tab:
    """The demo's page, without a browser."""

    def __init__(self, socket):
        self.socket = socket

    async def until(self, words):
        """Returns the next message that is drawn with these words."""
        async with asyncio.timeout(60):
            while True:
                view = (await self.socket.receive_json()).get("view", {})
                for html in view.get("changed", {}).values():
                    if words in html:
                        return html

    async def press(self, verb, words):
        message, button, _ = next(
            b for b in BUTTON.findall(await self.until(words)) if b[2] == verb
        )
        await self.socket.send_json({"do": "press", "message": message, "id": button})

    async def type(self, command, answer):
        await self.socket.send_json({"do": "send", "text": command})
        return await self.until(answer)


async def main():
    assert "site-packages" in bot.__file__
    settings = Settings(pace_seconds=0, turn_seconds=0)
    async with demo(settings) as address, aiohttp.ClientSession(raise_for_status=True) as session:
        page = await session.post(address + "start", data={"choice": "game", "name": "Ann"})
        await session.get(address + "page.js")
        tab = Tab(await session.ws_connect(page.url / "live"))
        await tab.press("deal", "Only you")
        for number in range(1, 10):
            await tab.press("play", f"Round {number} of 9</div></div>")
        await tab.until("Play again")
        assert "Ann" in await tab.type("/standings", "Season 1")

        await tab.socket.send_json({"do": "send", "text": "/daily"})
        await tab.press("begin_try", "You have one try")
        for set_number in range(1, 4):
            if set_number > 1:
                await tab.press("next_set", f"for set {set_number} of 3")
            for number in range(1, 10):
                await tab.press("play", f"Round {number} of 9</div></div>")
        await tab.until("Your place so far")

        # These need the files that are not Python: a catalogue and the report's template.
        await tab.type("/server language nl", "/server language")
        await tab.type("/tournament create computers:6 games:1", "Kwikslag-toernooi")
        # By phase, since an earlier command's panel is redrawn too.
        for phase in "Learning", "Game 1 of 1", "Survey":
            await tab.type("/tournament next", phase)
        await tab.type("/tournament report", ".html")
    print("The installed package played a game and a daily deal.")


asyncio.run(main())
