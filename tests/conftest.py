import gc
import logging
import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector from going over the loaded modules, as `kwikslag run` does."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    """A developer's own token or `.env` must never reach a test."""
    for name in list(os.environ):
        if name.upper().startswith(("KWIKSLAG_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def errors(caplog):
    """Logged errors fail the test, unless it takes them out with `errors.clear()`."""

    class Errors(list, logging.Handler):
        __hash__ = object.__hash__
        __eq__ = object.__eq__

        def emit(self, record):
            self.append(self.format(record))

    found = Errors()
    logging.Handler.__init__(found, logging.ERROR)
    logging.getLogger().addHandler(found)
    yield found
    logging.getLogger().removeHandler(found)
    assert not list(found)


@pytest.fixture
async def page():
    """A page in the machine's own Chromium. Under CI a missing browser is a failure."""
    from playwright.async_api import async_playwright

    browsers = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    chromium = next(filter(None, browsers), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        yield await browser.new_page()
        await browser.close()
