"""Writes the ready-made kits, each of which serves any group of up to seven tables.

`make kits` runs this.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

from bot.documents.kit import KitTable, content_of, typeset_kit
from bot.wording import paper
from bot.wording.language import ENGLISH, language_for, languages
from engine.rules import MAX_SEATS
from engine.sheets import CLASSIC


def contents() -> dict[str, dict[str, object]]:
    """Return each kit by its file's name. Its `stamp` changes whenever its pages would."""
    template, kits = Path(__file__).with_name("kit.typ").read_text("utf-8"), {}
    for code, size in (*((code, "a4") for code in languages()), (ENGLISH, "letter")):
        _ = language_for(code)
        tables = [
            KitTable(sheet, MAX_SEATS, 1, paper.moves_in_any_ring(_, number, len(CLASSIC)))
            for number, sheet in enumerate(CLASSIC, 1)
        ]
        content = content_of(_, tables, paper.needs_of_any_group(_), size)
        stamp = sha256((template + json.dumps(content)).encode()).hexdigest()[:16]
        kits[f"kwikslag-{code}-{size}.pdf"] = content | {"stamp": stamp}
    return kits


if __name__ == "__main__":
    for name, content in contents().items():
        Path(sys.argv[1], name).write_bytes(typeset_kit(content))
