"""The HTTP routes for creating a table, looking at it and joining it."""

import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec.structs import asdict, replace
from pydantic import BaseModel, ConfigDict, Field

from app.storage.rows import Closer, Status
from app.tables import credentials
from app.tables.interface import (
    AddCompanion,
    Arrive,
    Join,
    NewKey,
    NewTable,
    Ticket,
    Visitor,
    WhoIsHere,
)
from app.tables.reasons import Why
from app.web.headers import MaybeToken
from app.web.limits import JOINS, NEW_TABLES, origin_of
from app.web.people import naming
from app.web.people.callers import Asker, Code, Member
from app.web.people.device import Browser, MaybeBrowser, set_cookie
from app.web.refusals import REFUSALS
from app.web.schemas import (
    OPTIONS_BY_GAME,
    Changes,
    GameName,
    LinkBody,
    Name,
    Password,
    SecretBody,
    TimingChanges,
)
from app.web.services import Services, ServicesDep
from app.web.site import Here, Reach
from engine.game import Level
from engine.refusal import Refusal

router = APIRouter(prefix="/api/tables", tags=["tables"], responses=REFUSALS)


class _Guest(BaseModel):
    name: Name
    password: Password | None = None
    new: bool = Field(False, description="This player has not played before")


class NewTableBody(_Guest):
    model_config = ConfigDict(json_schema_extra={"anyOf": OPTIONS_BY_GAME})

    game: GameName
    options: Changes | None = None
    timing: TimingChanges | None = None
    bots: list[Level] = Field([], max_length=20)
    server_password: str | None = Field(None, description="If this server asks for one")


class JoinBody(_Guest):
    watch: bool = False
    claim: bool = Field(False, description="Ask the host for the seat of the player by this name")
    queue: bool = Field(False, description="Watch, and wait for a seat")
    program: bool = Field(False, description="Show as a program, and stay out of the standings")


class KeyBody(BaseModel):
    sign_out: bool = Field(False, description="Also sign out this member's other devices")


class HereBody(BaseModel):
    names: list[str]


class CompanionBody(BaseModel):
    name: Name


class TicketBody(BaseModel):
    code: str
    url: str
    token: str
    person: str | None = Field(description="For a browser, which of its people this is")


class GlanceBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    code: str
    url: str
    reach: Reach
    game: str
    status: Status
    players: list[str]
    free_seats: int
    password: bool
    locked: bool
    title: str
    knock: bool
    closed: bool
    meeting: int | None
    tournament: bool
    closed_by: Closer | None
    reason: str
    daily: str | None


@dataclass(frozen=True)
class _Entrance:
    """What the routes that answer with a token have in common."""

    request: Request
    response: Response
    services: ServicesDep
    here: Here
    browser: MaybeBrowser

    async def enter(
        self,
        find_person: Callable[[Services, Browser], Awaitable[str]],
        ask: Callable[[Visitor | None], Awaitable[Ticket]],
    ) -> TicketBody:
        """A browser enters as one of its people, and gets the cookie. A program has no person."""
        services, browser, person = self.services, self.browser, None
        if browser is None:
            ticket = await ask(None)
        else:
            person = await find_person(services, browser)
            async with naming.acting_as(services, browser, person) as visitor:
                ticket = await ask(visitor)
            await naming.choose(services, browser, person)
            set_cookie(self.request, self.response, self.here, browser.secret)
        url = self.here.table_url(ticket.code)
        return TicketBody(code=ticket.code, url=url, token=ticket.token, person=person)


Entrance = Annotated[_Entrance, Depends()]


async def check_server_password(given: str | None, request: Request, services: ServicesDep) -> None:
    password = services.settings.server_password
    if password is None:
        return
    if not given:
        raise Refusal(Why.SERVER_PASSWORD_NEEDED)
    typed, right = (
        unicodedata.normalize("NFC", text.strip()) for text in (given, password.get_secret_value())
    )
    async with services.limits.guess(request, "server", Why.WRONG_SERVER_PASSWORD):
        if not credentials.same_secret(typed, right):
            raise Refusal(Why.WRONG_SERVER_PASSWORD)


