"""The socket endpoint: wait for `hello`, then join the socket to its table."""

import asyncio

from fastapi import APIRouter, WebSocket

from app.tables.commands import Hello, read_frame
from app.tables.interface import Tables
from app.tables.line import show_out
from app.tables.reasons import Why
from app.web.assets import BUILD
from app.web.services import Services
from app.web.transport import Wire
from engine.refusal import Refusal

HELLO_SECONDS = 5

router = APIRouter()


@router.websocket("/ws/{code}")
async def table_socket(websocket: WebSocket, code: str, services: Services) -> None:
    await websocket.accept()
    try:
        hello = await read_hello(websocket)
        await attend(websocket, services.tables, code, hello.token)
    except Refusal as refusal:
        show_out(Wire.of(websocket.scope), refusal)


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


async def attend(websocket: WebSocket, tables: Tables, code: str, token: str | None) -> None:
    """Carry frames between an accepted socket and its table, until either hangs up."""
    wire = Wire.of(websocket.scope)
    table = await tables.connect(code, token, wire)
    try:
        wire.deliver_to(table.hear)
        # Only frames that came before the table answered, or that are not text, pass this way.
        while (text := await _next_text(websocket)) is not None:
            table.hear(text)
    finally:
        wire.deliver_to(None)
        table.hang_up()


async def _next_text(websocket: WebSocket) -> str | None:
    """None once the socket is closed. A binary frame reads as empty, and is refused as such."""
    message = await websocket.receive()
    return None if message["type"] == "websocket.disconnect" else message.get("text") or ""
