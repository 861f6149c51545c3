"""A form is described by plain values."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import discord

K = TypeVar("K")
V = TypeVar("V")

# Past this many of one form in all servers, the oldest is forgotten.
MAX_REFUSED = 500


class RefusedForms(dict[K, V]):
    """Discord keeps nothing that was typed into a form, so it waits here to be corrected."""

    def keep(self, key: K, typed: V) -> None:
        self[key] = typed
        if len(self) > MAX_REFUSED:
            del self[next(iter(self))]


class Field(NamedTuple):
    """`about` stands under the label, and `value` is filled in already."""

    label: str
    id: str
    length: int
    about: str = ""
    value: str = ""
    lines: bool = False
    required: bool = True


def modal(title: str, form_id: str, fields: Sequence[Field]) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title[:45], custom_id=form_id)
    for field in fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.id,
            style=discord.TextStyle.paragraph if field.lines else discord.TextStyle.short,
            max_length=field.length,
            default=field.value[: field.length] or None,
            required=field.required,
        )
        about = field.about[:100] or None
        form.add_item(discord.ui.Label(text=field.label[:45], description=about, component=box))
    # discord.py stores no form that has stopped. It is routed by its ID, and outlives a restart.
    form.stop()
    return form
