"""Dependencies that say who is calling a route: a token's member, or the cookie's person."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from app.storage.queries.access import Caller, caller_at
from app.storage.queries.people import SignedIn
from app.storage.queries.tournaments import parent_of
from app.tables import credentials
from app.tables.interface import Who, digest_of
from app.tables.reasons import Why
from app.web.headers import PRIVATE, MaybeToken
from app.web.limits import JOINS
from app.web.people.device import Browser, MaybeBrowser, find_browser, set_cookie
from app.web.services import ServicesDep
from app.web.site import Here
from engine.refusal import Refusal

READS_A_MINUTE = 600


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


async def _browser(
    browser: MaybeBrowser, request: Request, response: Response, services: ServicesDep, here: Here
) -> Browser:
    if browser is None:
        raise Refusal(Why.UNKNOWN_PERSON)
    kind, most = ("me", READS_A_MINUTE) if request.method == "GET" else ("joins", JOINS)
    await services.limits.spend(request, kind, most)
    response.headers.update(PRIVATE)
    set_cookie(request, response, here, browser.secret)
    return browser


AnyBrowser = Annotated[Browser, Depends(_browser)]
"""A browser, even one with nobody signed in. This counts the request, and renews the cookie."""


@dataclass(frozen=True)
class _Me:
    browser: Browser
    person: SignedIn


async def _me(browser: AnyBrowser) -> _Me:
    if browser.person is None:
        raise Refusal(Why.UNKNOWN_PERSON)
    return _Me(browser, browser.person)


Me = Annotated[_Me, Depends(_me)]
"""A browser, and the person whom its tab is for."""
