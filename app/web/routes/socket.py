"""The socket endpoint: wait for `hello`, then join the socket to its table."""

import asyncio
import logging

from fastapi import APIRouter, Request, Response, WebSocket

from app.storage.database import Unreachable
from app.tables.commands import Hello, read_frame
from app.tables.interface import Client, Link, Listener, Who
from app.tables.reasons import Why
from app.web.limits import origin_of
from app.web.people.device import find_browser
from app.web.refusals import refusal_response
from app.web.server.assets import BUILD
from app.web.server.protocols import DirectLink
from app.web.server.socket_link import accepted
from app.web.services import Services, ServicesDep
from engine.refusal import Refusal

log = logging.getLogger(__name__)

HELLO_SECONDS = 5

_NO_UPGRADE = (
    "A WebSocket arrived without its Upgrade header, so nobody can play through that proxy. "
    "Have it pass on Upgrade and Connection, over HTTP/1.1"
)

router = APIRouter()


@router.websocket("/ws/{code}")
async def table_socket(websocket: WebSocket, code: str, services: ServicesDep) -> None:
    async with accepted(websocket) as link:
        hello = await read_hello(websocket)
        who = await _who(websocket, services, hello)
        client = Client(origin_of(websocket), hello.patches)
        await forward(websocket, link, await services.tables.connect(code, who, link, client))


async def _who(websocket: WebSocket, services: Services, hello: Hello) -> Who:
    if hello.token is not None:
        return hello.token
    try:
        browser = await find_browser(websocket, services, hello.person)
    except Unreachable:
        raise Refusal(Why.UNAVAILABLE) from None
    if browser is None or browser.person is None:
        raise Refusal(Why.UNKNOWN_PERSON)
    return browser.visitor(browser.person.id, reclaim=hello.reclaim)


@router.get("/ws/{code}", include_in_schema=False)
async def not_upgraded(request: Request) -> Response:
    """A WebSocket handshake arrives here, as a plain GET, if a proxy drops its `Upgrade` header."""
    # Log it only once, since each page retries every second or two.
    if "sec-websocket-key" in request.headers and not hasattr(request.app.state, "no_upgrade"):
        request.app.state.no_upgrade = True
        log.error(_NO_UPGRADE)
    response = refusal_response(Refusal(Why.MALFORMED, detail="this address is a WebSocket's"), 426)
    response.headers["upgrade"] = "websocket"
    return response


async def read_hello(websocket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            text = await _next_text(websocket)
    except TimeoutError:
        text = None
    frame = None if text is None else read_frame(text)
    if not isinstance(frame, Hello):
        raise Refusal(Why.HELLO_EXPECTED, seconds=HELLO_SECONDS)
    if frame.build not in (None, BUILD):
        raise Refusal(Why.OUTDATED)
    return frame


async def forward(websocket: WebSocket, link: Link, table: Listener) -> None:
    """Pass a socket's frames to its table, until either hangs up."""
    direct = link if isinstance(link, DirectLink) else None
    try:
        if direct:
            direct.deliver_to(table.hear)
        while (text := await _next_text(websocket)) is not None:
            table.hear(text)
    finally:
        if direct:
            direct.deliver_to(None)
        table.hang_up()


async def _next_text(websocket: WebSocket) -> str | None:
    """None once the socket is closed. A binary frame reads as empty text, and so is refused."""
    message = await websocket.receive()
    return None if message["type"] == "websocket.disconnect" else message.get("text") or ""
