"""Runs the coach's analyses in the process pool, a short step at a time, and stores them.

Progress is kept in the database, so any node of a cluster can answer for it. A node renews its
claim while it works. If the node stops, the claim expires, and the next request starts again.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from sqlalchemy import Connection

from app.background import repeat, spawn
from app.clock import Clock
from app.process_pool import PoolError
from app.storage.database import Unreachable
from app.storage.queries import analyses
from app.storage.queries.analyses import Subject
from app.storage.queries.records import load_record
from app.tables.reasons import Cause, TryLater, Why
from app.web.services import Services
from engine.analysis import Progress, begin, resume

log = logging.getLogger(__name__)

AT_ONCE, AT_ONCE_FOR_AN_ADDRESS = 24, 8
CLAIM_MS = 15_000
"""How long a claim lasts unless it is renewed, and how long a failure is remembered."""

_RENEW_EVERY_SECONDS = 5
_BUSY_MS = 3000
# A step takes under a second of CPU time, but its worker gives way to everything else.
_STEP_SECONDS = 60


class Analyst:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._addresses: dict[Subject, str] = {}
        """Who asked for each analysis that is under way on this node."""
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, services: Services, subject: Subject, address: str) -> None:
        """Starts an analysis in the background, unless it is already under way."""
        if subject in self._addresses:
            return
        theirs = Counter(self._addresses.values())[address] if services.settings.rate_limits else 0
        if len(self._addresses) >= AT_ONCE or theirs >= AT_ONCE_FOR_AN_ADDRESS:
            raise TryLater(Why.TOO_FAST, Cause.COACH, _BUSY_MS)
        self._addresses[subject] = address
        task = spawn(self._run(_Job(services, subject, self.clock)), "analyse a match")
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, job: "_Job") -> None:
        try:
            # Without a database the claim expires, and whoever asks is told what is wrong.
            with suppress(Unreachable):
                await job.run()
        finally:
            del self._addresses[job.subject]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()


class _Job:
    def __init__(self, services: Services, subject: Subject, clock: Clock) -> None:
        self.subject = subject
        self._database, self._pool, self._clock = services.database, services.pool, clock
        self._retried = False

    async def run(self) -> None:
        now = self._clock.date()
        claim = partial(analyses.claim, subject=self.subject, now=now, until=now + CLAIM_MS)
        if not await self._database.write(claim):
            return
        renewing = repeat(self._renew, _RENEW_EVERY_SECONDS, "renew a claim", expected=Unreachable)
        try:
            await self._analyse()
        except Unreachable:
            raise
        except Exception:
            log.exception("An analysis failed", extra={"match": self.subject.match_id})
            await self._report(status="failed", expires_at=self._clock.date() + CLAIM_MS)
        finally:
            renewing.cancel()

    async def _analyse(self) -> None:
        if (record := await self._database.read(self._record_json)) is None:
            return
        work = await self._step(partial(begin, record, self.subject.seat))
        while isinstance(work, Progress):
            if not await self._report(percent=work.percent):
                return
            work = await self._step(partial(resume, work))
        await self._report(status="done", percent=100, expires_at=None, result=work)

    def _record_json(self, connection: Connection) -> bytes | None:
        record = load_record(connection, self.subject.match_id)
        return msgspec.json.encode(record) if record else None

    async def _step(self, step: Callable[[], Progress | str]) -> Progress | str:
        """If a worker dies or hangs, its step is taken again, once in an analysis."""
        try:
            return await self._pool.run(step, seconds=_STEP_SECONDS)
        except PoolError:
            if self._retried:
                raise
            self._retried = True
            return await self._step(step)

    async def _renew(self) -> None:
        await self._report(expires_at=self._clock.date() + CLAIM_MS)

    async def _report(self, **values: str | int | None) -> bool:
        return await self._database.write(lambda c: analyses.report(c, self.subject, **values))
