"""`tablee restore`: puts a backup in place of the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import URL, exc

from app.checks.database import place_of
from app.commands.errors import give_up, reporting_startup_errors
from app.settings import Settings
from app.startup import make_folders, read_settings, require, startup_checks
from app.storage.backups import flaw_of, remove_drafts, snapshot
from app.storage.database import Database, Unreachable, first_line
from app.storage.locks import Occupied, database_lock, lock_file
from app.storage.restore import NotEmpty, date_of, fill_postgres, replace_sqlite, restart_expiry

_WHAT_COMES_BACK = """\
Everything is as it was on {date:%Y-%m-%d} at {date:%H:%M} UTC, and later changes are undone.
Keys revoked since then work again. So do devices that were signed out, and withdrawn replay links.
Members who were removed, names that were erased, and matches and tables that were deleted are back.
Revoke, sign out, withdraw, remove, erase or delete them again.
Lobbies and unfinished matches have their full time again before they expire."""


@reporting_startup_errors()
def restore(file: Annotated[Path, typer.Argument(help="A backup. It is only read.")]) -> None:
    """Put a backup in place of a stopped server's database, or into an empty PostgreSQL one."""
    settings = read_settings()
    where = place_of(settings.database)
    # A SQLite database is not checked first, since a restore is the cure for a damaged one.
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
        # Someone who is moving to PostgreSQL may name the old server's own database file.
        if lock_file(file).exists():
            stack.enter_context(_with_no_server(_sqlite(file)))
        if flaw := flaw_of(file):
            give_up(f"{file} {flaw}. Name another backup.")
        date = date_of(file)
        make_folders(settings)
        stack.enter_context(_with_no_server(url))
        beside = database or settings.data_dir / "restore"
        remove_drafts(beside.parent, beside.name)
        draft = stack.enter_context(snapshot(file, beside))
        restart_expiry(draft)
        if database is None:
            rows = fill_postgres(draft, stack.enter_context(closing(Database(url))))
            done = f"Copied {rows:,} rows from {file} to {place_of(url)}."
        else:
            kept = replace_sqlite(draft, database)
            done = f"Restored {file} to {database}." + (f" The old one is {kept}." if kept else "")
    return f"{_WHAT_COMES_BACK.format(date=date)}\n{done}"


def _failures(settings: Settings) -> tuple[type[Exception], ...]:
    failures = OSError, sqlite3.Error, Unreachable, exc.DBAPIError
    if settings.database_file:
        return failures
    # COPY bypasses SQLAlchemy, so it raises the driver's own errors.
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
