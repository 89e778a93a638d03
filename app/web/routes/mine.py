"""For a browser that holds tokens of many tables, and has no account to gather them under.

These routes change nothing. They are POSTs so that the tokens stay out of addresses and logs.
"""

from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.storage.queries import history
from app.tables import credentials
from app.web.history.access import MatchId, find_reader
from app.web.history.paging import MatchesBody, Paging
from app.web.membership import Caller
from app.web.refusals import REFUSALS
from app.web.services import ServicesDep

MOST_TOKENS = 150
ASKS_A_MINUTE = 240

router = APIRouter(tags=["matches"], responses=REFUSALS)


class VisitBody(BaseModel):
    code: str
    token: str


class VisitsBody(BaseModel):
    tables: list[VisitBody] = Field(max_length=MOST_TOKENS)


class TokensBody(BaseModel):
    tokens: list[str] = Field(max_length=MOST_TOKENS)


class Access(BaseModel):
    index: int | None = Field(description="Of the token that opens the match, or null if none does")
    member: bool = Field(description="Whether it is a member's, and not a shared link's secret")


@router.post("/api/my/matches")
async def list_my_matches(
    body: VisitsBody, paging: Paging, request: Request, services: ServicesDep
) -> MatchesBody:
    """The matches of all these tables, in one list. A token that opens nothing is passed over."""
    await services.limits.spend(request, "mine", ASKS_A_MINUTE)
    held = {
        (credentials.normalise_code(visit.code), credentials.digest(visit.token))
        for visit in body.tables
    }
    members = await services.database.read(
        partial(history.members_by_token, codes=[code for code, _ in held])
    )
    codes = [code for code, _ in held & members.keys()]
    return await paging.find(services, history.Search(tables=codes))


@router.post("/api/matches/{match_id}/access")
async def show_access(
    match_id: MatchId, body: TokensBody, request: Request, services: ServicesDep
) -> Access:
    """Which of these tokens opens the match. So a replay's address need not name its table."""
    await services.limits.spend(request, "mine", ASKS_A_MINUTE)
    query = partial(find_reader, match_id=match_id, tokens=body.tokens)
    index, reader = await services.database.read(query) or (None, None)
    return Access(index=index, member=isinstance(reader, Caller))
