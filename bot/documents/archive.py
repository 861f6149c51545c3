"""A CSV file of any length, zipped as it is written, in parts that Discord accepts."""

import time
from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.platform.message import Upload

MAX_UPLOAD = 10 * 1024 * 1024
# Room for what the compressor has yet to give out, and for the end of the archive.
_SPARE = 256 * 1024


class SplitArchive:
    """Each part starts with the heading, so that it can be opened by itself."""

    def __init__(self, stem: str, heading: bytes) -> None:
        self._stem, self._heading = stem, heading
        self._parts: list[bytes] = []
        self._open_part()

    def write(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            if self._packed.tell() + _SPARE > MAX_UPLOAD:
                self._close_part()
                self._open_part()
            self._member.write(line)

    def finish(self) -> tuple[Upload, ...]:
        """A file that is small enough comes unzipped."""
        self._close_part()
        if (count := len(self._parts)) > 1:
            parts = enumerate(self._parts, 1)
            return tuple(Upload(f"{self._stem}-{n}-of-{count}.zip", part) for n, part in parts)
        with ZipFile(BytesIO(self._parts[0])) as archive:
            [member] = archive.infolist()
            if member.file_size <= MAX_UPLOAD:
                return (Upload(member.filename, archive.read(member)),)
        return (Upload(f"{member.filename}.zip", self._parts[0]),)

    def _open_part(self) -> None:
        number = f"-{len(self._parts) + 1}" if self._parts else ""
        member = ZipInfo(f"{self._stem}{number}.csv", time.localtime()[:6])
        member.compress_type = ZIP_DEFLATED
        self._packed = BytesIO()
        self._archive = ZipFile(self._packed, "w")
        self._member = self._archive.open(member, "w")
        self._member.write(self._heading)

    def _close_part(self) -> None:
        self._member.close()
        self._archive.close()
        self._parts.append(self._packed.getvalue())