@router.post("", status_code=201)
async def create_table(
    body: NewTableBody, request: Request, services: ServicesDep, entrance: Entrance
) -> TicketBody:
    """Create a table. The caller becomes its host, in seat 0."""
    await check_server_password(body.server_password, request, services)
    await services.limits.spend(request, "tables", NEW_TABLES)
    wanted = NewTable(
        game=body.game,
        name=body.name,
        options=dict(body.options or {}),
        timing=dict(body.timing or {}),
        password=body.password,
        bots=tuple(body.bots),
        new=body.new,
        origin=origin_of(request),
    )
    return await entrance.enter(
        partial(naming.person_joining, name=body.name),
        lambda visitor: services.tables.create(replace(wanted, visitor=visitor)),
    )


@router.get("/{code}")
async def glance_at_table(code: Code, services: ServicesDep, here: Here) -> GlanceBody:
    """The public facts about a table, which its invitation shows."""
    glance = await services.tables.glance(code)
    return GlanceBody(**asdict(glance), url=here.table_url(glance.code), reach=here.reach)


@router.post("/{code}/join", status_code=201)
async def join_table(
    code: Code, body: JoinBody, token: MaybeToken, entrance: Entrance
) -> TicketBody:
    """Take the next seat and a free colour, or watch.

    Someone who comes back with their cookie or their old token is the same member again.
    """
    request, services = entrance.request, entrance.services

    async def ask(visitor: Visitor | None) -> Ticket:
        wish = Join(**body.model_dump(), origin=origin_of(request), who=token or visitor)
        return Ticket(code, await services.tables.ask(code, wish))

    await services.limits.spend(request, "joins", JOINS)
    guess = services.limits.guess(request, code, Why.WRONG_PASSWORD)
    async with guess if body.password else nullcontext():
        return await entrance.enter(partial(naming.person_joining, name=body.name), ask)


@router.post("/{code}/companions", status_code=204)
async def add_companion(code: Code, body: CompanionBody, who: Asker, entrance: Entrance) -> None:
    """Like the command `add_companion`, but the companion is one of this browser's people."""
    services, browser = entrance.services, entrance.browser
    await services.limits.spend(entrance.request, "joins", JOINS)
    if browser is None or isinstance(who, str):
        return await services.tables.ask(code, AddCompanion(who, body.name))
    person = await naming.person_named(services, browser, body.name)
    async with naming.acting_as(services, browser, person) as visitor:
        return await services.tables.ask(code, AddCompanion(who, body.name, visitor))


@router.post("/{code}/key", status_code=201)
async def replace_key(
    who: Asker,
    code: Code,
    request: Request,
    services: ServicesDep,
    here: Here,
    body: KeyBody | None = None,
) -> LinkBody:
    """A link that opens this one member on any device. It ends the member's earlier key."""
    await services.limits.spend(request, "joins", JOINS)
    secret = await services.tables.ask(code, NewKey(who, bool(body and body.sign_out)))
    return LinkBody.of(f"{here.table_url(code)}#key={secret}")


@router.post("/{code}/arrive", status_code=201)
async def arrive(code: Code, body: SecretBody, entrance: Entrance) -> TicketBody:
    """Trade a table's key for a token. A browser gets this one table, and none of the others."""
    request, services = entrance.request, entrance.services

    async def find_person(services: Services, browser: Browser) -> str:
        return (await naming.person_behind(services, browser, code, body.secret))[1]

    async def ask(visitor: Visitor | None) -> Ticket:
        return Ticket(code, await services.tables.ask(code, Arrive(body.secret, visitor=visitor)))

    await services.limits.spend(request, "joins", JOINS)
    async with services.limits.guess(request, f"link {code}", Why.BAD_LINK):
        return await entrance.enter(find_person, ask)


@router.get("/{code}/here")
async def who_is_here(caller: Member, request: Request, services: ServicesDep) -> HereBody:
    """The names of the people who are connected now. Only members may ask."""
    await services.limits.spend(request, "presence", JOINS)
    return HereBody(names=await services.tables.ask(caller.code, WhoIsHere()))
