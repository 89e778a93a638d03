"""`tablee backup`: copies the SQLite database to a file."""

import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from app.checks.database import check_database
from app.commands.errors import give_up, reporting_startup_errors
from app.startup import read_settings, require
from app.storage.backups import (
    copy,
    flaw_of,
    has_tables,
    read_name,
    remove_drafts,
    revision_in,
    sqlite_files,
)
from app.storage.locks import lock_file


@reporting_startup_errors()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write. An earlier backup is replaced.")],
) -> None:
    """Copy the SQLite database, even while the server is running."""
    settings = read_settings()
    database = settings.database_file
    if database is None:
        give_up(
            "This server uses PostgreSQL, which has a tool of its own: pg_dump --format=custom "
            f'--file="{file}.new" "$TABLEE_DATABASE_URL" && mv "{file}.new" "{file}"'
        )
    require(check_database(settings))
    try:
        if not (database.is_file() and revision_in(database)):
            give_up(f"There is no database at {database}. Use the server's TABLEE_* settings.")
        target = file.resolve()
        _check_target(database, target)
        remove_drafts(target.parent, f"{target.name}.")
        copy(database, target)
    except (OSError, sqlite3.Error) as error:
        give_up(f"Cannot copy {database} to {file}: {getattr(error, 'strerror', None) or error}.")
    typer.echo(f"Copied {database} to {file} ({file.stat().st_size:,} bytes).")


def _check_target(database: Path, file: Path) -> None:
    """Only an empty file or an earlier backup that was made by hand may be replaced."""
    if file in (*sqlite_files(database), lock_file(database)):
        give_up(f"{file} belongs to the database itself. Name another file.")
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return
    # A database in use has such files beside it. Even opening it could change it.
    in_use = any(each.exists() for each in (*sqlite_files(file)[1:], lock_file(file)))
    if in_use or not file.is_file() or flaw_of(file):
        give_up(f"{file} is not an earlier backup, so it was left alone. Name another file.")
    if read_name(file):
        give_up(f"{file} is an automatic backup, so it was left alone. Name another file.")
    # After the data folder is lost, a scheduled backup must not replace the only good copy.
    if has_tables(file) and not has_tables(database):
        give_up(
            f"The database is empty, so {file} was left alone. Restore it, or name another file."
        )
