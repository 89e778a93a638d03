"""Pairing a TV. It shows a short code, a member types that code, and the TV learns its table."""

import secrets
from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.clock import date_now
from app.storage.queries import tvs
from app.tables import credentials
from app.tables.interface import PairTv
from app.tables.reasons import Why
from app.web.headers import PRIVATE, Token
from app.web.limits import JOINS, NEW_TABLES
from app.web.people.callers import Asker, Member
from app.web.refusals import REFUSALS
from app.web.routes.pages import render
from app.web.services import Services, ServicesDep
from app.web.site import Here
from engine.refusal import Refusal

CODE_LENGTH = 6
PAIRING_MS = 600_000
POLLS_A_MINUTE = 600

router = APIRouter(tags=["TVs"], responses=REFUSALS)


class NewTvBody(BaseModel):
    code: str = Field(description="For the TV to show. It lasts ten minutes")
    token: str = Field(description="Once the TV is paired, this opens its table's socket")


class PairingBody(BaseModel):
    table: str | None = Field(description="The table's code, once a member has paired this TV")


class PairBody(BaseModel):
    code: str = Field(description="What the TV shows", max_length=100)


async def _find(services: Services, code: str) -> tuple[str, str | None]:
    found = await services.database.read(partial(tvs.find_pairing, code=code, now=date_now()))
    if found is None:
        raise Refusal(Why.UNKNOWN_TV)
    return found


@router.post("/api/tvs", status_code=201)
async def new_tv(request: Request, services: ServicesDep) -> NewTvBody:
    await services.limits.spend(request, "tvs", NEW_TABLES)
    token, now = credentials.new_token(), date_now()
    pairing = partial(
        tvs.open_pairing, digest=credentials.digest(token), now=now, until=now + PAIRING_MS
    )
    while True:
        code = credentials.new_code(CODE_LENGTH)
        if await services.database.write(partial(pairing, code=code)):
            return NewTvBody(code=code, token=token)


@router.get("/api/tvs/{code}")
async def show_pairing(
    code: str, token: Token, request: Request, response: Response, services: ServicesDep
) -> PairingBody:
    """The TV polls this route with its own token, until it has been paired with a table."""
    await services.limits.spend(request, "tv polls", POLLS_A_MINUTE)
    digest, table = await _find(services, credentials.normalise_code(code))
    if not secrets.compare_digest(digest, credentials.digest(token)):
        raise Refusal(Why.UNKNOWN_TV)
    response.headers.update(PRIVATE)
    return PairingBody(table=table)


@router.post("/api/tables/{code}/tvs", status_code=201)
async def pair_tv(
    caller: Member, body: PairBody, who: Asker, request: Request, services: ServicesDep
) -> PairingBody:
    """Show this table on a TV. If it is locked or newcomers must knock, only the host may do so."""
    await services.limits.spend(request, "joins", JOINS)
    code, shown = caller.code, credentials.normalise_code(body.code)
    async with services.limits.guess(request, "tv", Why.UNKNOWN_TV):
        digest, table = await _find(services, shown)
        if table not in (None, code):
            raise Refusal(Why.UNKNOWN_TV)
    # If the request is repeated, the TV is already paired, and there is nothing to do.
    if table is None:
        await services.tables.ask(code, PairTv(who, digest))
        await services.database.write(
            partial(
                tvs.complete_pairing, code=shown, table_code=code, until=date_now() + PAIRING_MS
            )
        )
    return PairingBody(table=code)


@router.api_route("/tv", methods=["GET", "HEAD"], include_in_schema=False)
async def tv_page(request: Request, here: Here) -> Response:
    return render("console.html", request, here, folder="tv")
