"""Checking, with no need to load the table, that a token is one of its members'."""

from functools import partial

from app.storage.queries.history import member_with_token
from app.storage.queries.tvs import is_paired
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


async def require_viewer(services: Services, typed_code: str, token: str) -> int | None:
    """For what a TV may read too. Returns the member, or None for a TV."""
    code, digest = credentials.read_code(typed_code), credentials.digest(token)
    if await services.database.read(partial(is_paired, table_code=code, digest=digest)):
        return None
    return await require_member(services, code, token)
