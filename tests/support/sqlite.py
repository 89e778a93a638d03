"""SQLite files. The migrations take longer than most tests, so their result is made once."""

from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from app.storage.database import Database
from app.storage.migrate import migrate


def sqlite_url(file):
    return URL.create("sqlite", database=str(file))


def prepare_sqlite(file):
    """Unless the file exists, makes it a migrated database with no rows."""
    if not file.exists():
        file.write_bytes(_migrated())


@cache
def _migrated():
    with TemporaryDirectory() as folder:
        file = Path(folder, "tablee.db")
        with closing(Database(sqlite_url(file))) as database:
            migrate(database)
        return file.read_bytes()
