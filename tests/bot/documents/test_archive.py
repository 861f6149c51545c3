from io import BytesIO
from random import Random
from zipfile import ZipFile

from bot.documents.archive import MAX_UPLOAD, SplitArchive


def test_lines_too_many_for_one_zip_come_in_parts_that_each_fit_and_have_the_heading():
    """Random bytes do not shrink, so the compressor holds back as much as it ever will."""
    chance = Random(1)
    lines = [chance.randbytes(1000) for _ in range(22_000)]
    archive = SplitArchive("rounds", b"heading")
    archive.write(lines)
    parts = archive.finish()

    assert [part.filename for part in parts] == [f"rounds-{n}-of-3.zip" for n in (1, 2, 3)]
    assert all(len(part.data) <= MAX_UPLOAD for part in parts)
    names = ["rounds.csv", "rounds-2.csv", "rounds-3.csv"]
    files = [ZipFile(BytesIO(p.data)).read(name) for p, name in zip(parts, names, strict=True)]
    assert all(file.startswith(b"heading") for file in files)
    assert b"".join(file.removeprefix(b"heading") for file in files) == b"".join(lines)
