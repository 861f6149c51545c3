"""A bot as a process of its own, always pointed at the simulator."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

KWIKSLAG = (str(Path(sys.executable).with_name("kwikslag")), "run")
BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))


async def until(holds, seconds=30, every=0.02):
    """Waits for the condition, and returns its value."""
    async with asyncio.timeout(seconds):
        while not (value := holds()):
            await asyncio.sleep(every)
    return value


class BotProcess:
    """`async with` starts it and waits until it is ready. Settings go by their field's name."""

    def __init__(self, discord, folder, command=KWIKSLAG, **settings):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.database = self.folder / "kwikslag.db"
        self.settings = settings
        self.log = []
        self._process = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.stop(signal.SIGKILL)
            raise
        return self

    async def __aexit__(self, kind, error, traceback):
        await self.stop(signal.SIGKILL)
        if error:
            error.add_note("The end of the bot's log:\n" + "\n".join(self.log[-40:]))

    @property
    def pid(self):
        return self._process.pid

    async def launch(self):
        settings = self.settings | {"database": self.database, "stand_in": self.discord.url}
        environment = {k: v for k, v in os.environ.items() if not k.startswith("KWIKSLAG_")}
        environment |= {f"KWIKSLAG_{name.upper()}": str(v) for name, v in settings.items()}
        # A host's Python keeps its bytecode; compiling discord.py anew would triple each start.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._ready = asyncio.Event()
        self._process = await asyncio.create_subprocess_exec(
            *self.command,
            cwd=self.folder,
            env=environment | {"DISCORD_TOKEN": self.discord.token},
            # A test run that a shell started in the background would pass on ignoring Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read())

    async def start(self):
        """Returns the seconds from launch to ready."""
        began = time.monotonic()
        await self.launch()
        await asyncio.wait_for(self._ready.wait(), 60)
        assert not self._reader.done(), "The bot ended:\n" + "\n".join(self.log[-40:])
        return time.monotonic() - began

    def send(self, number):
        if self._process.returncode is None:
            self._process.send_signal(number)

    async def stop(self, number=signal.SIGTERM):
        self.send(number)
        return await self.ended()

    async def ended(self):
        """Returns the exit status."""
        async with asyncio.timeout(30):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def _read(self):
        async for line in self._process.stdout:
            self.log.append(line.decode().rstrip())
            if b"Ready" in line:
                self._ready.set()
        self._ready.set()
