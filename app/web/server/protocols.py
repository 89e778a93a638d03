"""What `tablee serve` adds to uvicorn's protocols. The application also works without it.

This module uses uvicorn's internals. tests/web/server/test_protocols.py checks the behaviour that
it relies on.
"""

import asyncio
import socket
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State

from app.web.server.socket_link import CLOSE_DEADLINE_SECONDS, DIRECT_LINK, OUTBOX_BYTES

SEND_DEADLINE_SECONDS = 10
REQUEST_DEADLINE_SECONDS = 15

_KERNEL_BUFFER_BYTES = 64 * 1024


@lru_cache(8192)
def text_header(length: int) -> bytes:
    """The header of a text frame. A server does not mask frames, so only the length matters."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False).removesuffix(bytes(length))


def _write(transport: asyncio.Transport, parts: list[bytes]) -> None:
    if transport.get_write_buffer_size() > OUTBOX_BYTES:
        transport.abort()
    elif not transport.is_closing():
        transport.write(b"".join(parts))


class DirectLink:
    """A `Link` that writes straight to the transport, and disconnects a client that does not read.

    It skips ASGI's queues. With them an action costs much more CPU, and the p99 latency at 10,000
    sockets misses its target of 25 ms. docs/performance.md has the figures.
    """

    __slots__ = ("_call_soon", "_closed", "_outbox", "_protocol", "_transport")

    def __init__(self, protocol: "SocketProtocol") -> None:
        self._protocol = protocol
        self._transport, self._call_soon = protocol.transport, protocol.loop.call_soon
        self._outbox: list[bytes] = []
        self._closed = False

    def deliver_to(self, hear: Callable[[str], None] | None) -> None:
        self._protocol.hear = hear

    def send(self, frame: bytes) -> None:
        """Queues a frame. All frames queued in one iteration of the event loop become one write."""
        if not self._outbox:
            self._call_soon(self._flush)
        self._outbox += text_header(len(frame)), frame

    def _flush(self) -> None:
        if self._outbox and not self._closed:
            _write(self._transport, self._outbox)
        self._outbox.clear()

    def close(self, code: int) -> None:
        self._flush()
        protocol, self._closed = self._protocol, True
        if protocol.conn.state is not State.OPEN or protocol.transport.is_closing():
            return
        protocol.conn.send_close(code)
        _write(protocol.transport, protocol.conn.data_to_send())
        protocol.close_sent = True
        protocol.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        if protocol.read_paused:
            protocol.read_paused = False
            protocol.transport.resume_reading()
        abort = protocol.transport.abort
        protocol.close_timer = protocol.loop.call_later(CLOSE_DEADLINE_SECONDS, abort)


class SocketProtocol(WebSocketsSansIOProtocol):
    """uvicorn's WebSocket protocol, with a `DirectLink` and a limit on each client's memory."""

    hear: Callable[[str], None] | None = None
    _send_deadline: asyncio.TimerHandle | None = None

    @property
    def _extensions(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.scope["extensions"])

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self._extensions[DIRECT_LINK] = DirectLink(self)
            event.headers.clear()  # The scope has a copy. This one would take 3 kB for each socket.
            # By default, the kernel would buffer megabytes for each client that does not read.
            connection = self.transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)

    def send_receive_event_to_app(self) -> None:
        if self.curr_msg_data_type == "text":
            try:
                text = b"".join(self.frames).decode()
            except UnicodeDecodeError:
                # Handled here, because uvicorn would log a traceback for invalid UTF-8.
                link: DirectLink = self._extensions.get(DIRECT_LINK) or DirectLink(self)
                return link.close(1007)
            # To keep frames in order, the queue is skipped only while it is empty.
            if self.hear and self.queue.empty() and not self.close_sent:
                self.frames.clear()
                return self.hear(text)
        return super().send_receive_event_to_app()

    def handle_ping(self) -> None:
        _write(self.transport, self.conn.data_to_send())

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments are dropped. uvicorn would keep them all, and they never add up to its
        # limit on size.
        if event.data or event.fin:
            super().handle_cont(event)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._send_deadline = self.loop.call_later(SEND_DEADLINE_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._send_deadline:
            self._send_deadline.cancel()

    # The next two methods break reference cycles. Only a full garbage collection would free those,
    # and `tune_collector` makes full collections rare.

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        del self._extensions[DIRECT_LINK]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()


def http_protocol(most_connections: int) -> type[H11Protocol]:
    """uvicorn's HTTP protocol, with a limit on connections and a deadline for each request.

    By itself, uvicorn accepts any number of connections, and waits for ever for a request.
    """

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
