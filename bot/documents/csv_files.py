"""Writes CSV files that a spreadsheet program opens in columns, with users' text as text."""

import csv
import re
import time
from codecs import BOM_UTF8
from collections.abc import Sequence
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from babel import Locale
from babel.numbers import get_decimal_symbol

from bot.platform.message import Upload

# Where a spreadsheet would see a formula, a number or a date. A formula could also start after
# a separator, in a copy of Excel that expects the other one and so splits the line elsewhere.
_NEEDS_ESCAPE = re.compile(r"""^(?=\s*\d)|(?:^|(?<=[,;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])""")
MAX_UPLOAD_BYTES = 10 * 1024 * 1024


def escape_cell(name: str) -> str:
    """Add an apostrophe wherever a spreadsheet would see a formula, a number or a date."""
    return _NEEDS_ESCAPE.sub("'", name)


class CsvEncoder:
    """Encodes one row at a time. Excel needs semicolons where decimals take a comma."""

    def __init__(self, locale: Locale) -> None:
        self._decimal = get_decimal_symbol(locale)
        self._text = StringIO()
        self._writer = csv.writer(self._text, delimiter=";" if self._decimal == "," else ",")

    def encode(self, row: Sequence[object]) -> bytes:
        self._text.seek(0)
        self._text.truncate()
        self._writer.writerow(row)
        return self._text.getvalue().encode()

    def decimal(self, number: float) -> str:
        return f"{number:g}".replace(".", self._decimal)


def csv_file(filename: str, lines: Sequence[bytes]) -> Upload:
    """The file is zipped only if it is too large for Discord otherwise."""
    if len(BOM_UTF8) + sum(map(len, lines)) <= MAX_UPLOAD_BYTES:
        return Upload(filename, b"".join([BOM_UTF8, *lines]))
    zipped = BytesIO()
    member = ZipInfo(filename, time.localtime()[:6])
    member.compress_type = ZIP_DEFLATED
    with ZipFile(zipped, "w") as archive, archive.open(member, "w") as file:
        file.writelines([BOM_UTF8, *lines])
    return Upload(f"{filename}.zip", zipped.getvalue())
