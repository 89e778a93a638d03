"""Removes every trace of deleted text from a SQLite database's files.

`secure_delete` zeroes a row as it is deleted, but copies of it can remain in three places: in the
unused part of a page that the row was once moved out of, in pages that were freed without
`secure_delete`, and in the write-ahead log. `VACUUM` would clear the first two, but it holds up
play while it rewrites every match's log, and the logs are nearly all of the database.
"""

import sqlite3

from app.storage.models import Action, Analysis, Base, Match, Race, RoundScore

# The large tables. None of them holds a name, or anything else that a person typed.
_WITHOUT_TEXT = {model.__tablename__ for model in (Action, Analysis, Match, Race, RoundScore)}
_MOST_PAGES_PER_FILLER = 10_000
_PAGE_HEADER_BYTES = 4


def overwrite_leftovers(connection: sqlite3.Connection) -> None:
    """Rewrites the tables that hold text, and zeroes the free pages, in one transaction."""
    # Otherwise, emptying a table would also delete the rows that refer to it.
    connection.execute("PRAGMA foreign_keys=OFF")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        _zero_free_pages(connection)
        for table in Base.metadata.tables.keys() - _WITHOUT_TEXT:
            connection.execute(f'CREATE TEMP TABLE kept AS SELECT * FROM "{table}"')
            connection.execute(f'DELETE FROM "{table}"')
            connection.execute(f'INSERT INTO "{table}" SELECT * FROM kept')
            connection.execute("DROP TABLE kept")


def _zero_free_pages(connection: sqlite3.Connection) -> None:
    """SQLite uses free pages before it grows the file, so a table of zeroes takes them all."""
    connection.execute("CREATE TABLE filler (zeroes BLOB)")
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    while free := connection.execute("PRAGMA freelist_count").fetchone()[0]:
        size = min(free, _MOST_PAGES_PER_FILLER) * (page_size - _PAGE_HEADER_BYTES)
        connection.execute("INSERT INTO filler VALUES (zeroblob(?))", [size])
    connection.execute("DROP TABLE filler")


def empty_log(connection: sqlite3.Connection) -> bool:
    """Moves the write-ahead log into the database. False if a reader still needs the log."""
    # Writers are held up while this waits, so it must not wait out a long read such as a backup.
    connection.execute("PRAGMA busy_timeout=50")
    busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
