"""A table's `Link` to a WebSocket, in plain ASGI: a bounded outbox, and a task that sends it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.tables.interface import CLOSE_FOR_NOW
from app.tables.runtime.connection import show_out
from engine.refusal import Refusal

OUTBOX_BYTES = 256 * 1024
ABORT = "tablee.abort"
"""The scope's extension with which `tablee serve` lets us cut a connection, as ASGI cannot."""

_CLOSE_DEADLINE_SECONDS = 2
_NORMAL_CLOSURE = 1000


class SocketLink:
    def __init__(self, websocket: WebSocket, deadline: asyncio.Timeout) -> None:
        self._websocket = websocket
        self._deadline = deadline
        self._outbox: list[bytes] = []
        self._outbox_bytes = 0
        self._close_code: int | None = None
        self._idle: asyncio.Future[None] | None = None
        """What the sender last waited on. None while it is held up by the client."""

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
        """After what is in the outbox, if the client reads it in time."""
        self._close(code, _CLOSE_DEADLINE_SECONDS)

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
async def accepted(websocket: WebSocket) -> AsyncIterator[SocketLink]:
    """Accepts a socket, and closes it afterwards. A `Refusal` from the block is its last frame."""
    await websocket.accept()
    link = SocketLink(websocket, deadline := asyncio.timeout(None))
    sender = asyncio.create_task(link.send_until_closed())
    try:
        async with deadline:
            try:
                yield link
            except Refusal as refusal:
                show_out(link, refusal)
            finally:
                link.close(_NORMAL_CLOSURE)
            await sender
    except TimeoutError:
        pass
    finally:
        sender.cancel()
        if abort := websocket.scope.get("extensions", {}).get(ABORT):
            # A client that is still reading gets the time to answer the close frame.
            delay = 0 if deadline.expired() else _CLOSE_DEADLINE_SECONDS
            asyncio.get_running_loop().call_later(delay, abort)
