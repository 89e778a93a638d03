"""What `tablee serve` adds to uvicorn's protocols: defences that ASGI gives no means for.

The application works without them. tests/web/server/test_protocols.py pins what they rely on.
"""

import asyncio
import socket
from typing import Any, cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from app.web.server.socket_link import ABORT

SEND_DEADLINE_SECONDS = 10
REQUEST_DEADLINE_SECONDS = 15

_KERNEL_BUFFER_BYTES = 64 * 1024


class SocketProtocol(WebSocketsSansIOProtocol):
    """Bounds the memory that one client can take. Even closing waits for one that won't read."""

    _send_deadline: asyncio.TimerHandle | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope["extensions"])[ABORT] = self.transport.abort
            # Left alone, the kernel would hold megabytes for each client that does not read.
            connection = self.transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)

    def handle_ping(self) -> None:
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.transport.abort()

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments never reach the limit on size, yet uvicorn would keep every one.
        if event.data or event.fin:
            super().handle_cont(event)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._send_deadline = self.loop.call_later(SEND_DEADLINE_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._send_deadline:
            self._send_deadline.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser is a cycle, which only a full collection would free. Those are kept rare,
        # since at 10,000 sockets one stops every table for a second: see `tune_collector`.
        self.conn.parser.close()


def http_protocol(most_connections: int) -> type[H11Protocol]:
    """uvicorn takes any number of connections, and waits for ever for a request to arrive."""

    class HttpProtocol(H11Protocol):
        _request_deadline: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > most_connections:
                transport.abort()
            else:
                self._expect_request()

        def on_response_complete(self) -> None:
            self._expect_request()
            super().on_response_complete()

        def handle_websocket_upgrade(self, event: h11.Request) -> None:
            self._stop_expecting()
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_expecting()
            super().connection_lost(exc)

        def _expect_request(self) -> None:
            self._stop_expecting()
            self._request_deadline = self.loop.call_later(REQUEST_DEADLINE_SECONDS, self._time_up)

        def _stop_expecting(self) -> None:
            if self._request_deadline:
                self._request_deadline.cancel()

        def _time_up(self) -> None:
            cycle = self.cycle
            answering = cycle and not (cycle.more_body or cycle.response_complete)
            if not answering:
                self.transport.abort()

    return HttpProtocol
