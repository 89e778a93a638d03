"""The route that reads the log of admin actions."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from app.storage.queries.console import admin as admin_queries
from app.web.services import ServicesDep

_LOG_PAGE = 50

router = APIRouter()


class LogBody(BaseModel):
    entries: list[admin_queries.LogEntry] = Field(description="Newest first")
    next: int | None = Field(description="Send it as `before` for the next page")


@router.get("/log")
async def show_log(
    services: ServicesDep, before: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> LogBody:
    found = await services.database.read(
        partial(admin_queries.read_log, limit=_LOG_PAGE + 1, before=before)
    )
    entries = found[:_LOG_PAGE]
    return LogBody(entries=entries, next=entries[-1].n if len(found) > _LOG_PAGE else None)
