"""Who may see a past match: its table's members, whoever has its shared link, and admins."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.storage.queries import history, shares
from app.tables.reasons import Why
from app.tables.state.credentials import digest
from app.web.admin.access import Cookie, check_token, open_session, same
from app.web.headers import Bearer
from app.web.services import ServicesDep
from engine.refusal import Refusal


class Access(BaseModel):
    index: int | None = Field(description="Of the token that opens the match, or null if none does")
    member: bool = Field(description="Whether it is a member's, and not a shared link's secret")


def find_access(connection: Connection, match_id: str, tokens: Sequence[str]) -> Access:
    code = history.table_of_match(connection, match_id)
    if code is None:
        raise Refusal(Why.UNKNOWN_MATCH)
    members = history.members_by_token(connection, [code])
    for index, token in enumerate(tokens):
        if (code, digest(token)) in members:
            return Access(index=index, member=True)
    secret = shares.secret_of(connection, match_id)
    shared = (index for index, token in enumerate(tokens) if secret and same(token, secret))
    return Access(index=next(shared, None), member=False)


async def _match_id(match_id: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{1,64}", match_id):
        raise Refusal(Why.UNKNOWN_MATCH)
    return match_id


MatchId = Annotated[str, Depends(_match_id)]


async def _access(match_id: MatchId, services: ServicesDep, bearer: Bearer) -> Access:
    tokens = [bearer.credentials] if bearer else []
    return await services.database.read(partial(find_access, match_id=match_id, tokens=tokens))


async def _opened(
    match_id: MatchId, request: Request, services: ServicesDep, bearer: Bearer, cookie: Cookie
) -> str:
    signed_in = await open_session(cookie, services)
    if not (signed_in or bearer):
        raise Refusal(Why.NOT_A_MEMBER)
    access = await _access(match_id, services, bearer)
    if bearer and not signed_in and access.index is None:
        try:
            await check_token(request, services, bearer.credentials)
        except Refusal as refusal:
            if refusal.reason is Why.NOT_ADMIN:
                raise Refusal(Why.NOT_A_MEMBER) from None
            raise
    return match_id


async def _ones_own(match_id: MatchId, access: Annotated[Access, Depends(_access)]) -> str:
    if not access.member:
        raise Refusal(Why.NOT_A_MEMBER)
    return match_id


Opened = Annotated[str, Depends(_opened)]
"""The id of a match that the caller may see."""
OnesOwn = Annotated[str, Depends(_ones_own)]
"""The id of a match of the caller's own table."""
