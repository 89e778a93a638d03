"""Deleting a match, and the log of all that admins have done."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.storage.queries import admin as admin_queries
from app.storage.queries import history
from app.tables.reasons import Why
from app.web.admin.access import Admin
from app.web.admin.deleting import delete_matches
from app.web.history.access import MatchId
from app.web.services import ServicesDep
from engine.refusal import Refusal

_LOG_PAGE = 50

router = APIRouter()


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


@router.get("/log")
async def show_log(
    services: ServicesDep, before: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> LogBody:
    found = await services.database.read(
        partial(admin_queries.read_log, limit=_LOG_PAGE + 1, before=before)
    )
    entries = found[:_LOG_PAGE]
    return LogBody(entries=entries, next=entries[-1].n if len(found) > _LOG_PAGE else None)
