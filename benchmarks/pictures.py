"""Redraw the manual's pictures: `python -m benchmarks.pictures`."""

import asyncio
import shutil
from datetime import datetime
from pathlib import Path

from playwright.async_api import async_playwright

from bot import Settings
from bot.demo.run import demo
from tests.browsing import CARD, PHONE, Tab
from tests.engine.simulated import Hall, guests
from tests.reports import reflect, report_files

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MARK = "Sample from a simulated tournament. No real people played."
INTENTIONS = [
    "Ask how things are done before I assume.",
    "Explain our habits to new colleagues.",
    "Say when I am confused.",
    "Think of other rules before bad will.",
    "Watch longer before I object.",
]
HIDDEN = {
    "report-first-page": "main",
    "report-sample": "header, nav, section:not(#sheets, #room), #room figure:nth-child(n+5)",
    "report-clashes": "header, nav, .headline, section:not(#clashes), article:nth-child(n+3)",
}


async def draw_report(browser):
    hall = Hall(guests(20)).play_out(14).answer_at_random()
    hall.revealed()
    html = report_files(reflect(hall, INTENTIONS), created=datetime.now())[0].data.decode()
    page = await browser.new_page()
    for name, hidden in HIDDEN.items():
        await page.set_viewport_size({"width": 760 if hidden == "main" else 960, "height": 600})
        await page.set_content(html.replace("<body>", f"<body><p><mark>{MARK}</mark></p>"))
        await page.add_style_tag(content=f"{hidden} {{ display: none }}")
        await page.locator("body").screenshot(path=IMAGES / f"{name}.png")


async def draw_demo(browser):
    async with demo(Settings(seed=1)) as address:
        tab = Tab(await browser.new_page(viewport=PHONE | {"height": 600}))
        await tab.page.goto(address)
        await tab.choose("Play a game", "Ann")
        await tab.press("Deal")
        await asyncio.sleep(1)  # Any sooner, and a card is taken for a double tap.
        await tab.press(CARD)
        await tab.sees("Round 2")
        await tab.button(CARD).wait_for()
        await asyncio.sleep(4)
        await tab.page.screenshot(path=IMAGES / "demo.png")


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        await draw_report(browser)
        await draw_demo(browser)


if __name__ == "__main__":
    asyncio.run(main())
