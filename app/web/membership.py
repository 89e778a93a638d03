"""Checking, with no need to load the table, that a token is one of its members'."""

from functools import partial

from app.storage.queries.history import member_with_token
from app.tables.reasons import Why
from app.tables.state import credentials
from app.web.services import Services
from engine.refusal import Refusal


async def find_member(services: Services, typed_code: str, token: str) -> int | None:
    code, digest = credentials.read_code(typed_code), credentials.digest(token)
    return await services.database.read(partial(member_with_token, code=code, digest=digest))


async def require_member(services: Services, typed_code: str, token: str) -> int:
    member = await find_member(services, typed_code, token)
    if member is None:
        raise Refusal(Why.NOT_A_MEMBER)
    return member
