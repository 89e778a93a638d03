"""Database connections. The drivers block, so their work runs on threads, off the event loop."""

import asyncio
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine, event, exc
from sqlalchemy.engine.interfaces import DBAPIConnection, ExceptionContext

from app.storage.wipe import empty_log, overwrite_leftovers

T = TypeVar("T")

_POOL_SIZE = 5
_LOCK_WAIT_SECONDS = 1
_SECONDS_BETWEEN_WIPES = 600
_WIPE_ATTEMPTS = 200
_WIPE_RETRY_SECONDS = 0.25
_SQLITE_PRAGMAS = (
    f"busy_timeout={_LOCK_WAIT_SECONDS * 1000}",
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync leaves a commit in the drive's cache. Elsewhere this does nothing.
    "fullfsync=ON",
    "foreign_keys=ON",
    # Deleted rows are overwritten with zeroes. The default depends on how SQLite was built.
    "secure_delete=ON",
    # Otherwise a statement that changes many rows keeps its undo pages in a temporary file.
    "temp_store=MEMORY",
)
# Options in the database URL take precedence over these.
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    # If the URL names several hosts, connect to the primary.
    "target_session_attrs": "read-write",
    # These notice within seconds that PostgreSQL has gone without closing the connection.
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
    """The first line of the driver's message. Later lines may quote a statement or a row."""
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
            # Reuse the latest connection, whose cache is the most likely to be valid: SQLite
            # empties a connection's cache whenever another connection has written.
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            # Parameters hold seeds and hands, and errors end up in logs.
            hide_parameters=True,
        )
        self._session = _POSTGRES_SESSION
        self._closed = False
        self._wiped_at, self._deletions = -math.inf, 0
        self._wipe_owed = Path(f"{url.database}.wipe")
        """This empty file exists until a wipe succeeds, so that a restart does not forget one."""
        prepare = _prepare_sqlite if self.is_sqlite else self._prepare_postgres
        event.listen(self.engine, "connect", prepare)
        event.listen(self.engine, "handle_error", _leave_former_primary)
        self._write_lock = threading.Lock()
        # One thread fewer than the pool's size, so that the journal always gets a connection.
        self._threads = ThreadPoolExecutor(_POOL_SIZE - 1, "database")

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Connection]:
        """Blocks the calling thread. A reading transaction sees one snapshot throughout."""
        turn = self._only_writer() if writing and self.is_sqlite else nullcontext()
        try:
            with turn, self.engine.connect() as connection:
                if self.is_sqlite:
                    # A writer locks at once, since SQLite cannot wait for a lock mid-transaction.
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
        """For rows that no loaded table owns. A loaded table writes through the journal."""
        return await self._run(change, writing=True)

    async def wipe_deleted(self) -> None:
        """Once this returns, SQLite's files hold no trace of text that was deleted or replaced.

        It does nothing on PostgreSQL, which cannot be made to overwrite its old rows and its log.
        """
        if self.is_sqlite:
            self._owe_wipe()
            await self._wipe()

    async def wipe_soon(self) -> None:
        """Like `wipe_deleted`, for a deletion that anyone can ask for.

        A wipe holds up play. So if there has just been one, this leaves it to `wipe_if_owed`.
        """
        if self.is_sqlite:
            self._owe_wipe()
            await self.wipe_if_owed()

    async def wipe_if_owed(self) -> None:
        rested = time.monotonic() >= self._wiped_at + _SECONDS_BETWEEN_WIPES
        if self.is_sqlite and rested and self._wipe_owed.exists():
            await self._wipe()

    def _owe_wipe(self) -> None:
        self._deletions += 1
        self._wipe_owed.touch(0o600)

    async def _wipe(self) -> None:
        self._wiped_at, covered = time.monotonic(), self._deletions
        await self._on_thread(partial(self._maintain, overwrite_leftovers))
        for _ in range(_WIPE_ATTEMPTS):
            if await self._on_thread(partial(self._maintain, empty_log)):
                if self._deletions == covered:
                    self._wipe_owed.unlink(missing_ok=True)
                return
            await asyncio.sleep(_WIPE_RETRY_SECONDS)
        raise Unreachable("a long read keeps the write-ahead log from being emptied")

    def _maintain(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Runs `work` on a connection outside the pool, so that it is free to change pragmas."""
        file = self.engine.url.database or ""
        try:
            with self._only_writer(), closing(sqlite3.connect(file)) as connection:
                _prepare_sqlite(connection, None)
                return work(connection)
        except sqlite3.OperationalError as error:
            raise Unreachable(first_line(error)) from error

    @contextmanager
    def _only_writer(self) -> Iterator[None]:
        """Lets one thread at a time write to SQLite, including the checkpoint after its commit.

        SQLite's own lock does not cover that checkpoint. Before SQLite 3.51.3, a checkpoint that
        overlaps another connection's write can lose commits: the WAL-reset bug.
        """
        if not self._write_lock.acquire(timeout=_LOCK_WAIT_SECONDS):
            raise Unreachable("database is locked")
        try:
            yield
        finally:
            self._write_lock.release()

    async def _run(self, work: Callable[[Connection], T], *, writing: bool) -> T:
        def run() -> T:
            with self.transaction(writing=writing) as connection:
                return work(connection)

        return await self._on_thread(run)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        """Work that outlives the server, such as a table's load, ends as it would in an outage."""
        if self._closed:
            raise Unreachable("the server is stopping")
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def sign_sessions(self, node: str, *, idle_seconds: float) -> None:
        """Names this node's sessions and limits their idle time, so its locks go if it freezes."""
        self._session = _POSTGRES_SESSION | {
            "application_name": node,
            "idle_in_transaction_session_timeout": f"{round(idle_seconds * 1000)}ms",
        }
        self.engine.dispose()

    def close(self, *, wait: bool = True) -> None:
        self._closed = True
        self._threads.shutdown(wait, cancel_futures=True)
        self.engine.dispose()

    def _prepare_postgres(self, connection: DBAPIConnection, _record: object) -> None:
        settings = ", ".join(["set_config(%s, %s, false)"] * len(self._session))
        values = [each for setting in self._session.items() for each in setting]
        connection.cursor().execute(f"SELECT {settings}", values)
        connection.commit()


def _leave_former_primary(context: ExceptionContext) -> None:
    """After a failover, the old primary is read-only. Reconnect the whole pool when it says so."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # We begin transactions ourselves. The driver begins them late, and never for a schema change.
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
