"""Keeps an unattended server from filling its disk: the ceilings, and the sweep of old tables."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from app.clock import DAY_MS, Clock
from app.storage.database import Database
from app.storage.queries.expiry import (
    abandon_unloadable,
    forgotten_tables,
    forgotten_tries,
    oldest_unplayed_lobbies,
    release_tables,
)
from app.storage.queries.usage import Usage, read_usage
from app.tables.interface import Ceilings, Sweep, Tables
from app.tables.reasons import Why
from app.tables.runtime.reading import read_or_refuse
from engine.refusal import Refusal

log = logging.getLogger(__name__)

LOBBY_SAFE_MS = 86_400_000
"""A lobby used within this time stays, or a flood of new tables could delete every invitation."""

_LOBBIES_TRIED = 20
_RECOUNT_MS = 5000


class Capacity:
    """Counts the stored tables every few seconds, and tracks its own changes between counts."""

    def __init__(self, database: Database, clock: Clock, ceilings: Ceilings) -> None:
        self.ceilings = ceilings
        self._database = database
        self._clock = clock
        self._usage = Usage(tables=0, size=0)
        self._counted_at = float("-inf")
        self._made = 0
        self._made_when_counted = 0
        self._being_made = 0
        self._making_room = asyncio.Lock()

    async def require_space(self) -> None:
        """Checked before a new table or match. A match that is under way is never cut short."""
        now, made = self._clock.now(), self._made
        if now >= self._counted_at + _RECOUNT_MS:
            usage = await read_or_refuse(self._database, read_usage)
            self._usage, self._counted_at, self._made_when_counted = usage, now, made
        if self._usage.size >= self.ceilings.database_mb * 1_000_000:
            raise Refusal(Why.SERVER_FULL)

    @asynccontextmanager
    async def one_more_table(self, tables: Tables) -> AsyncIterator[None]:
        """Reserves room for a new table. At the ceiling, the oldest unplayed lobby makes way."""
        await self.require_space()
        if self._full:
            async with self._making_room:
                await self._make_room(tables)
        self._being_made += 1
        try:
            yield
            self._made += 1
        finally:
            self._being_made -= 1

    @property
    def _full(self) -> bool:
        since = self._made - self._made_when_counted + self._being_made
        return self._usage.tables + since >= self.ceilings.stored_tables

    async def _make_room(self, tables: Tables) -> None:
        before = self._clock.date() - LOBBY_SAFE_MS
        oldest = partial(oldest_unplayed_lobbies, before=before, limit=_LOBBIES_TRIED)
        for code in await read_or_refuse(self._database, oldest):
            if self._full:
                # A lobby stays if one of its players is there, or if another node has it loaded.
                with suppress(Refusal):
                    if await tables.ask(code, Sweep(before)):
                        self._made -= 1
        if self._full:
            raise Refusal(Why.SERVER_FULL)


async def sweep(tables: Tables, database: Database, before: int) -> None:
    """End the matches, and delete the unplayed lobbies, that nobody has visited since `before`.

    The query only finds candidates. Each table decides for itself, since a player may be connected.
    """
    await database.write(partial(release_tables, before=before))
    codes = await database.read(partial(forgotten_tables, before=before))
    await _sweep_each(tables, database, codes, before)


async def sweep_tries(tables: Tables, database: Database, now: int) -> None:
    """An unfinished try keeps its deal secret, so it ends a day after that deal has closed."""
    before = now - DAY_MS
    codes = await database.read(partial(forgotten_tries, before=before))
    await _sweep_each(tables, database, codes, before)


async def _sweep_each(tables: Tables, database: Database, codes: list[str], before: int) -> None:
    for code in codes:
        try:
            await tables.ask(code, Sweep(before))
        except Refusal as refusal:
            if refusal.reason is Why.TABLE_FAILED:
                await database.write(partial(abandon_unloadable, code=code, before=before))
            else:
                log.warning("A table was not swept", extra={"table": code[:4], "why": refusal.code})
