"""`tablee backup`: copies the SQLite database to a file."""

import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from app.commands.errors import give_up, reporting_startup_errors
from app.startup import read_settings
from app.storage.backups import copy, flaw_of, remove_drafts, sqlite_files
from app.storage.locks import lock_file


@reporting_startup_errors()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write. An earlier backup is replaced.")],
) -> None:
    """Copy the SQLite database, even while the server is running."""
    database = read_settings().database_file
    if database is None:
        give_up(
            "This server uses PostgreSQL, which has a tool of its own: pg_dump --format=custom "
            f'--file="{file}.new" "$TABLEE_DATABASE_URL" && mv "{file}.new" "{file}"'
        )
    try:
        if not database.is_file():
            give_up(f"There is no database at {database}. Use the server's TABLEE_* settings.")
        target = file.resolve()
        _check_target(database, target)
        remove_drafts(target.parent, f"{target.name}.")
        copy(database, target)
    except (OSError, sqlite3.Error) as error:
        give_up(f"Cannot copy {database} to {file}: {getattr(error, 'strerror', None) or error}.")
    typer.echo(f"Copied {database} to {file} ({file.stat().st_size:,} bytes).")


def _check_target(database: Path, file: Path) -> None:
    """Only an empty file or an earlier backup of Tablée may be replaced."""
    if file in (*sqlite_files(database), lock_file(database)):
        give_up(f"{file} belongs to the database itself. Name another file.")
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return
    # A database in use has such files beside it. Even opening it could change it.
    in_use = any(each.exists() for each in (*sqlite_files(file)[1:], lock_file(file)))
    if in_use or not file.is_file() or flaw_of(file):
        give_up(f"{file} is not an earlier backup, so it was left alone. Name another file.")
