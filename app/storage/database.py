"""Connections. The drivers block, so all their work is done on threads, off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine, event, exc
from sqlalchemy.engine.interfaces import DBAPIConnection, ExceptionContext

T = TypeVar("T")

_POOL_SIZE = 5
_SQLITE_PRAGMAS = (
    "busy_timeout=1000",
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync leaves a commit in the drive's cache. Elsewhere this does nothing.
    "fullfsync=ON",
    "foreign_keys=ON",
    # Or a statement of many rows keeps its undo pages in a temporary file.
    "temp_store=MEMORY",
)
# A URL can overrule these.
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    # Of the hosts that a URL names, the primary.
    "target_session_attrs": "read-write",
    # So that a server that has gone without a word is noticed within seconds.
    "connect_timeout": "3",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "5000",
}
_POSTGRES_SESSION = {"lock_timeout": "1s", "statement_timeout": "30s"}
_READ_ONLY = "25006"


class Unreachable(Exception):
    """The database is locked, full or away. The same request may well work later."""


def first_line(error: Exception) -> str:
    """The driver's own words, without the statement or the row that it may go on to quote."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


def with_postgres_options(url: URL) -> URL:
    return url.set(query=_POSTGRES_OPTIONS | dict(url.query))


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url if self.is_sqlite else with_postgres_options(url),
            pool_size=_POOL_SIZE,
            max_overflow=0,
            # SQLite empties a connection's cache whenever another has written.
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            # Parameters hold seeds and hands, and errors end up in logs.
            hide_parameters=True,
        )
        self._session = _POSTGRES_SESSION
        prepare = _prepare_sqlite if self.is_sqlite else self._prepare_postgres
        event.listen(self.engine, "connect", prepare)
        event.listen(self.engine, "handle_error", _leave_former_primary)
        # One connection is always left for the journal.
        self._threads = ThreadPoolExecutor(_POOL_SIZE - 1, "database")

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Connection]:
        """Blocks. A reading transaction sees one snapshot."""
        try:
            with self.engine.connect() as connection:
                if self.is_sqlite:
                    # A writer takes its lock up front: SQLite cannot wait for it halfway.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                elif not writing:
                    connection.execution_options(isolation_level="REPEATABLE READ")
                yield connection
                connection.commit()
        except (exc.IntegrityError, exc.DataError, exc.ProgrammingError):
            raise
        except (exc.DBAPIError, exc.TimeoutError) as error:
            raise Unreachable(first_line(error)) from error

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await self._run(query, writing=False)

    async def write(self, change: Callable[[Connection], T]) -> T:
        """For rows that no live table owns. Those go through the journal."""
        return await self._run(change, writing=True)

    async def _run(self, work: Callable[[Connection], T], *, writing: bool) -> T:
        def run() -> T:
            with self.transaction(writing=writing) as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    def sign_sessions(self, node: str, *, idle_seconds: float) -> None:
        """Should this node freeze, PostgreSQL or the other nodes can then free what it locked."""
        self._session = _POSTGRES_SESSION | {
            "application_name": node,
            "idle_in_transaction_session_timeout": f"{round(idle_seconds * 1000)}ms",
        }
        self.engine.dispose()

    def close(self, *, wait: bool = True) -> None:
        self._threads.shutdown(wait, cancel_futures=True)
        self.engine.dispose()

    def _prepare_postgres(self, connection: DBAPIConnection, _record: object) -> None:
        settings = ", ".join(["set_config(%s, %s, false)"] * len(self._session))
        values = [each for setting in self._session.items() for each in setting]
        connection.cursor().execute(f"SELECT {settings}", values)
        connection.commit()


def _leave_former_primary(context: ExceptionContext) -> None:
    """After a failover it still answers, but only reads. This has the whole pool connect anew."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Left to itself the driver begins transactions late, and never for a change of schema.
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
