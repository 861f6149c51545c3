"""Reads a database as if nothing in it were packed, without any of the bot's code."""

import re
import sqlite3
import zlib
from contextlib import closing


def facts_after(connection, last=0):
    """Return each fact's ID, game, kind and data, in order."""
    facts = []
    for row in connection.execute("SELECT * FROM main.facts WHERE id > ?", (last,)).fetchall():
        if row[2] == "Packed":
            lines = (line.split(" ", 2) for line in zlib.decompress(row[3]).decode().split("\n"))
            facts += [
                (int(key), row[1], kind, data) for key, kind, data in lines if int(key) > last
            ]
        else:
            facts.append(row)
    return sorted(facts)


def unpacked(snapshot):
    return zlib.decompress(snapshot).decode() if isinstance(snapshot, bytes) else snapshot


def query(path, statement, *parameters):
    """In a SELECT, `facts` and `tables` are unpacked, and `main.facts` is what is stored."""
    with closing(sqlite3.connect(path)) as connection, connection:
        if re.match(r"SELECT.* FROM facts", statement):
            connection.execute("CREATE TEMP TABLE facts (id, game_id, kind, data)")
            connection.executemany("INSERT INTO facts VALUES (?, ?, ?, ?)", facts_after(connection))
        if re.match(r"SELECT.* FROM tables", statement):
            connection.create_function("unpacked", 1, unpacked)
            connection.execute(
                "CREATE TEMP VIEW tables AS "
                "SELECT game_id, number, unpacked(snapshot) AS snapshot, saved_at FROM main.tables"
            )
        return connection.execute(statement, parameters).fetchall()
