"""Dependencies that say who is calling a route: a token's member, or the cookie's person."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.storage.queries.access import Caller, caller_at
from app.storage.queries.tournaments import parent_of
from app.tables import credentials
from app.tables.interface import Who, digest_of
from app.tables.reasons import Why
from app.web.headers import MaybeToken
from app.web.people.device import find_browser
from app.web.services import ServicesDep
from engine.refusal import Refusal


async def _code(code: str) -> str:
    return credentials.read_code(code)


Code = Annotated[str, Depends(_code)]
"""The table's code in the path, however it was typed."""


async def _who(token: MaybeToken, connection: HTTPConnection, services: ServicesDep) -> Who:
    if token:
        return token
    browser = await find_browser(connection, services)
    if browser is None or browser.person is None:
        raise Refusal(Why.BAD_TOKEN)
    return browser.visitor(browser.person.id)


Asker = Annotated[Who, Depends(_who)]
"""For a request that the table itself checks."""


async def _reader(who: Asker, code: Code, services: ServicesDep) -> Caller:
    caller = await services.database.read(partial(caller_at, code=code, digests=[digest_of(who)]))
    if caller is None:
        raise Refusal(Why.NOT_A_MEMBER)
    return caller


Reader = Annotated[Caller, Depends(_reader)]
"""A member, a TV, or a member who has left. Pass what they read through `may_read`."""


async def _member_or_tv(caller: Reader) -> Caller:
    if caller.has_left:
        raise Refusal(Why.NOT_A_MEMBER)
    return caller


MemberOrTv = Annotated[Caller, Depends(_member_or_tv)]


async def _not_tv(caller: Reader) -> Caller:
    if caller.member is None:
        raise Refusal(Why.NOT_A_MEMBER)
    return caller


MemberOrFormer = Annotated[Caller, Depends(_not_tv)]


async def _member(caller: MemberOrTv) -> Caller:
    return await _not_tv(caller)


Member = Annotated[Caller, Depends(_member)]


async def _at_match(who: Asker, code: Code, services: ServicesDep) -> Caller:
    parent = await services.database.read(partial(parent_of, code=code))
    caller = await _member_or_tv(await _reader(who, parent or code, services))
    return replace(caller, code=code)


AtMatch = Annotated[Caller, Depends(_at_match)]
"""Like `MemberOrTv`, but a side table also takes the members of its parent."""
