"""Redraw the sample pictures of docs/debrief.md: `python -m benchmarks.report_sample`."""

import shutil
from datetime import datetime
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.engine.simulated import Hall, guests
from tests.reports import report_files

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MARK = "Sample from a simulated tournament. No real people played."

if __name__ == "__main__":
    hall = Hall(guests(20)).play_out(14)
    hall.revealed()
    report = report_files(hall, created=datetime.now())[0]
    html = report.data.decode().replace("<body>", f"<body><p><mark>{MARK}</mark></p>")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 800})
        page.set_content(html)
        for name, hidden in (
            ("report-sample", "nav, section:not(#sheets, #room), #room figure:nth-child(n+5)"),
            ("report-clashes", "header, section:not(#clashes), article:nth-child(n+3)"),
        ):
            style = page.add_style_tag(content=f"{hidden} {{ display: none }}")
            page.locator("body").screenshot(path=IMAGES / f"{name}.png")
            style.evaluate("tag => tag.remove()")
