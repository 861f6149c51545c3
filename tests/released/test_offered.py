"""Names that a release offered stay. Add to `offered.json` at a release; never take from it."""

import json
from pathlib import Path

import click

import bot
from bot.cli import main
from tests.world import open_world


def offered_by(client):
    names = {f"python {name}" for name in bot.__all__}
    names |= {f"setting {name}" for name in bot.Settings.model_fields}
    for name, command in main.commands.items():
        flags = (p.opts[0] for p in command.params if isinstance(p, click.Option))
        names |= {f"kwikslag {name}", *(f"kwikslag {name} {flag}" for flag in flags)}
    for command in client.tree.walk_commands():
        names.add(f"/{command.qualified_name}")
        for option in getattr(command, "parameters", ()):
            values = ("", *(choice.value for choice in option.choices))
            names |= {f"/{command.qualified_name} {option.name}:{value}" for value in values}
    return names


async def test_everything_that_was_offered_still_is(tmp_path):
    released = json.loads(Path(__file__).with_name("offered.json").read_text())
    async with open_world(tmp_path / "kwikslag.db") as world:
        assert not set(released) - offered_by(world.bot)
