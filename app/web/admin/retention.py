"""Deleting matches: one at an admin's word, or all that have outlived the retention period."""

import asyncio
from functools import partial

from app.storage.database import Database
from app.storage.queries import admin as admin_queries
from app.storage.queries import erase
from app.storage.queries.overview import DAY_MS
from app.tables.interface import Forget, Tables

# SQLite has one writer, so live tables wait for each batch, and need a gap to get their turn.
_BATCH = 10
_GAP_SECONDS = 0.1


async def delete_matches(tables: Tables, database: Database, ids: list[str]) -> int:
    for table in await tables.live():
        if table.match in ids:
            await tables.ask(table.code, Forget(table.match))
    return await database.write(partial(erase.delete_matches, ids=ids))


async def prune(tables: Tables, database: Database, now: int, days: float) -> None:
    before, deleted = now - round(days * DAY_MS), 0
    try:
        while ids := await database.read(partial(erase.ended_before, date=before, limit=_BATCH)):
            deleted += await delete_matches(tables, database, ids)
            await asyncio.sleep(_GAP_SECONDS)
    finally:
        if deleted:
            await database.write(
                partial(
                    admin_queries.note,
                    at=now,
                    action="retention",
                    subject=str(deleted),
                    address=None,
                )
            )
