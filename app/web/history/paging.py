"""Query parameters for lists of matches: dates and pagination."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from fastapi import Depends, Query
from pydantic import BaseModel, Field

from app.storage.queries.history import Cursor, Search, Summary, find_matches
from app.web.services import Services

Instant = Annotated[
    datetime | None, Query(description="A date, or a date and time. Without an offset it is UTC")
]


def unix_ms(instant: datetime) -> int:
    return round(instant.replace(tzinfo=instant.tzinfo or UTC).timestamp() * 1000)


class MatchesBody(BaseModel):
    matches: list[Summary] = Field(description="Newest first")
    next: str | None = Field(description="Send it as `after` for the next page")


@dataclass(frozen=True)
class Page:
    limit: int
    after: Cursor | None

    async def find(self, services: Services, search: Search) -> MatchesBody:
        query = partial(find_matches, search=search, limit=self.limit + 1, after=self.after)
        found = await services.database.read(query)
        shown, more = found[: self.limit], len(found) > self.limit
        return MatchesBody(
            matches=shown, next=f"{shown[-1].started_at}.{shown[-1].id}" if more else None
        )


async def _paging(
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    after: Annotated[str | None, Query(pattern=r"^[0-9]{1,15}\.[0-9a-f]{1,64}$")] = None,
) -> Page:
    started_at, _, match_id = (after or "").partition(".")
    return Page(limit, (int(started_at), match_id) if after else None)


Paging = Annotated[Page, Depends(_paging)]
