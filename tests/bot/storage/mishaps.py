"""Things that happen to a database file."""

import resource
from contextlib import contextmanager

from tests.stored import query

PAGE = 4096


def contents(folder):
    """All that a folder holds, but for the empty file that the lock is taken on."""
    files = (file for file in folder.rglob("*") if file.suffix != ".lock")
    return {file: file.is_file() and file.read_bytes() for file in files}


@contextmanager
def room_for(size):
    """The kernel fails writes beyond this size. Filling a real disk would take privileges."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: 5 * PAGE])


def page_wiped(path):
    path.write_bytes(path.read_bytes()[:-PAGE] + bytes(PAGE))


def name_garbled(path):
    path.write_bytes(path.read_bytes().replace(b"tableoutbox", b"table\xff\xfetbox"))


def definition_garbled(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE rooms (", b"CREATE TABLE rooms ["))


def index_out_of_step(path):
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'totals_in_order'")
    empty = path.read_bytes()[(page - 1) * PAGE : page * PAGE]
    query(path, "INSERT INTO totals VALUES (7, 'all', 1, 'Sam', 0, 0, 0)")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(empty)


def table_dropped(path):
    query(path, "DROP TABLE outbox")


def from_a_newer_release(path):
    query(path, "PRAGMA user_version = 999")


def another_programs(path):
    query(path, "PRAGMA application_id = 0")


def a_letter(path):
    path.write_text("Dear Sam, this is not a database. " * 9)


def a_folder(path):
    path.unlink()
    path.mkdir()
    (path / "holiday.jpg").write_text("kept")


DAMAGE = (cut_short, page_wiped, name_garbled, definition_garbled, index_out_of_step, table_dropped)
