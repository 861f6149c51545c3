"""What a host installs: the package's dependencies, and the files that keep the bot running."""

import ast
import re
import sys
import tomllib
from configparser import ConfigParser
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from bot.platform.startup import login_delay

ROOT = Path(__file__).parents[2]


def test_systemd_never_gives_up_and_stays_under_the_days_logins():
    unit = ConfigParser()
    unit.read(ROOT / "deploy/kwikslag.service")
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    assert unit["Service"]["Restart"] == "always"
    assert 86400 / unit["Service"].getint("RestartSec") < 1000


def test_docker_starts_the_bot_again_after_a_reboot():
    assert re.findall(r"--restart (\S+)", (ROOT / "Dockerfile").read_text()) == ["unless-stopped"]


def imported_by(packages):
    for file in (file for package in packages for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def distribution_in(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_every_package_that_the_product_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    own = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    declared = set(map(distribution_in, project["project"]["dependencies"]))
    providers = packages_distributions()

    imported = set(imported_by(own)) - sys.stdlib_module_names - set(own)

    assert "discord" in imported
    assert not {m for m in imported if declared.isdisjoint(map(distribution_in, providers[m]))}


@pytest.mark.parametrize("shards", [1, 2, 16])
@pytest.mark.parametrize("seconds_a_start", [1, 11, 100])
def test_a_crash_loop_never_uses_up_the_days_logins(shards, seconds_a_start):
    left, now = 1000, 0
    while (now := now + login_delay(left, 1000, shards, resets_in=86400 - now)) < 86400:
        left, now = left - shards, min(86400, now + seconds_a_start)
    # It goes on trying after half of them are used.
    assert 0 < left < 450


def test_an_ordinary_start_does_not_wait():
    assert login_delay(900, 1000, 16, resets_in=86400) == 0
