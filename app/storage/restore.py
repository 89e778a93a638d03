"""Putting a backup in place of a SQLite database, or into an empty PostgreSQL one."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Table, func, inspect, select, table

from app.storage.backups import flush, read_name, sqlite_files, stamp
from app.storage.database import Database
from app.storage.migrate import migrate, upgrade
from app.storage.models import Base

# Plain SQL, because a backup can have any earlier schema. All of them have these columns.
_LAST_ACTIVITY = (
    "SELECT max(at) FROM (SELECT active_at AS at FROM tables UNION ALL SELECT at FROM actions)"
)


class NotEmpty(Exception):
    """The target database already holds data. The message is the name of one such table."""


def date_of(backup: Path) -> datetime:
    """When a backup was made: by its name, or else by the last activity that it records.

    A file's modification time is only the last resort, since copying the file changes it.
    """
    if named := read_name(backup):
        return named.made_at
    with closing(sqlite3.connect(backup)) as connection:
        (latest_ms,) = connection.execute(_LAST_ACTIVITY).fetchone()
    return datetime.fromtimestamp(latest_ms / 1000 if latest_ms else backup.stat().st_mtime, UTC)


def restart_expiry(draft: Path) -> None:
    """Restarts the clocks by which a table expires, and by which an absent owner loses it."""
    now_ms = round(datetime.now(UTC).timestamp() * 1000)
    with closing(sqlite3.connect(draft)) as connection, connection:
        connection.execute(
            "UPDATE tables SET active_at = ? WHERE status IN ('lobby', 'playing')", [now_ms]
        )
        # In a schema without people, the migration starts the owners' clocks.
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'people'").fetchone():
            owner = "SELECT owner FROM tables WHERE code = table_code"
            connection.execute(f"UPDATE members SET seen_at = ? WHERE id = ({owner})", [now_ms])


def replace_sqlite(draft: Path, database: Path) -> Path | None:
    """Makes `draft` the database, and returns where the old database is kept.

    If this is killed at any step, the database is either the old one or the new one, and whole.
    `draft` must be alone in a temporary folder beside the database.
    """
    kept = _keep(database, draft.with_name("kept"))
    if database.exists():
        # The old write-ahead log must be deleted first, or SQLite would apply it to the new file.
        # Before that, merge it into the old database, unless that one is too damaged.
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for file in sqlite_files(database)[1:]:
        file.unlink(missing_ok=True)
    flush(database.parent)
    draft.replace(database)
    flush(database.parent)
    return kept


def _keep(database: Path, scratch: Path) -> Path | None:
    """Copies the files byte for byte, since a database that is being replaced may not open."""
    files = [file for file in sqlite_files(database) if file.exists()]
    if not files:
        return None
    scratch.mkdir(0o700)
    for file in files:
        (scratch / file.name).touch(0o600)
        flush(shutil.copyfile(file, scratch / file.name))
    flush(scratch)
    folder = database.with_name(f"replaced-{stamp(datetime.now(UTC))}")
    while folder.exists():
        folder = folder.with_name(f"{folder.name}+")
    return scratch.rename(folder) / database.name


def fill_postgres(draft: Path, target: Database) -> int:
    """Copies every row in one transaction, so all or none arrive. Returns the number of rows."""
    with closing(Database(URL.create("sqlite", database=str(draft)))) as source:
        migrate(source)
    with closing(sqlite3.connect(draft)) as rows, target.transaction(writing=True) as connection:
        _require_empty(connection)
        upgrade(connection)
        return sum(_copy(each, rows, connection) for each in Base.metadata.sorted_tables)


def _require_empty(connection: Connection) -> None:
    """Tablée's own tables may exist, as they do after a first start, but must have no rows."""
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
