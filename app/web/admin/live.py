"""Admin routes for the tables that are loaded now: list them, watch one, or send a notice."""

import asyncio
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Query, WebSocket
from pydantic import BaseModel, ConfigDict, Field

from app.background import spawn
from app.storage.database import Unreachable
from app.storage.rows import Status
from app.tables import credentials
from app.tables.frames import show_out
from app.tables.interface import Announce, Client, Link
from app.tables.reasons import Why
from app.tables.text import checked_chat_line, searchable
from app.web.admin.access import (
    COOKIE,
    Admin,
    Operator,
    Session,
    check_unknown_secret,
    open_session,
)
from app.web.limits import address_of
from app.web.routes.socket import forward, read_hello
from app.web.schemas import ChatText
from app.web.server.socket_link import accepted
from app.web.services import Services, ServicesDep
from engine.refusal import Refusal

_RECHECK_SECONDS = 2

router = APIRouter()
socket_router = APIRouter()


class LiveSeatBody(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    name: str
    bot: bool = Field(description="A bot, or a person for whom a bot is playing")
    connected: bool
    round_trip_ms: float | None


class LiveTableBody(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    code: str
    title: str
    game: str
    status: Status = Field(description="Also `playing` throughout a tournament")
    match: str | None
    version: int
    seats: list[LiveSeatBody]
    spectators: int
    sockets: int


class LiveBody(BaseModel):
    tables: list[LiveTableBody] = Field(description="Tables in play come first, empty ones last")
    total: int
    sockets: int


class NoticeBody(BaseModel):
    text: ChatText
    table: str | None = Field(None, description="A table's code. By default it goes to all")


@router.get("/tables")
async def list_live_tables(
    services: ServicesDep,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    code: Annotated[
        str, Query(description="How the table's code starts, or part of its title")
    ] = "",
) -> LiveBody:
    # A closed table stays loaded for a minute. It has no members, and is left out of the list.
    # So are a tournament's side tables.
    loaded = await services.tables.live()
    live = [table for table in loaded if (table.seats or table.spectators) and not table.parent]
    start = credentials.normalise_code(code)
    part = searchable(code)
    found = [
        table
        for table in live
        if (start and table.code.startswith(start)) or part in searchable(table.title)
    ]
    found.sort(key=lambda table: (not table.sockets, table.status != "playing", table.code))
    return LiveBody(
        tables=[LiveTableBody.model_validate(table) for table in found[:limit]],
        total=len(live),
        sockets=sum(table.sockets for table in loaded),
    )


@router.post("/notice", status_code=204)
async def send_notice(body: NoticeBody, admin: Admin) -> None:
    """Show a notice to everyone who is connected, or who connects within ten minutes."""
    text = checked_chat_line(body.text)
    tables = admin.services.tables
    if body.table is None:
        await tables.announce(text)
    else:
        await tables.ask(body.table, Announce(text))
    await admin.note("notice", text)


@socket_router.websocket("/ws/admin/{code}")
async def watch_table(websocket: WebSocket, code: str, services: ServicesDep) -> None:
    """Sends an admin the frames that a spectator gets.

    The token in `hello` is the admin token or, if the browser has a session cookie, the session's
    CSRF token.
    """
    async with accepted(websocket) as link:
        hello = await read_hello(websocket)
        try:
            admin = await _admit(websocket, services, hello.token or "")
            await admin.note("watch_table", (await services.tables.glance(code)).code)
        except Unreachable:
            raise Refusal(Why.UNAVAILABLE) from None
        guard = spawn(_close_with_session(admin.session, link, services), "admin's session")
        try:
            table = await services.tables.connect(code, None, link, Client(patches=hello.patches))
            await forward(websocket, link, table)
        finally:
            guard.cancel()


async def _admit(websocket: WebSocket, services: Services, token: str) -> Operator:
    session = await open_session(websocket.cookies.get(COOKIE), services)
    if session is None or not credentials.same_secret(token, session.csrf):
        await check_unknown_secret(websocket, services, token)
        return Operator(services, address_of(websocket), None)
    # A page on any site can open a socket to this server, so the `Origin` header must be ours.
    ours = websocket.url.netloc, urlsplit(services.settings.public_url or "").netloc
    asking = websocket.headers.get("origin", "").partition("://")[2]
    if not asking or asking not in ours:
        raise Refusal(Why.CROSS_SITE)
    return Operator(services, address_of(websocket), session)


async def _close_with_session(session: Session | None, link: Link, services: Services) -> None:
    """Closes the socket when its session ends. It polls, because any node may end the session."""
    if session is None:
        return
    why = Why.NOT_ADMIN
    try:
        while await session.is_open(services):  # noqa: ASYNC110
            await asyncio.sleep(_RECHECK_SECONDS)
    except Unreachable:
        why = Why.UNAVAILABLE
    show_out(link, Refusal(why))
