"""Where a sentence names a command, as in `/table start`, Discord shows one that can be pressed."""

import re
from collections.abc import Mapping
from functools import partial

from bot.wording.language import Language, language_for

_COMMAND = re.compile(r"`/(?P<name>(?P<top>[a-z-]+)(?: [a-z-]+)?)(?: (?P<options>[^`]+))?`")


class MentioningLanguages:
    """`ids` gives each top-level command's ID, which Discord chose when it was registered."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        self._ids = ids
        self._languages: dict[str, Language] = {}

    def for_locale(self, locale: str) -> Language:
        plain = language_for(locale)
        if plain.code not in self._languages:
            self._languages[plain.code] = plain.rewritten(partial(_COMMAND.sub, self._mention))
        return self._languages[plain.code]

    def _mention(self, command: re.Match[str]) -> str:
        """A mention cannot hold options, so they follow it."""
        options = f" `{command['options']}`" if command["options"] else ""
        return f"</{command['name']}:{self._ids[command['top']]}>{options}"
