"""Parses and completes typed commands, using the commands that the bot has registered."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from discord import Permissions

from bot.demo.simulator.interactions import SUBCOMMANDS
from bot.demo.simulator.limits import Json
from bot.demo.simulator.world import Channel, User

TEXT, WHOLE_NUMBER, YES_OR_NO, MEMBER, CHANNEL, ROLE = 3, 4, 5, 6, 7, 8
_BOOLEANS = {"true": True, "false": False}
_OPTION = re.compile(r"(?<!\S)([a-z_-]+):", re.IGNORECASE)


class InputError(Exception):
    """The visitor's input cannot be used. The message is the hint to show them."""


class Command(NamedTuple):
    words: str
    description: str
    options: dict[str, Json]
    allowed: bool


class Suggestion(NamedTuple):
    """`text` replaces all that was typed."""

    label: str
    description: str
    text: str


class UnfinishedOption(NamedTuple):
    """The visitor is typing this option's value. `before` is the text in front of the value."""

    command: Command
    option: Json
    before: str
    typed: str

    def suggest(self, label: str, value: object) -> Suggestion:
        return Suggestion(label, "", f"{self.before}{value} ")


class Commands:
    """Holds the commands as one person sees them in one channel."""

    def __init__(self, registered: Sequence[Json], user: User, channel: Channel) -> None:
        held = channel.permissions(user)
        self._members = channel.guild.members
        self._roles = channel.guild.plain_roles
        self._channels = [c for c in channel.guild.channels.values() if c.open_to(user)]
        self._commands: list[Command] = []
        for top in registered:
            needed = Permissions(int(top.get("default_member_permissions") or 0))
            self._commands += _leaves(top, allowed=needed <= held)

    def read(self, text: str) -> tuple[str, dict[str, object]]:
        """Return the command's words and its options' values, or raise an `InputError`."""
        command, rest = self._find(text)
        if command is None:
            raise InputError(self._unknown_command_hint(text))
        if not command.allowed:
            raise InputError(f"/{command.words} needs a permission that this person does not have.")
        values: dict[str, object] = {}
        for name, typed in _split_options(command, rest):
            if name in values:
                raise InputError(f"{name}: is given twice.")
            values[name] = self._value(command.options[name], typed.strip())
        for name, option in command.options.items():
            if option.get("required") and name not in values:
                raise InputError(f"/{command.words} needs {name}: ({option['description']})")
        return command.words, values

    def unfinished(self, text: str) -> UnfinishedOption | None:
        command, _ = self._find(text)
        if not (command and command.allowed and (given := _named_options(command, text))):
            return None
        option, end = command.options[given[-1][1].lower()], given[-1].end()
        typed = text[end:].lstrip()
        if typed.endswith(" ") or (" " in typed and option["type"] not in (TEXT, MEMBER)):
            return None
        return UnfinishedOption(command, option, text[:end], typed)

    def suggestions(self, text: str) -> list[Suggestion]:
        command, rest = self._find(text)
        if not (command and command.allowed):
            return [
                Suggestion(f"/{c.words}", c.description, f"/{c.words} ")
                for c in self._matching(text)
            ]
        if value := self.unfinished(text):
            fitting = [c for c in self._choices(value.option) if value.typed.lower() in c.lower()]
            if fitting or not rest.partition(":")[2].strip().count(" "):
                return [value.suggest(choice, choice) for choice in fitting]
        before, _, start = (text if rest else text + " ").rpartition(" ")
        given = {found[1].lower() for found in _named_options(command, rest)}
        return [
            Suggestion(f"{name}:", option["description"], f"{before} {name}:")
            for name, option in command.options.items()
            if name not in given and name.startswith(start.lower())
        ]

    def _find(self, text: str) -> tuple[Command | None, str]:
        for command in self._commands:
            words = r"\s+".join(command.words.split())
            if found := re.match(rf"/\s*{words}(?!\S)", text, re.IGNORECASE):
                return command, text[found.end() :]
        return None, ""

    def _matching(self, text: str) -> list[Command]:
        start = " " + " ".join(text[1:].lower().split())
        return [each for each in self._commands if each.allowed and start in f" {each.words}"]

    def _unknown_command_hint(self, text: str) -> str:
        typed = " ".join(_OPTION.split(text[1:].lower())[0].split()[:2])
        names = [command.words for command in self._commands if command.allowed]
        meant = [each.words for each in self._matching(f"/{typed}")] or get_close_matches(
            typed, names, 1
        )
        if not (typed and meant):
            return "There is no such command. Type / to see them all."
        return (
            f"There is no /{typed}. Did you mean {_join_with_or([f'/{words}' for words in meant])}?"
        )

    def _choices(self, option: Json) -> dict[str, object]:
        if option["type"] == MEMBER:
            return {member.name: member for member in self._members}
        if option["type"] == CHANNEL:
            return {channel.name: channel for channel in self._channels if not channel.parent}
        if option["type"] == ROLE:
            return {role.name: role for role in self._roles}
        if option["type"] == YES_OR_NO:
            return dict(_BOOLEANS)
        return {str(choice["value"]): choice["value"] for choice in option.get("choices", ())}

    def _value(self, option: Json, typed: str) -> object:
        name = option["name"]
        if choices := self._choices(option):
            for choice, value in choices.items():
                if typed.casefold() in (f"{mark}{choice}".casefold() for mark in ("", "@", "#")):
                    return value
            raise InputError(f"{name}: takes {_join_with_or(list(choices))}.")
        if option["type"] == WHOLE_NUMBER:
            least, most = option.get("min_value", 0), option.get("max_value", 2**53)
            if not (re.fullmatch(r"-?\d{1,16}", typed) and least <= int(typed) <= most):
                limit = f" to {most}" if "max_value" in option else ""
                raise InputError(f"{name}: takes a whole number from {least}{limit}.")
            return int(typed)
        if not typed:
            raise InputError(f"{name}: has no value.")
        if len(typed) > (most := option.get("max_length", len(typed))):
            raise InputError(f"{name}: takes at most {most} characters.")
        return typed


def _leaves(declared: Json, allowed: bool, above: str = "") -> Iterator[Command]:
    words, options = above + declared["name"], declared.get("options", ())
    if any(option["type"] in SUBCOMMANDS for option in options):
        for option in options:
            yield from _leaves(option, allowed, f"{words} ")
    else:
        yield Command(words, declared["description"], {o["name"]: o for o in options}, allowed)


def _named_options(command: Command, text: str) -> list[re.Match[str]]:
    return [found for found in _OPTION.finditer(text) if found[1].lower() in command.options]


def _split_options(command: Command, rest: str) -> list[tuple[str, str]]:
    """A value runs up to the next option's name. A command's only option needs no name."""
    for found in _OPTION.finditer(rest):
        name = found[1].lower()
        meant = get_close_matches(name, command.options, 1, cutoff=0.75)
        if meant and meant != [name]:
            raise InputError(f"/{command.words} has no option “{name}”. Did you mean “{meant[0]}”?")
    given = _named_options(command, rest)
    ends = [found.start() for found in given] + [len(rest)]
    if stray := rest[: ends[0]].strip():
        if len(command.options) == 1 and not given and ":" not in stray:
            return [(name, stray) for name in command.options]
        takes = _join_with_or([f"{name}:" for name in command.options]) or "no options"
        raise InputError(f"/{command.words} does not understand “{stray}”. It takes {takes}")
    return [
        (found[1].lower(), rest[found.end() : end])
        for found, end in zip(given, ends[1:], strict=True)
    ]


def _join_with_or(choices: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), *choices[-1:]]))
