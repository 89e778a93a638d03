"""`tablee restore`."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import URL, NullPool, create_engine, exc

from app.checks.database import place_of
from app.commands.errors import give_up, reporting_startup_errors
from app.settings import Settings
from app.startup import make_folders, read_settings, require, startup_checks
from app.storage.backups import remove_drafts, snapshot, verify
from app.storage.database import Database, Unreachable, first_line
from app.storage.locks import Occupied, database_lock, lock_file
from app.storage.migrate import ForeignSchema, NewerSchema, revision_of
from app.storage.restore import NotEmpty, fill_postgres, replace_sqlite


@reporting_startup_errors()
def restore(file: Annotated[Path, typer.Argument(help="A backup. It is only read.")]) -> None:
    """Put a backup in place of a stopped server's database, or into an empty PostgreSQL one."""
    settings = read_settings()
    where = place_of(settings.database)
    # A SQLite database is not checked: one that is damaged is just what a restore is for.
    if settings.database_file is None:
        require(startup_checks(settings))
    try:
        typer.echo(_restore(file.resolve(), settings))
    except NotEmpty as table:
        give_up(
            f'The database {where} is not empty: it has the table "{table}". Nothing was changed. '
            "Make a new one with createdb, and name it in TABLEE_DATABASE_URL."
        )
    except _failures(settings) as error:
        give_up(f"Cannot restore {file} to {where}: {first_line(error)}. Nothing was lost.")


def _restore(file: Path, settings: Settings) -> str:
    url, database = settings.database, settings.database_file
    if not file.is_file():
        give_up(f"There is no file {file}. Automatic backups are in {settings.backup_folder}.")
    if file == database:
        give_up(f"{file} is the database itself. Name a backup.")
    with ExitStack() as stack:
        # Whoever moves to PostgreSQL may well name the old server's own file.
        if lock_file(file).exists():
            stack.enter_context(_with_no_server(_sqlite(file)))
        _check_backup(file)
        make_folders(settings)
        stack.enter_context(_with_no_server(url))
        beside = database or settings.data_dir / "restore"
        remove_drafts(beside.parent, beside.name)
        draft = stack.enter_context(snapshot(file, beside))
        if database is None:
            rows = fill_postgres(draft, stack.enter_context(closing(Database(url))))
            return f"Copied {rows:,} rows from {file} to {place_of(url)}."
        kept = replace_sqlite(draft, database)
        return f"Restored {file} to {database}." + (f" The old one is {kept}." if kept else "")


def _failures(settings: Settings) -> tuple[type[Exception], ...]:
    failures = OSError, sqlite3.Error, Unreachable, exc.DBAPIError
    if settings.database_file:
        return failures
    # COPY goes round SQLAlchemy, so its errors are the driver's own.
    import psycopg

    return *failures, psycopg.Error


def _sqlite(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


@contextmanager
def _with_no_server(url: URL) -> Iterator[None]:
    try:
        with database_lock(url, shared=False):
            yield
    except Occupied:
        give_up(f"A Tablée server is running on {place_of(url)}. Stop it first.")


def _check_backup(file: Path) -> None:
    file.open("rb").close()  # SQLite would not say why it cannot.
    try:
        verify(file)
        with create_engine(_sqlite(file), poolclass=NullPool).connect() as connection:
            revision = revision_of(connection)
    except sqlite3.Error as error:
        give_up(f"{file} is damaged, or is no backup: {error}. Try an earlier one.")
    except NewerSchema as newer:
        give_up(f"{file} is from a newer version of Tablée (schema {newer}). Upgrade first.")
    except ForeignSchema:
        revision = None
    if revision is None:
        give_up(f"{file} is not a backup of Tablée. Name one that Tablée made.")
