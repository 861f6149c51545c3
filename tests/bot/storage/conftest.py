import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.storage import schema
from tests.stored import query

NOBODY = 65534


@pytest.fixture
def path(monkeypatch):
    """A database with one server, in a folder that another user can reach."""
    with TemporaryDirectory() as folder:
        monkeypatch.chdir(folder)
        path = Path(folder, "kwikslag.db").resolve()
        schema.migrate(path)
        query(path, "INSERT INTO servers (id) VALUES (7)")
        yield path


@pytest.fixture
def unprivileged(path, monkeypatch):
    """A `with` block in which permissions count, even if the tests run as root."""
    scripts = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: scripts)

    @contextmanager
    def block():
        user = os.geteuid()
        for file in (path.parent, *path.parent.iterdir()):
            os.chown(file, user or NOBODY, -1)
        os.seteuid(user or NOBODY)
        try:
            yield
        finally:
            os.seteuid(user)

    return block
