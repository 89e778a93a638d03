"""The HTTP routes for creating a table, looking at it and joining it."""

import unicodedata
from contextlib import nullcontext

import segno
from fastapi import APIRouter, Request
from msgspec.structs import asdict
from pydantic import BaseModel, ConfigDict, Field

from app.storage.rows import Status
from app.tables import credentials
from app.tables.interface import Arrive, ChangeDevice, Join, NewKey, NewTable, WhoIsHere
from app.tables.reasons import Why
from app.web.headers import Token
from app.web.limits import JOINS, NEW_TABLES, origin_of
from app.web.membership import Code, Member
from app.web.refusals import REFUSALS
from app.web.schemas import OPTIONS_BY_GAME, Changes, GameName, Name, Password, TimingChanges
from app.web.services import ServicesDep
from app.web.site import Here, Reach, Site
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


class KeyBody(BaseModel):
    sign_out: bool = Field(False, description="Also sign out this member's other devices")


class HereBody(BaseModel):
    names: list[str]


class ArriveBody(BaseModel):
    secret: str


class TicketBody(BaseModel):
    code: str
    url: str
    token: str


class LinkBody(BaseModel):
    url: str
    qr: str = Field(description="The same address as a QR code: an SVG in a data URI")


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


def _ticket(here: Site, code: str, token: str) -> TicketBody:
    return TicketBody(code=code, url=here.table_url(code), token=token)


async def _check_server_password(
    given: str | None, request: Request, services: ServicesDep
) -> None:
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
    body: NewTableBody, request: Request, services: ServicesDep, here: Here
) -> TicketBody:
    """Create a table. The caller becomes its host, in seat 0."""
    await _check_server_password(body.server_password, request, services)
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
    ticket = await services.tables.create(wanted)
    return _ticket(here, ticket.code, ticket.token)


@router.get("/{code}")
async def glance_at_table(code: Code, services: ServicesDep, here: Here) -> GlanceBody:
    """The public facts about a table, which its invitation shows."""
    glance = await services.tables.glance(code)
    return GlanceBody(**asdict(glance), url=here.table_url(glance.code), reach=here.reach)


@router.post("/{code}/join", status_code=201)
async def join_table(
    code: Code, body: JoinBody, request: Request, services: ServicesDep, here: Here
) -> TicketBody:
    """Take the next seat and a free colour, or watch."""
    await services.limits.spend(request, "joins", JOINS)
    guess = services.limits.guess(request, code, Why.WRONG_PASSWORD)
    async with guess if body.password else nullcontext():
        wish = Join(**body.model_dump(), origin=origin_of(request))
        return _ticket(here, code, await services.tables.ask(code, wish))


@router.post("/{code}/move", status_code=201)
async def move_device(
    token: Token, code: Code, request: Request, services: ServicesDep, here: Here
) -> LinkBody:
    """A single-use link for another device. Its secret is in the fragment, which no log sees."""
    await services.limits.spend(request, "joins", JOINS)
    secret = await services.tables.ask(code, ChangeDevice(token))
    return _link(here, code, f"move={secret}")


@router.post("/{code}/key", status_code=201)
async def replace_key(
    token: Token,
    code: Code,
    request: Request,
    services: ServicesDep,
    here: Here,
    body: KeyBody | None = None,
) -> LinkBody:
    """A personal link that signs in any device, any number of times. It ends the earlier one."""
    await services.limits.spend(request, "joins", JOINS)
    secret = await services.tables.ask(code, NewKey(token, bool(body and body.sign_out)))
    return _link(here, code, f"key={secret}")


def _link(here: Site, code: str, fragment: str) -> LinkBody:
    url = f"{here.table_url(code)}#{fragment}"
    return LinkBody(url=url, qr=segno.make(url).svg_data_uri(light="#fff", omitsize=True))


@router.post("/{code}/arrive", status_code=201)
async def arrive(
    code: Code, body: ArriveBody, request: Request, services: ServicesDep, here: Here
) -> TicketBody:
    """Trade a secret for a token. Unlike a key, a link from `move` signs out other devices."""
    await services.limits.spend(request, "joins", JOINS)
    async with services.limits.guess(request, f"link {code}", Why.BAD_LINK):
        return _ticket(here, code, await services.tables.ask(code, Arrive(body.secret)))


@router.get("/{code}/here")
async def who_is_here(caller: Member, request: Request, services: ServicesDep) -> HereBody:
    """The names of the people who are connected now. Only members may ask."""
    await services.limits.spend(request, "presence", JOINS)
    return HereBody(names=await services.tables.ask(caller.code, WhoIsHere()))
