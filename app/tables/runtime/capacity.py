"""Ceilings on what tables take, so that a server left to itself fills neither memory nor disk."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from app.clock import Clock
from app.storage.database import Database, Unreachable
from app.storage.queries.abandon import abandon_unloadable
from app.storage.queries.erase import release_tables
from app.storage.queries.load import forgotten_tables
from app.storage.queries.usage import Usage, read_usage
from app.tables.interface import Ceilings, Sweep, Tables
from app.tables.reasons import Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_RECOUNT_MS = 5000


class Capacity:
    """Counts what is stored now and then, and keeps track of its own additions in between."""

    def __init__(self, database: Database, clock: Clock, ceilings: Ceilings) -> None:
        self.ceilings = ceilings
        self._database = database
        self._clock = clock
        self._usage = Usage(tables=0, size=0)
        self._counted_at = float("-inf")
        self._made = 0
        self._made_when_counted = 0
        self._being_made = 0

    async def require_space(self) -> None:
        """For a new table or a new match. One that is under way is never cut short."""
        now, made = self._clock.now(), self._made
        if now >= self._counted_at + _RECOUNT_MS:
            try:
                usage = await self._database.read(read_usage)
            except Unreachable:
                raise Refusal(Why.UNAVAILABLE) from None
            self._usage, self._counted_at, self._made_when_counted = usage, now, made
        if self._usage.size >= self.ceilings.database_mb * 1_000_000:
            raise Refusal(Why.SERVER_FULL)

    @asynccontextmanager
    async def one_more_table(self) -> AsyncIterator[None]:
        await self.require_space()
        since = self._made - self._made_when_counted + self._being_made
        if self._usage.tables + since >= self.ceilings.stored_tables:
            raise Refusal(Why.SERVER_FULL)
        self._being_made += 1
        try:
            yield
            self._made += 1
        finally:
            self._being_made -= 1


async def sweep(tables: Tables, database: Database, before: int) -> None:
    """The rows only suggest: each table decides, since its players may be there after all."""
    await database.write(partial(release_tables, before=before))
    for code in await database.read(partial(forgotten_tables, before=before)):
        try:
            await tables.ask(code, Sweep(before))
        except Refusal as refusal:
            if refusal.reason is Why.TABLE_FAILED:
                await database.write(partial(abandon_unloadable, code=code, before=before))
            else:
                log.warning("A table was not swept", extra={"table": code[:4], "why": refusal.code})
