"""Admin routes for all stored tables, loaded or not: find, show, rescue, close and delete."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.storage.queries.console import tables as table_queries
from app.tables import credentials
from app.tables.interface import GiveKey, GiveTable
from app.tables.reasons import Why
from app.tables.text import checked_chat_line, searchable
from app.web.admin import deleting
from app.web.admin.access import Admin
from app.web.people.callers import Code
from app.web.schemas import LinkBody
from app.web.services import ServicesDep
from app.web.site import Here
from engine.refusal import Refusal

router = APIRouter()


class CloseBody(BaseModel):
    reason: str = Field("", description="Shown to everyone who opens the table's link")


class StoredTablesBody(BaseModel):
    tables: list[table_queries.TableSummary]
    next: int | None = Field(description="Send it as `offset` for the next page")


class MemberBody(BaseModel):
    member: int = Field(ge=0, lt=2**31)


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


@router.post("/tables/{code}/key", status_code=201)
async def give_key(code: Code, body: MemberBody, admin: Admin, here: Here) -> LinkBody:
    """A link that opens this member, at this table only. It ends the member's earlier key."""
    secret = await admin.services.tables.ask(code, GiveKey(body.member))
    await admin.note("give_key", f"{code} #{body.member}")
    return LinkBody.of(f"{here.table_url(code)}#key={secret}")


@router.post("/tables/{code}/owner", status_code=204)
async def give_table(code: Code, body: MemberBody, admin: Admin) -> None:
    """Make a member the table's owner, with the host's controls."""
    await admin.services.tables.ask(code, GiveTable(body.member))
    await admin.note("give_table", f"{code} #{body.member}")


@router.post("/tables/{code}/close", status_code=204)
async def close_table(code: Code, admin: Admin, body: CloseBody | None = None) -> None:
    """End the table's match, disconnect everyone and lock it. Its past matches are kept."""
    reason = checked_chat_line(body.reason) if body and body.reason.strip() else ""
    await deleting.close_table(admin.services.tables, admin.services.database, code, reason)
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
