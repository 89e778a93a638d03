"""Closing and deleting tables and matches: when an admin asks, or when they are too old."""

import asyncio
from functools import partial

from app.clock import DAY_MS
from app.storage.database import Database
from app.storage.queries import erase, history
from app.storage.queries.console import admin as admin_queries
from app.storage.queries.expiry import abandon_unloadable
from app.storage.queries.load import count_wins
from app.storage.queries.tournaments import side_tables_of
from app.tables.interface import Close, Delete, Forget, LiveTable, Recount, Tables
from app.tables.reasons import Why
from app.web.asking import ask_if_loadable
from engine.refusal import Refusal

# SQLite has one writer, so live tables wait for each batch, and need a gap to get their turn.
_BATCH = 10
_GAP_SECONDS = 0.05


async def close_table(tables: Tables, database: Database, code: str, reason: str = "") -> None:
    """Even one whose match cannot be loaded: that match is first marked as abandoned."""
    try:
        await tables.ask(code, Close(reason))
    except Refusal as refusal:
        if refusal.reason is not Why.TABLE_FAILED:
            raise
        await database.write(partial(abandon_unloadable, code=code))
        await ask_if_loadable(tables, code, Close(reason))


async def delete_closed_table(tables: Tables, database: Database, code: str) -> None:
    """Its matches go first, in batches. The table then deletes itself, as its last step."""
    while ids := await database.read(partial(erase.ended_at_table, code=code, limit=_BATCH)):
        await database.write(partial(erase.delete_matches, ids=ids))
        await asyncio.sleep(_GAP_SECONDS)
    for each in [*await database.read(partial(side_tables_of, codes=[code])), code]:
        if not await ask_if_loadable(tables, each, Delete()):
            await database.write(partial(erase.delete_table, code=each))


async def delete_matches(tables: Tables, database: Database, ids: list[str]) -> int:
    """Returns how many were deleted. The loaded tables that had them count their wins again."""
    await _stop_showing(tables, await tables.live(), ids)
    theirs = {each.table for each in await database.read(partial(history.summaries, ids=ids))}
    deleted = await database.write(partial(erase.delete_matches, ids=ids))
    # A table that was loaded meanwhile has read the matches too.
    live = await tables.live()
    await _stop_showing(tables, live, ids)
    for code in theirs.intersection(table.code for table in live):
        recount = Recount(*await database.read(partial(count_wins, code=code)))
        await ask_if_loadable(tables, code, recount)
    return deleted


async def _stop_showing(tables: Tables, live: list[LiveTable], ids: list[str]) -> None:
    for table in live:
        if table.match in ids:
            await ask_if_loadable(tables, table.code, Forget(table.match))


async def prune(tables: Tables, database: Database, now: int, days: float) -> None:
    before, deleted = now - round(days * DAY_MS), 0
    try:
        while ids := await database.read(partial(erase.ended_before, date=before, limit=_BATCH)):
            deleted += await delete_matches(tables, database, ids)
            await asyncio.sleep(_GAP_SECONDS)
    finally:
        if deleted:
            note = partial(admin_queries.note, at=now, action="retention", address=None)
            await database.write(partial(note, subject=str(deleted)))
