"""Prepares what a server needs before it can serve, or says in one line what is wrong."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import exc

from app.checks.database import check_database, explain, place_of
from app.checks.environment import check_names
from app.checks.files import check_files, check_space, check_volume
from app.checks.finding import Finding
from app.settings import Settings
from app.storage.backups import Skipped, sqlite_files
from app.storage.database import Database, Unreachable
from app.storage.locks import Occupied, database_lock
from app.storage.migrate import ForeignSchema, NewerSchema, migrate

log = logging.getLogger(__name__)


class StartupError(Exception):
    """Its message is one line for the operator, and says what to do."""


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise StartupError(" ".join(wrong_settings(error))) from None


def wrong_settings(error: ValidationError) -> Iterator[str]:
    """One line for each invalid setting. It never shows the value, which can hold a password."""
    for each in error.errors():
        name = f"TABLEE_{str(each['loc'][0]).upper()}" if each["loc"] else "A setting"
        why = each["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        yield f"{name} is not valid: {why}."


def startup_checks(settings: Settings) -> Iterator[Finding]:
    """These checks store nothing and take no lock, so they can run while a server does."""
    yield from check_names()
    yield from _check_redis(settings)
    yield from (files := list(check_files(settings)))
    if settings.database_file is None and not find_spec("psycopg"):
        yield Finding("problem", "PostgreSQL needs an extra: pip install 'tablee[postgres]'")
    elif all(finding.level == "ok" for finding in files):
        yield from check_volume(settings)
        yield from check_space(settings)
        yield from check_database(settings)


def require(findings: Iterator[Finding]) -> None:
    """Logs the warnings, and raises the first problem."""
    for level, text in findings:
        if level == "problem":
            raise StartupError(text)
        if level == "warning":
            log.warning("%s", text)


def make_folders(settings: Settings) -> None:
    settings.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    if file := settings.database_file:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    """Checks the database, locks out servers that are not of the same cluster, and migrates it."""
    require(startup_checks(settings))
    url = settings.database
    try:
        with ExitStack() as stack:
            try:
                make_folders(settings)
                stack.enter_context(database_lock(url, shared=bool(settings.redis_url)))
                if file := settings.database_file:
                    _make_private(file)
                if backups := settings.automatic_backups:
                    backups.before_migration()
                database = stack.enter_context(closing(Database(url)))
                migrate(database)
            except Skipped as why:
                raise StartupError(
                    f"This version must migrate the database, and cannot back it up first: {why}. "
                    "Nothing was changed. To migrate without a backup, set TABLEE_BACKUPS=0."
                ) from None
            except (NewerSchema, ForeignSchema, Unreachable, OSError, exc.DBAPIError) as trouble:
                raise StartupError(explain(url, trouble)) from None
            yield database
    except Occupied:
        raise StartupError(
            f"Another Tablée server is already using the database {place_of(url)}. Stop it first: "
            "servers can share a database only on PostgreSQL, all with TABLEE_REDIS_URL."
        ) from None


def _make_private(database: Path) -> None:
    """The database holds the seeds of matches in progress, so only its owner may read it.

    SQLite gives the files that it makes later the same mode as the database.
    """
    if not database.exists():
        database.touch(0o600)
    for file in filter(Path.exists, sqlite_files(database)):
        try:
            file.chmod(0o600)
        except PermissionError:
            log.warning("Cannot make %s private. Give it to the user who runs Tablée", file)


def _check_redis(settings: Settings) -> Iterator[Finding]:
    if settings.redis_url is None:
        return
    if settings.database_file:
        yield Finding(
            "problem",
            "TABLEE_REDIS_URL is for several nodes, which need a PostgreSQL TABLEE_DATABASE_URL to "
            "agree on which of them runs each table. Set that too, or unset TABLEE_REDIS_URL.",
        )
    elif not find_spec("redis"):
        yield Finding("problem", "TABLEE_REDIS_URL needs an extra: pip install 'tablee[cluster]'")
    else:
        from app.checks.redis import check_redis

        yield from check_redis(settings.redis_url.get_secret_value())
