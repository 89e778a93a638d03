"""Admin routes for all stored tables, loaded or not: find, show, close and delete."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.storage.queries import tables as table_queries
from app.tables import credentials
from app.tables.reasons import Why
from app.tables.text import checked_chat_line, searchable
from app.web.admin import deleting
from app.web.admin.access import Admin
from app.web.people.callers import Code
from app.web.services import ServicesDep
from engine.refusal import Refusal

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
    """List tables, with the most recently used or the largest first."""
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
async def show_table(code: Code, services: ServicesDep) -> table_queries.TableSheet:
    """A table's members, standings and size. `GET /matches` lists its matches."""
    sheet = await services.database.read(partial(table_queries.load_table_sheet, code=code))
    if sheet is None:
        raise Refusal(Why.UNKNOWN_TABLE)
    return sheet


@router.post("/tables/{code}/close", status_code=204)
async def close_table(code: Code, admin: Admin) -> None:
    """End the table's match, disconnect everyone and lock it. Its past matches are kept."""
    await deleting.close_table(admin.services.tables, admin.services.database, code)
    await admin.note("close_table", code)


@router.delete("/tables/{code}", status_code=204)
async def delete_table(code: Code, admin: Admin) -> None:
    """Close a table, then delete it with its members, chat and matches.

    If the request is interrupted, send it again to finish the job.
    """
    services = admin.services
    await deleting.close_table(services.tables, services.database, code)
    await admin.note("delete_table", code)
    await deleting.delete_closed_table(services.tables, services.database, code)
    await services.database.wipe_deleted()
