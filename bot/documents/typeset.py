"""Turns the kit's content on standard input into a PDF on standard output.

It is a process of its own, since Typst keeps what it has laid out: 170 MiB for each large kit.
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    import typst

    template = Path(__file__).with_name("kit.typ").read_bytes()
    # As data, so that nothing in a trainer's own questions is read as markup.
    pdf = typst.compile(template, sys_inputs={"kit": sys.stdin.read()}, pdf_tags=False)
    assert isinstance(pdf, bytes)
    sys.stdout.buffer.write(pdf)
