"""Who may see a past match: its table's members, whoever has its shared link, and admins."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, Request
from sqlalchemy import Connection

from app.storage.queries import history, shares
from app.tables.credentials import digest, same_secret
from app.tables.reasons import Why
from app.web.admin.access import Cookie, check_unknown_secret, open_session
from app.web.headers import Bearer
from app.web.membership import Caller
from app.web.services import ServicesDep
from engine.refusal import Refusal


class SharedLink(NamedTuple):
    match_id: str


Reader = Caller | SharedLink | Literal["admin"]
"""Who is reading a match. Each reader has their own budget of CPU time."""


class Grant(NamedTuple):
    """Proof that a reader may see a match."""

    match_id: str
    reader: Reader


def find_reader(
    connection: Connection, match_id: str, tokens: Sequence[str]
) -> tuple[int, Reader] | None:
    """Finds a token that opens the match, and returns its index and its owner.

    A member's token is preferred to the secret of a shared link.
    """
    code = history.table_of_match(connection, match_id)
    if code is None:
        raise Refusal(Why.UNKNOWN_MATCH)
    members = history.members_by_token(connection, [code])
    for index, token in enumerate(tokens):
        if (member := members.get((code, digest(token)))) is not None:
            return index, Caller(code, member)
    secret = shares.secret_of(connection, match_id)
    for index, token in enumerate(tokens):
        if secret and same_secret(token, secret):
            return index, SharedLink(match_id)
    return None


async def _match_id(match_id: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{1,64}", match_id):
        raise Refusal(Why.UNKNOWN_MATCH)
    return match_id


MatchId = Annotated[str, Depends(_match_id)]


async def _bearer_of(match_id: str, services: ServicesDep, bearer: Bearer) -> Reader | None:
    tokens = [bearer.credentials] if bearer else []
    found = await services.database.read(partial(find_reader, match_id=match_id, tokens=tokens))
    return found[1] if found else None


async def _granted(
    match_id: MatchId, request: Request, services: ServicesDep, bearer: Bearer, cookie: Cookie
) -> Grant:
    signed_in = await open_session(cookie, services)
    if not (signed_in or bearer):
        raise Refusal(Why.NOT_A_MEMBER)
    reader = await _bearer_of(match_id, services, bearer)
    if bearer and not (signed_in or reader):
        try:
            await check_unknown_secret(request, services, bearer.credentials)
        except Refusal as refusal:
            if refusal.reason is Why.NOT_ADMIN:
                raise Refusal(Why.NOT_A_MEMBER) from None
            raise
    return Grant(match_id, reader or "admin")


async def _own_match_id(match_id: MatchId, services: ServicesDep, bearer: Bearer) -> str:
    if not isinstance(await _bearer_of(match_id, services, bearer), Caller):
        raise Refusal(Why.NOT_A_MEMBER)
    return match_id


Granted = Annotated[Grant, Depends(_granted)]
OwnMatchId = Annotated[str, Depends(_own_match_id)]
"""The match id in the path, after checking that the caller is a member of that match's table."""
