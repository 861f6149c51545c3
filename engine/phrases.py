"""Sentences that the engine names in English, for the bot to translate."""

from collections.abc import Mapping
from typing import NamedTuple


def N_(message: str) -> str:
    """Mark a sentence for extraction where the reader's language is not yet known."""
    return message


class Phrase(NamedTuple):
    """A whole sentence and its placeholders. A `Suit` among them is given by its name.

    `if_lowest` takes its place for a sheet on which the lowest card wins.
    """

    english: str
    values: Mapping[str, object] = {}
    if_lowest: str = ""
