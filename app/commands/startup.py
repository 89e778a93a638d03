"""What a command needs before it can work, and the one line that it prints when it cannot."""

import errno
import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import typer
from pydantic import ValidationError
from sqlalchemy import exc

from app.logs import masked
from app.settings import Settings
from app.storage.database import Database, Unreachable
from app.storage.migrate import NewerSchema, migrate
from app.storage.tenancy import Occupied, tenancy


def give_up(problem: str) -> NoReturn:
    typer.echo(f"tablee: {problem}", err=True)
    raise typer.Exit(1)


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Never the value itself, which can hold a password.
        first = error.errors()[0]
        name = f"TABLEE_{str(first['loc'][0]).upper()}" if first["loc"] else "A setting"
        why = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        give_up(f"{name} is not valid: {why}.")


def require_extras(settings: Settings) -> None:
    if settings.redis_url and not find_spec("redis"):
        give_up("TABLEE_REDIS_URL needs an extra: pip install 'tablee[cluster]'")
    if settings.database.get_backend_name() == "postgresql" and not find_spec("psycopg"):
        give_up("PostgreSQL needs an extra: pip install 'tablee[postgres]'")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            give_up(f"Port {port} is in use. Stop what is using it, or choose another with --port.")
        why = os.strerror(number) if number > 0 else "no such address"
        give_up(f"Cannot listen on {host}, port {port}: {why}. Check --host and --port.")
    # Connections inherit this. uvloop sets it anyway, but asyncio's own loop does not on such a
    # socket, and then the second of two writes in a row waits 40 ms or more for the first's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def allow_open_files(wanted: int) -> int:
    """Raise this process's limit as far towards `wanted` as it may, and return what it got."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    # macOS can refuse more than 10,240, whatever it calls the hard limit.
    for attempt in (most, min(most, 10_240)):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
            return attempt
    return soft


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    """Migrated, and held against any other server that is not of the same cluster."""
    require_extras(settings)
    url = settings.database
    _require_folder(settings.data_dir, "TABLEE_DATA_DIR")
    where = url.database
    if url.get_backend_name() == "sqlite":
        _require_folder(Path(url.database or "").parent, "TABLEE_DATABASE_URL")
    else:
        where = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
    serving = False
    try:
        with tenancy(url, shared=bool(settings.redis_url)), closing(Database(url)) as database:
            migrate(database)
            serving = True
            yield database
    except Occupied:
        give_up(
            f"Another Tablée server is already using the database {where}. Stop it first: "
            "servers can share a database only on PostgreSQL, all with TABLEE_REDIS_URL."
        )
    except NewerSchema as newer:
        give_up(
            f"The database {where} was written by a newer version of Tablée (schema {newer}). "
            "Upgrade Tablée, or restore a backup."
        )
    except (Unreachable, OSError, exc.DBAPIError) as trouble:
        if serving:
            raise
        why = str(getattr(trouble, "orig", trouble)).partition("\n")[0]
        give_up(f"Cannot use the database {where}: {masked(why)}")


def _require_folder(folder: Path, setting: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        give_up(f"Cannot write in the folder {folder}: {error.strerror}. Check {setting}.")
