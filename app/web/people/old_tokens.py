"""`/api/me/tokens`: a browser hands over the tokens that it stored before it had a cookie."""

from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.storage.queries import access
from app.tables import credentials
from app.tables.interface import Adopt
from app.tables.reasons import Why
from app.web.people import naming
from app.web.people.callers import AnyBrowser
from app.web.people.device import Browser, sent_cookie
from app.web.refusals import REFUSALS
from app.web.services import Services, ServicesDep
from engine.refusal import Refusal

TOKENS_A_MINUTE = 600

router = APIRouter(prefix="/api/me", tags=["people"], responses=REFUSALS)


class HeldToken(BaseModel):
    code: str
    token: str


class TokensBody(BaseModel):
    tables: list[HeldToken] = Field(max_length=150, description="The most recently used first")


class AdoptedBody(BaseModel):
    codes: list[str] = Field(description="The tables whose tokens the browser no longer needs")
    people: list[str] = Field(description="For each of `codes`, the person who has that member")


@router.post("/tokens")
async def adopt_tokens(
    body: TokensBody, browser: AnyBrowser, request: Request, services: ServicesDep
) -> AdoptedBody:
    """A browser hands over the tokens that it stored before it had a cookie.

    Members with the same name become one person on this device.
    """
    if sent_cookie(request) is None:
        # This browser may be blocking cookies, and then it must keep its tokens.
        raise Refusal(Why.UNKNOWN_PERSON)
    adopted = AdoptedBody(codes=[], people=[])
    for held in body.tables:
        with suppress(Refusal):
            # Each token can load a table. The browser keeps those that are over the limit.
            await services.limits.spend(request, "handovers", TOKENS_A_MINUTE)
            code = credentials.read_code(held.code)
            adopted.people.append(await _adopt(services, browser, code, held.token))
            adopted.codes.append(held.code)
    return adopted


async def _adopt(services: Services, browser: Browser, code: str, token: str) -> str:
    member, person = await naming.person_behind(services, browser, code, token)
    query = partial(access.companions_of, code=code, member=member)
    async with naming.acting_as(services, browser, person) as visitor:
        companions = {
            each: browser.visitor(await naming.person_for(services, browser, code, each, name))
            for each, name in await services.database.read(query)
        }
        await services.tables.ask(code, Adopt(token, visitor, companions))
    return person
