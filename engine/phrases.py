"""The engine writes its few sentences in English, and the bot translates them."""

from collections.abc import Mapping
from typing import NamedTuple


def N_(message: str) -> str:
    """Mark a sentence for extraction where the reader's language is not yet known."""
    return message


class Phrase(NamedTuple):
    """A phrase is a whole sentence and its placeholders' values. A `Suit` is written as its name.

    `if_lowest` takes its place for a sheet on which the lowest card wins.
    """

    english: str
    values: Mapping[str, object] = {}
    if_lowest: str = ""
