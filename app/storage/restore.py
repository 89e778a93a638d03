"""Putting a backup in place of a SQLite database, or into an empty PostgreSQL one."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Table, func, inspect, select, table

from app.storage.backups import flush, sqlite_files, stamp
from app.storage.database import Database
from app.storage.migrate import migrate, upgrade
from app.storage.models import Base


class NotEmpty(Exception):
    """Its message is the name of a table that is in the way."""


def replace_sqlite(draft: Path, database: Path) -> Path | None:
    """Returns where the old one is kept. At every step, the database is the old one or the new.

    `draft` is alone in a temporary folder beside the database.
    """
    kept = _keep(database, draft.with_name("kept"))
    if database.exists():
        # The old log must go before the new file comes, or SQLite would play it into that file.
        # So it is first folded into its own, unless that is too damaged to take it.
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for file in sqlite_files(database)[1:]:
        file.unlink(missing_ok=True)
    flush(database.parent)
    draft.replace(database)
    flush(database.parent)
    return kept


def _keep(database: Path, scratch: Path) -> Path | None:
    """Byte for byte, since a database that is being replaced is often one that will not open."""
    files = [file for file in sqlite_files(database) if file.exists()]
    if not files:
        return None
    scratch.mkdir(0o700)
    for file in files:
        flush(shutil.copyfile(file, scratch / file.name))
    flush(scratch)
    folder = database.with_name(f"replaced-{stamp(datetime.now(UTC))}")
    while folder.exists():
        folder = folder.with_name(f"{folder.name}+")
    return scratch.rename(folder) / database.name


def fill_postgres(draft: Path, target: Database) -> int:
    """Returns how many rows. All in one transaction, so one that is cut short leaves no trace."""
    with closing(Database(URL.create("sqlite", database=str(draft)))) as source:
        migrate(source)
    with closing(sqlite3.connect(draft)) as rows, target.transaction(writing=True) as connection:
        _require_empty(connection)
        upgrade(connection)
        return sum(_copy(each, rows, connection) for each in Base.metadata.sorted_tables)


def _require_empty(connection: Connection) -> None:
    """A server that was only started leaves its tables with no rows, and that will do."""
    for name in sorted({*inspect(connection).get_table_names()} - {"alembic_version"}):
        any_row = select(1).select_from(table(name)).limit(1)
        if name not in Base.metadata.tables or connection.scalar(any_row):
            raise NotEmpty(name)


def _copy(model: Table, source: sqlite3.Connection, target: Connection) -> int:
    """COPY reads SQLite's values as they are: 0 and 1 as booleans, and text as JSON."""
    name, columns = f'"{model.name}"', ", ".join(f'"{column.name}"' for column in model.columns)
    driver: Any = target.connection.driver_connection
    with driver.cursor() as cursor:
        with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as stream:
            for row in source.execute(f"SELECT {columns} FROM {name}"):
                stream.write_row(row)
        count: int = cursor.rowcount
    if (counter := model.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(name, counter.name)
        target.execute(select(func.setval(sequence, func.max(counter))))
    target.exec_driver_sql(f"ANALYZE {name}")
    return count
