"""How soon the demo can be played."""

import asyncio
import os
import time

from benchmarks.harness import Result
from tests.fake_discord.process import KWIKSLAG


async def ready():
    # A host's Python keeps its bytecode.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    seconds = []
    for _ in range(5):
        began = time.monotonic()
        process = await asyncio.create_subprocess_exec(
            KWIKSLAG[0], "demo", stdout=asyncio.subprocess.PIPE, env=environment
        )
        assert b"Open this page" in await process.stdout.readline()
        seconds.append(time.monotonic() - began)
        process.terminate()
        await process.wait()
    found = f"{min(seconds):.1f} to {max(seconds):.1f} s in five starts"
    yield Result("`kwikslag demo` to its address", "≤ 3 s", found, max(seconds) <= 3)
