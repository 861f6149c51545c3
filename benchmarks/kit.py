"""How long the largest paper kit takes, from the command to its file."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Result
from bot.wording.language import languages
from tests.fake_discord.process import KWIKSLAG


async def largest():
    seconds = []
    with TemporaryDirectory() as folder:
        for language in languages():
            options = f"--players 250 --table-size 3 --pack wide --language {language}".split()
            began = time.monotonic()
            process = await asyncio.create_subprocess_exec(
                KWIKSLAG[0],
                "kit",
                Path(folder) / "kit.pdf",
                *options,
                stdout=asyncio.subprocess.DEVNULL,
            )
            assert await process.wait() == 0
            seconds.append(time.monotonic() - began)
    found = f"{min(seconds):.1f} to {max(seconds):.1f} s over the languages"
    yield Result("`kwikslag kit` for 250", "< 5 s", found, max(seconds) < 5)
