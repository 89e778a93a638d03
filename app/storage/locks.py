"""Allows one server or one cluster per database. Two would each run a copy of the same table."""

import logging
import secrets
import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine, exc

from app.storage.database import Unreachable, first_line, with_postgres_options

log = logging.getLogger(__name__)

_KEY = int.from_bytes(b"tablee:1")
# A server that was just killed can take a moment to release its lock.
_PATIENCE_SECONDS = 2
_CHECK_EVERY_SECONDS = 2
_LOCK_NOT_AVAILABLE = "55P03"
# The keepalives free the lock of a server whose whole machine has gone.
_SESSION = (
    f"SET lock_timeout = '{_PATIENCE_SECONDS}s'; SET tcp_keepalives_idle = 10; "
    "SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)
# PostgreSQL may not have noticed yet that an earlier connection of this very server is gone.
_END_OWN_EARLIER_SESSIONS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
)


class Occupied(Exception):
    """Another server is using this database."""


def database_lock(url: URL, *, shared: bool) -> AbstractContextManager[None]:
    """The nodes of a cluster take the lock `shared`, which admits other nodes but no single server.

    If another server takes the lock over, this process gets SIGTERM, and leaving the `with` block
    raises `Occupied`.
    """
    if url.get_backend_name() == "sqlite":
        return _file_lock(Path(url.database or ""))
    return _advisory_lock(url, shared)


def lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


@contextmanager
def _file_lock(database: Path) -> Iterator[None]:
    lock = FileLock(lock_file(database), mode=0o600)
    try:
        lock.acquire(timeout=_PATIENCE_SECONDS)
    except Timeout:
        raise Occupied from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _advisory_lock(url: URL, shared: bool) -> Iterator[None]:
    name = {"application_name": f"tablee-lock-{secrets.token_hex(8)}"}
    url = with_postgres_options(url).update_query_dict(name)
    done, lost = threading.Event(), threading.Event()
    arguments = url, shared, _take(url, shared), done, lost
    keeper = threading.Thread(target=_keep, args=arguments, name="database lock", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join(0.5)
    if lost.is_set():
        raise Occupied


def _take(url: URL, shared: bool) -> Connection:
    """The lock lasts as long as this connection, which is outside the pool."""
    engine = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    connection = None
    try:
        connection = engine.connect()
        connection.exec_driver_sql(_SESSION)
        connection.exec_driver_sql(_END_OWN_EARLIER_SESSIONS)
        connection.exec_driver_sql(f"SELECT pg_advisory_lock{'_shared' * shared}({_KEY})")
    except exc.DBAPIError as error:
        if connection:
            connection.close()
        if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise Occupied from None
        raise Unreachable(first_line(error)) from error
    return connection


def _keep(
    url: URL, shared: bool, connection: Connection, done: threading.Event, lost: threading.Event
) -> None:
    """Takes the lock again whenever PostgreSQL restarts or fails over, since both release it."""
    while True:
        with closing(connection):
            while not done.wait(_CHECK_EVERY_SECONDS) and _is_primary(connection):
                pass
        while connection.closed:
            if done.is_set():
                return
            try:
                connection = _take(url, shared)
            except Unreachable:
                done.wait(_CHECK_EVERY_SECONDS)
            except Occupied:
                log.error("Another server took the database while it was away, so this one stops")
                lost.set()
                signal.raise_signal(signal.SIGTERM)
                return


def _is_primary(connection: Connection) -> bool:
    try:
        return connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "off"
    except exc.DBAPIError:
        return False
