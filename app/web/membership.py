"""Dependencies of the routes under a table's code. They check a token without loading the table."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends

from app.storage.queries.history import members_by_token
from app.storage.queries.tvs import is_paired
from app.tables import credentials
from app.tables.reasons import Why
from app.web.headers import Token
from app.web.services import ServicesDep
from engine.refusal import Refusal


async def _code(code: str) -> str:
    return credentials.read_code(code)


Code = Annotated[str, Depends(_code)]
"""The table's code in the path, however it was typed."""


@dataclass(frozen=True)
class Caller:
    """Whom a token stands for. All the devices of one member are the same caller."""

    code: str
    member: int | None
    """None for a TV."""


async def _member(token: Token, code: Code, services: ServicesDep) -> Caller:
    members = await services.database.read(partial(members_by_token, codes=[code]))
    member = members.get((code, credentials.digest(token)))
    if member is None:
        raise Refusal(Why.NOT_A_MEMBER)
    return Caller(code, member)


async def _member_or_tv(token: Token, code: Code, services: ServicesDep) -> Caller:
    digest = credentials.digest(token)
    if await services.database.read(partial(is_paired, table_code=code, digest=digest)):
        return Caller(code, None)
    return await _member(token, code, services)


Member = Annotated[Caller, Depends(_member)]
MemberOrTv = Annotated[Caller, Depends(_member_or_tv)]
