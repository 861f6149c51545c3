"""Runs Typst on standard input. `pdf` writes the kit, and `missing` the characters with no font.

It is a process of its own, since Typst keeps what it has laid out: 170 MiB for each large kit.
"""

import sys
from pathlib import Path


def _pdf(kit: str) -> bytes:
    import typst

    template = Path(__file__).with_name("kit.typ").read_bytes()
    # As data, so that nothing in a trainer's own questions is read as markup.
    pdf = typst.compile(template, sys_inputs={"kit": kit}, pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def _characters_without_font(characters: str) -> bytes:
    """An ordinary PDF gets a box for a character without a font, but PDF/A refuses it."""
    import typst

    fonts, missing = typst.Fonts(), ""
    for character in characters:
        try:
            typst.compile(
                b"#sys.inputs.character",
                font_paths=fonts,
                sys_inputs={"character": character},
                pdf_standards="a-2b",
                timestamp=0,
            )
        except typst.TypstError:
            missing += character
    return missing.encode()


if __name__ == "__main__":
    job = {"pdf": _pdf, "missing": _characters_without_font}[sys.argv[1]]
    sys.stdout.buffer.write(job(sys.stdin.buffer.read().decode()))
