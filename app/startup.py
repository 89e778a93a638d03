"""What a server needs before it can serve, and the one line that says what is missing."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import exc

from app.logs import masked
from app.settings import Settings
from app.storage.database import Database, Unreachable
from app.storage.locks import Occupied, database_lock
from app.storage.migrate import NewerSchema, migrate

log = logging.getLogger(__name__)

_REDIS_PATIENCE_SECONDS = 5


class StartupError(Exception):
    """Its message is one line for the operator, and says what to do."""


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Never the value itself, which can hold a password.
        first = error.errors()[0]
        name = f"TABLEE_{str(first['loc'][0]).upper()}" if first["loc"] else "A setting"
        why = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise StartupError(f"{name} is not valid: {why}.") from None


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    """Migrated, and locked against any other server that is not of the same cluster."""
    url, where = settings.database, settings.database.database
    _require_redis(settings)
    _require_folder(settings.data_dir, "TABLEE_DATA_DIR")
    if url.get_backend_name() == "sqlite":
        _require_folder(Path(url.database or "").parent, "TABLEE_DATABASE_URL")
    elif find_spec("psycopg"):
        where = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
    else:
        raise StartupError("PostgreSQL needs an extra: pip install 'tablee[postgres]'")
    with ExitStack() as stack:
        try:
            stack.enter_context(database_lock(url, shared=bool(settings.redis_url)))
            database = stack.enter_context(closing(Database(url)))
            migrate(database)
        except Occupied:
            raise StartupError(
                f"Another Tablée server is already using the database {where}. Stop it first: "
                "servers can share a database only on PostgreSQL, all with TABLEE_REDIS_URL."
            ) from None
        except NewerSchema as newer:
            raise StartupError(
                f"The database {where} was written by a newer version of Tablée (schema {newer}). "
                "Upgrade Tablée, or restore a backup."
            ) from None
        except (Unreachable, OSError, exc.DBAPIError) as trouble:
            why = str(getattr(trouble, "orig", trouble)).partition("\n")[0]
            raise StartupError(f"Cannot use the database {where}: {masked(why)}") from None
        yield database


def _require_folder(folder: Path, setting: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = f"Cannot write in the folder {folder}: {error.strerror}. Check {setting}."
        raise StartupError(problem) from None


def _require_redis(settings: Settings) -> None:
    if settings.redis_url is None:
        return
    if settings.database.get_backend_name() != "postgresql":
        raise StartupError(
            "TABLEE_REDIS_URL is for several nodes, which need a PostgreSQL TABLEE_DATABASE_URL to "
            "agree on which of them runs each table. Set that too, or unset TABLEE_REDIS_URL."
        )
    if not find_spec("redis"):
        raise StartupError("TABLEE_REDIS_URL needs an extra: pip install 'tablee[cluster]'")
    from redis import Redis, RedisError

    url, patience = settings.redis_url.get_secret_value(), _REDIS_PATIENCE_SECONDS
    try:
        with Redis.from_url(
            url, socket_timeout=patience, socket_connect_timeout=patience, protocol=2
        ) as redis:
            redis.ping()
    except (RedisError, TypeError, ValueError) as error:
        problem = f"Cannot use the Redis of TABLEE_REDIS_URL: {masked(str(error))}"
        raise StartupError(problem) from None
