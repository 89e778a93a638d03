"""Deleting matches: one at an admin's word, or all that have outlived the retention period."""

import asyncio
import logging
from functools import partial

from app.storage import console, erasing
from app.storage.database import Database, Unreachable
from app.storage.overview import DAY_MS
from app.tables.clock import Clock
from app.tables.interface import Forget, Tables
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_EVERY_SECONDS = 3600
# SQLite has one writer, so live tables wait for each batch, and need a gap to get their turn.
_BATCH = 10
_GAP_SECONDS = 0.1


async def delete_matches(tables: Tables, database: Database, ids: list[str]) -> int:
    for table in await tables.live():
        if table.match in ids:
            await tables.ask(table.code, Forget(table.match))
    return await database.write(partial(erasing.delete_matches, ids=ids))


async def prune(tables: Tables, database: Database, now: int, days: float) -> None:
    before, deleted = now - round(days * DAY_MS), 0
    try:
        while ids := await database.read(partial(erasing.ended_before, date=before, limit=_BATCH)):
            deleted += await delete_matches(tables, database, ids)
            await asyncio.sleep(_GAP_SECONDS)
    finally:
        if deleted:
            await database.write(
                partial(
                    console.note, at=now, action="retention", subject=str(deleted), address=None
                )
            )
    await database.write(partial(erasing.release_tables, before=before))


async def keep_pruning(
    tables: Tables, database: Database, clock: Clock, days: float | None
) -> None:
    while days is not None:
        try:
            await prune(tables, database, clock.date(), days)
        except (Unreachable, Refusal) as trouble:
            log.warning("Old matches were not all deleted: %s", trouble)
        await asyncio.sleep(_EVERY_SECONDS)
