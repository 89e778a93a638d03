"""A table's `Link` to a WebSocket, in plain ASGI: a bounded outbox, and a task that drains it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.tables.frames import show_out
from app.tables.interface import CLOSE_FOR_NOW, Link
from engine.refusal import Refusal

OUTBOX_BYTES = 256 * 1024
CLOSE_DEADLINE_SECONDS = 2
DIRECT_LINK = "tablee.link"
"""The key in the ASGI scope's extensions where `tablee serve` puts a faster `DirectLink`."""

_NORMAL_CLOSURE = 1000


class AsgiLink:
    def __init__(self, websocket: WebSocket, deadline: asyncio.Timeout) -> None:
        self._websocket = websocket
        self._deadline = deadline
        self._outbox: list[bytes] = []
        self._outbox_bytes = 0
        self._close_code: int | None = None
        self._idle: asyncio.Future[None] | None = None
        """The future on which the sending task waits for frames. None while it is sending."""

    def send(self, frame: bytes) -> None:
        if self._close_code is not None:
            return
        if self._idle is None and self._outbox_bytes > OUTBOX_BYTES:
            self._close(CLOSE_FOR_NOW, within_seconds=0)
            return
        self._outbox.append(frame)
        self._outbox_bytes += len(frame)
        self._wake()

    def close(self, code: int) -> None:
        """Closes the socket once the outbox is sent, or at a deadline if that takes too long."""
        self._close(code, CLOSE_DEADLINE_SECONDS)

    def _close(self, code: int, within_seconds: float) -> None:
        if self._close_code is None:
            self._close_code = code
            self._deadline.reschedule(asyncio.get_running_loop().time() + within_seconds)
            self._wake()

    async def send_until_closed(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the client has gone.
            while self._outbox or self._close_code is None:
                if not self._outbox:
                    self._idle = asyncio.get_running_loop().create_future()
                    await self._idle
                    self._idle = None
                frames, self._outbox, self._outbox_bytes = self._outbox, [], 0
                for frame in frames:
                    await self._websocket.send_text(frame.decode())
            await self._websocket.close(self._close_code)

    def _wake(self) -> None:
        if self._idle and not self._idle.done():
            self._idle.set_result(None)


@asynccontextmanager
async def _asgi_link(websocket: WebSocket) -> AsyncIterator[AsgiLink]:
    link = AsgiLink(websocket, deadline := asyncio.timeout(None))
    sender = asyncio.create_task(link.send_until_closed())
    try:
        async with deadline:
            try:
                yield link
            finally:
                link.close(_NORMAL_CLOSURE)
            await sender
    except TimeoutError:
        pass
    finally:
        sender.cancel()


@asynccontextmanager
async def accepted(websocket: WebSocket) -> AsyncIterator[Link]:
    """Accepts a socket, and closes it after the block.

    If the block raises a `Refusal`, that is sent as the last frame.
    """
    await websocket.accept()
    direct = websocket.scope.get("extensions", {}).get(DIRECT_LINK)
    async with nullcontext(direct) if direct else _asgi_link(websocket) as link:
        try:
            yield link
        except Refusal as refusal:
            show_out(link, refusal)
