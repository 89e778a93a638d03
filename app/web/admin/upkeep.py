"""Deleting a match, erasing a name, and the log of all that admins have done."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.storage.database import Database
from app.storage.queries import admin as admin_queries
from app.storage.queries import erase, history
from app.tables.interface import Erase, Tables
from app.tables.reasons import Why
from app.tables.state import credentials
from app.tables.state.text import checked_name, likeness
from app.web.admin.access import Admin
from app.web.admin.retention import delete_matches
from app.web.routes.records import MatchId
from app.web.services import ServicesDep
from engine.refusal import Refusal

_LOG_PAGE = 50

router = APIRouter()


class EraseBody(BaseModel):
    name: str = Field(description="The whole name, in any case, with its accents")
    table: str | None = Field(None, description="A table's code. Without it, at every table")


class ErasedBody(BaseModel):
    tables: int


class LogBody(BaseModel):
    entries: list[admin_queries.LogEntry] = Field(description="Newest first")
    next: int | None = Field(description="Send it as `before` for the next page")


@router.delete("/matches/{match_id}", status_code=204)
async def delete_match(match_id: MatchId, admin: Admin) -> None:
    """With its players, scores and log. A match that is being played is refused."""
    services = admin.services
    found = await services.database.read(partial(history.summaries, ids=[match_id]))
    if not found:
        raise Refusal(Why.UNKNOWN_MATCH)
    if found[0].status == "playing":
        raise Refusal(Why.STILL_PLAYING)
    await delete_matches(services.tables, services.database, [match_id])
    await admin.note("delete_match", match_id)


@router.post("/erase")
async def erase_name(body: EraseBody, admin: Admin) -> ErasedBody:
    """Replace a person's name in seats, matches and chat. Sending it again finishes the job."""
    wanted = likeness(checked_name(body.name))
    only = None if body.table is None else credentials.read_code(body.table)
    services, erased = admin.services, 0
    found = await services.database.read(
        partial(erase.mentions, is_theirs=lambda name: likeness(name) == wanted, code=only)
    )
    if not found:
        raise Refusal(Why.UNKNOWN_NAME)
    try:
        for code, spellings in found.items():
            await erase_at(services.tables, services.database, code, tuple(spellings))
            erased += 1
    finally:
        # How many tables, and never the name: the log must not keep what was erased.
        await admin.note("erase_name", str(erased))
    return ErasedBody(tables=erased)


async def erase_at(
    tables: Tables, database: Database, code: str, spellings: tuple[str, ...]
) -> None:
    try:
        await tables.ask(code, Erase(spellings))
    except Refusal as refusal:
        # Such a table is in nobody's memory, so its rows are all there is to change.
        if refusal.reason not in (Why.TABLE_FAILED, Why.UNKNOWN_TABLE):
            raise
    await database.write(partial(erase.erase_name, code=code, spellings=spellings))


@router.get("/log")
async def show_log(
    services: ServicesDep, before: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> LogBody:
    found = await services.database.read(
        partial(admin_queries.read_log, limit=_LOG_PAGE + 1, before=before)
    )
    entries = found[:_LOG_PAGE]
    return LogBody(entries=entries, next=entries[-1].n if len(found) > _LOG_PAGE else None)
