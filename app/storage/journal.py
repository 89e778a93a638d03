"""Group commit: one writer commits all that is waiting, from every table, in one transaction."""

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
"""A commit that has taken this long is an outage too, though nothing has failed yet."""

_REST_SECONDS = 0.001
"""After a commit that several tables shared, for each of them. A lone table never waits."""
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
        # One that nobody waits for any more belongs to a table that has closed.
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
        """Done once these writes are durable, all or none.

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
        """Stop. Writes that are still waiting were shown to nobody, and are dropped."""
        self._writer.cancel()
        await asyncio.wait([self._writer])
        self._thread.shutdown(wait=False)

    async def _run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            # A table that closed has told its callers no, so its writes must not land later.
            batch = [entry for entry in self._waiting if not entry.committed.cancelled()]
            self._waiting = []
            stuck = await self._settle(batch)
            if stuck or self.stalled:
                self._waiting[:0] = stuck
                await asyncio.sleep(self._retry_seconds)
                self._wake.set()
            elif len(batch) > 1:
                # A transaction costs as much as twenty rows. A busy writer lets them pile up.
                await asyncio.sleep(_REST_SECONDS * min(len(batch), _MOST_RESTS))
            # Or the last batch would keep its tables in memory for as long as the server is quiet.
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
        """Returns the leases that are lost. Their entries are left out."""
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
