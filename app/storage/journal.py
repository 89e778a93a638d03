"""Group commit: one writer commits the waiting writes of every table in one transaction."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from app import metrics
from app.background import spawn
from app.storage.database import Database, Unreachable
from app.storage.fence import Fenced, Lease, lost_leases
from app.storage.rows import ActionRow, RaceRow, Write
from app.storage.statements import write

log = logging.getLogger(__name__)

SLOW_SECONDS = 2.0
"""A commit that takes this long counts as an outage, even though it has not failed."""

_REST_SECONDS = 0.001
"""After a commit of several tables, the writer rests this long for each. One table never waits."""
_MOST_RESTS = 5


class _Entry(Struct):
    writes: Sequence[Write]
    on_stall: Callable[[], None]
    committed: asyncio.Future[None]
    lease: Lease | None
    tried: bool = False
    """An attempt failed. It may have committed all the same, with only the answer lost."""
    warned: bool = False

    def warn(self) -> None:
        # If nobody waits for the entry any more, its table has closed and needs no warning.
        if not (self.warned or self.committed.done()):
            self.warned = True
            self.on_stall()


class Journal:
    def __init__(self, database: Database, retry_seconds: float = 0.25) -> None:
        self.stalled = False
        self._database = database
        self._retry_seconds = retry_seconds
        self._waiting: list[_Entry] = []
        self._loop = asyncio.get_running_loop()
        self._wake = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "journal")
        self._writer = spawn(self._run(), "journal")

    def commit(
        self, writes: Sequence[Write], on_stall: Callable[[], None], lease: Lease | None = None
    ) -> asyncio.Future[None]:
        """The future is done once all these writes are durable. They are committed all or none.

        While the database is unreachable this keeps trying, after calling `on_stall` once. It
        raises only if the database rejects these very rows, or with `Fenced` if the lease is lost.
        """
        entry = _Entry(writes, on_stall, self._loop.create_future(), lease)
        self._waiting.append(entry)
        if self.stalled:
            entry.warn()
        self._wake.set()
        return entry.committed

    async def close(self) -> None:
        """Stops the writer. Waiting writes are dropped, which is safe since no player saw them."""
        self._writer.cancel()
        await asyncio.wait([self._writer])
        self._thread.shutdown(wait=False)

    async def _run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            # A table that has closed refused its waiting commands, so their writes are dropped.
            batch = [entry for entry in self._waiting if not entry.committed.cancelled()]
            self._waiting = []
            stuck = await self._settle(batch)
            if stuck or self.stalled:
                self._waiting[:0] = stuck
                await asyncio.sleep(self._retry_seconds)
                self._wake.set()
            elif len(batch) > 1:
                # A transaction costs as much as twenty rows, so let the next batch grow.
                await asyncio.sleep(_REST_SECONDS * min(len(batch), _MOST_RESTS))
            # Otherwise the last batch would keep its tables in memory while the server is idle.
            del batch

    async def _settle(self, batch: list[_Entry]) -> list[_Entry]:
        """Commit or fail each entry, and return those that must be tried again."""
        try:
            lost = await self._attempt(batch)
        except Unreachable as trouble:
            for entry in batch:
                entry.tried = True
            self._stall(batch, str(trouble))
            return batch
        except Exception as error:
            if len(batch) > 1:
                # One table's bad row must not fail the others.
                return [stuck for entry in batch for stuck in await self._settle([entry])]
            if not batch[0].committed.done():
                batch[0].committed.set_exception(error)
        else:
            for entry in batch:
                if entry.committed.done():
                    continue
                if entry.lease in lost:
                    entry.committed.set_exception(Fenced())
                else:
                    entry.committed.set_result(None)
        if self.stalled:
            log.info("The database is back: play resumes")
            self.stalled = False
        return []

    async def _attempt(self, batch: list[_Entry]) -> set[Lease]:
        loop, began = self._loop, time.perf_counter()
        slow = loop.call_later(SLOW_SECONDS, self._stall, batch, "it does not answer")
        try:
            lost = await loop.run_in_executor(self._thread, self._write, batch)
        finally:
            slow.cancel()
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
        kinds = [type(each) for e in batch if e.lease not in lost for each in e.writes]
        metrics.ACTIONS.inc(kinds.count(ActionRow))
        metrics.RACES.inc(kinds.count(RaceRow))
        return lost

    def _write(self, batch: list[_Entry]) -> set[Lease]:
        """Writes the entries whose lease is still held, and returns the leases that are lost."""
        with self._database.transaction(writing=True) as connection:
            if lost := lost_leases(connection, [e.lease for e in batch if e.lease]):
                batch = [entry for entry in batch if entry.lease not in lost]
            write(connection, (w for e in batch if e.tried for w in e.writes), again=True)
            write(connection, (w for e in batch if not e.tried for w in e.writes))
        return lost

    def _stall(self, batch: list[_Entry], trouble: str) -> None:
        if not self.stalled:
            log.warning("The database cannot be written, so play is paused: %s", trouble)
            self.stalled = True
        for entry in (*batch, *self._waiting):
            entry.warn()
