"""`tablee backup`."""

import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from app.commands.errors import give_up, reporting_startup_errors
from app.startup import read_settings
from app.storage.backups import copy, sqlite_files
from app.storage.locks import lock_file

_SQLITE_HEADER = b"SQLite format 3\0"


@reporting_startup_errors()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write. An earlier backup is replaced.")],
) -> None:
    """Copy the SQLite database, even while the server is running."""
    database = read_settings().database_file
    if database is None:
        give_up(
            "This server uses PostgreSQL, which has a tool of its own: "
            f'pg_dump --format=custom --file={file} "$TABLEE_DATABASE_URL"'
        )
    try:
        if not database.is_file():
            give_up(f"There is no database at {database}. Use the server's TABLEE_* settings.")
        _check_target(database, file)
        copy(database, file.resolve())
    except (OSError, sqlite3.Error) as error:
        give_up(f"Cannot copy {database} to {file}: {getattr(error, 'strerror', None) or error}.")
    typer.echo(f"Copied {database} to {file} ({file.stat().st_size:,} bytes).")


def _check_target(database: Path, file: Path) -> None:
    if file.resolve() in (*sqlite_files(database), lock_file(database)):
        give_up(f"{file} belongs to the database itself. Name another file.")
    if not file.exists():
        return
    if file.is_file():
        with file.open("rb") as earlier:
            if earlier.read(len(_SQLITE_HEADER)) in (b"", _SQLITE_HEADER):
                return
    give_up(f"{file} is not an earlier backup, so it was left alone. Name another file.")
