"""A person at the demo's page."""

import asyncio
import re
from itertools import pairwise

from playwright.async_api import expect

from bot import Settings
from bot.platform.requests.double_taps import DOUBLE_TAP_PACES

PHONE = {"width": 390, "height": 780}
CARD = re.compile(r"^[A-Z][a-z]+ of [a-z]+s( ?👍)?$")
DOUBLE_TAP_SECONDS = DOUBLE_TAP_PACES * Settings.model_fields["pace_seconds"].default
expect.set_options(timeout=30_000)


class Tab:
    def __init__(self, page):
        self.page = page
        self.messages = page.get_by_role("log")
        self.box = page.get_by_role("combobox", name="Message or command")
        self.hint = page.get_by_role("alert")
        self.channels = page.get_by_role("navigation").get_by_role("button")

    async def choose(self, title, name=""):
        await self.page.get_by_label("Your name").fill(name)
        await self.page.get_by_role("button", name=title).click()
        await expect(self.box).to_be_enabled()

    async def add_person(self, name):
        async with self.page.context.expect_page() as opening:
            await self.page.get_by_role("link", name="Add a person").click()
        other = Tab(await opening.value)
        await other.choose("Enter the server", name)
        return other

    def button(self, label):
        """The lowest that can be pressed."""
        return self.page.get_by_role("button", name=label, exact=True, disabled=False).last

    def message(self, words):
        return self.messages.get_by_role("article").filter(has_text=words).last

    async def press(self, *labels):
        for label in labels:
            await self.button(label).click()

    async def type(self, text):
        await self.box.fill(text)
        await self.box.press("Enter")

    async def sees(self, words):
        await expect(self.messages).to_contain_text(words)

    async def play_until(self, words, labels=(CARD,)):
        """Presses whatever is lit among these labels, until the words appear."""
        async with asyncio.timeout(150):
            while not await self.message(words).count():
                for label in labels:
                    await self.button(label).evaluate_all("all => all.forEach(b => b.click())")
                await asyncio.sleep(0.25)
        # The last card may have been ours, and a press straight after it counts as a double tap.
        await asyncio.sleep(DOUBLE_TAP_SECONDS)

    async def pass_the_quiz(self):
        """By trying the cards in turn."""
        stages = ("Question 1 of 2", "Question 2 of 2", "Every answer is right")
        for question, following in pairwise(stages):
            await self.sees(question)
            for card in await self.message(question).get_by_role("button", name=CARD).all():
                name = await card.get_by_role("img").get_attribute("alt")
                await card.click()
                # The table plays on in the same message, so not every change is the verdict.
                wrong = self.message(question).get_by_text("❌").get_by_alt_text(name)
                await expect(wrong.or_(self.message(following))).to_be_visible()
                if await self.message(following).count():
                    break
        await self.sees(stages[-1])
