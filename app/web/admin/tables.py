"""Stored tables, whether or not anyone is there: finding one, looking at it, and deleting it."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.storage.database import Database
from app.storage.queries import erase
from app.storage.queries import tables as table_queries
from app.storage.queries.abandon import abandon_unloadable
from app.tables.interface import Close, Tables
from app.tables.reasons import Why
from app.tables.state import credentials
from app.tables.state.text import checked_chat_line, searchable
from app.web.admin.access import Admin
from app.web.services import ServicesDep
from engine.refusal import Refusal

_ANY_DATE = 2**62
# SQLite has one writer, so live tables wait for each batch, and need a gap to get their turn.
_BATCH = 10
_GAP_SECONDS = 0.02

router = APIRouter()


class StoredTablesBody(BaseModel):
    tables: list[table_queries.TableSummary]
    next: int | None = Field(description="Send it as `offset` for the next page")


@router.get("/stored-tables")
async def list_stored_tables(
    services: ServicesDep,
    search: Annotated[str, Query(description="Part of a title, a code's start, or a link")] = "",
    order: table_queries.Order = "recent",
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> StoredTablesBody:
    """The most recently used first, or the largest."""
    wanted = None
    if search.strip():
        part = searchable(checked_chat_line(search))
        code = credentials.normalise_code(search.rpartition("/t/")[2].partition("#")[0])
        wanted = table_queries.TableSearch(code, lambda title: part in searchable(title))
    found = await services.database.read(
        partial(
            table_queries.find_tables, search=wanted, order=order, limit=limit + 1, offset=offset
        )
    )
    more = len(found) > limit
    return StoredTablesBody(tables=found[:limit], next=offset + limit if more else None)


@router.get("/tables/{code}")
async def show_table(code: str, services: ServicesDep) -> table_queries.TableSheet:
    """Its people, standings and size. `GET /matches` lists its matches."""
    query = partial(table_queries.load_table_sheet, code=credentials.read_code(code))
    sheet = await services.database.read(query)
    if sheet is None:
        raise Refusal(Why.UNKNOWN_TABLE)
    return sheet


@router.delete("/tables/{code}", status_code=204)
async def delete_table(code: str, admin: Admin) -> None:
    """Close it, then delete it with its members, chat and matches. Sending it again finishes."""
    code, services = credentials.read_code(code), admin.services
    await close_any(services.tables, services.database, code)
    await admin.note("delete_table", code)
    await delete_closed(services.database, code)


async def close_any(tables: Tables, database: Database, code: str) -> None:
    """Even a table whose match cannot be loaded."""
    if not await _closes(tables, code):
        await database.write(partial(abandon_unloadable, code=code, before=_ANY_DATE))
        await _closes(tables, code)


async def _closes(tables: Tables, code: str) -> bool:
    try:
        await tables.ask(code, Close())
    except Refusal as refusal:
        if refusal.reason is Why.TABLE_FAILED:
            return False
        raise
    return True


async def delete_closed(database: Database, code: str) -> None:
    """Nobody can enter a closed table, so it has nothing to write back while it stays loaded."""
    while ids := await database.read(partial(erase.ended_at_table, code=code, limit=_BATCH)):
        await database.write(partial(erase.delete_matches, ids=ids))
        await asyncio.sleep(_GAP_SECONDS)
    await database.write(partial(erase.delete_table, code=code))
