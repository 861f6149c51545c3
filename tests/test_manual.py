"""The reference lists what the product offers, and the manual's links lead somewhere."""

import re
from pathlib import Path

import click
import pytest

from bot import Settings
from bot.cli import main
from tests.world import open_world

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
PERMISSIONS = {
    "for everyone": None,
    "that take Manage Events": "manage_events",
    "that take Manage Server": "manage_guild",
    "that take Timeout Members": "moderate_members",
}


def rows(heading):
    """Return the other cells of each row under this heading of the reference, by the first."""
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    found = re.findall(r"^\| `(.+?)` \|(.*)\|(.*)\|$", section, re.MULTILINE)
    return {name: (second.strip(), third.strip()) for name, second, third in found}


async def test_the_reference_has_every_command_with_its_permission_options_and_ranges(tmp_path):
    listed = {
        name: (permission, options)
        for heading, permission in PERMISSIONS.items()
        for name, (_, options) in rows(f"Commands {heading}").items()
    }
    async with open_world(tmp_path / "kwikslag.db") as world:
        commands = [each for each in world.bot.tree.walk_commands() if hasattr(each, "parameters")]

    assert set(listed) == {f"/{command.qualified_name}" for command in commands}
    for command in commands:
        permission, options = listed[f"/{command.qualified_name}"]
        needed = (command.root_parent or command).default_permissions or ()
        assert next((flag for flag, held in needed if held), None) == permission
        names = {option.name for option in command.parameters}
        choices = {choice.value for option in command.parameters for choice in option.choices}
        assert set(re.findall("`(.+?)`", options)) == names | choices, command.qualified_name
        for option in command.parameters:
            if option.type.name == "integer" and option.max_value:
                assert f"`{option.name}`: {option.min_value}–{option.max_value}" in options


def test_the_reference_has_the_whole_command_line():
    listed = {
        name: set(re.findall("`(--.+?)`", row[1])) for name, row in rows("Command line").items()
    }

    assert listed == {
        f"kwikslag {name}": {p.opts[0] for p in command.params if isinstance(p, click.Option)}
        for name, command in main.commands.items()
    }


def test_the_reference_has_every_setting_with_its_default():
    listed = {name: default.strip("`") for name, (default, _) in rows("Settings").items()}

    assert listed == {
        field.validation_alias or f"KWIKSLAG_{name.upper()}": str(field.default or "").lower()
        for name, field in Settings.model_fields.items()
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_its_heading(page):
    for link in re.findall(r"\]\((?!https:)(.+?)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page

        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
