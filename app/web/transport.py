"""The one place that reaches into uvicorn. tests/web/test_transport.py pins what it relies on.

Through ASGI, sending to a client that has stopped reading blocks for good, and so does closing:
only aborting the transport frees it. So tables write straight to the transport, whose buffer is
their bounded outbox. That also spares each socket a task, and each frame two trips round the loop.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

import h11
from starlette.types import Scope
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from app.web.framing import split_text_frame, text_frame

OUTBOX_BYTES = 256 * 1024
SEND_DEADLINE_SECONDS = 10
REQUEST_DEADLINE_SECONDS = 15

_KERNEL_BUFFER_BYTES = 64 * 1024
_CLOSE_DEADLINE_SECONDS = 2
_EXTENSION = "tablee.wire"


class Wire:
    """A table's `Link` to one accepted socket."""

    def __init__(self, protocol: "WireProtocol") -> None:
        self._protocol = protocol

    @staticmethod
    def of(scope: Scope) -> "Wire":
        wire: Wire = scope["extensions"][_EXTENSION]
        return wire

    def deliver_to(self, hear: Callable[[str], None] | None) -> None:
        """Hand over text frames as they are read, so that their arrival is timed exactly."""
        self._protocol.hear = hear

    def send(self, frame: bytes) -> None:
        if not self._protocol.close_sent:
            self._protocol.write(text_frame(frame))

    def close(self, code: int) -> None:
        protocol = self._protocol
        if not protocol.is_open():
            return
        protocol.conn.send_close(code)
        protocol.flush()
        protocol.close_sent = True
        protocol.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        if protocol.read_paused:
            protocol.read_paused = False
            protocol.transport.resume_reading()
        abort = protocol.transport.abort
        protocol.close_timer = protocol.loop.call_later(_CLOSE_DEADLINE_SECONDS, abort)


class WireProtocol(WebSocketsSansIOProtocol):
    hear: Callable[[str], None] | None = None
    _send_deadline: asyncio.TimerHandle | None = None
    _parser_unused = False
    """Since the handshake. Once the parser has had any bytes, it may be holding half a frame."""

    def is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def flush(self) -> None:
        self.write(b"".join(self.conn.data_to_send()))

    def write(self, data: bytes) -> None:
        transport = self.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > OUTBOX_BYTES:
            transport.abort()
        else:
            transport.write(data)

    def data_received(self, data: bytes) -> None:
        start = 0
        while self._parser_unused and (frame := split_text_frame(data, start)):
            payload, start = frame
            self._receive_text(payload)
            if start == len(data):
                return
        self._parser_unused = False
        super().data_received(data[start:])

    def handle_ping(self) -> None:
        self.flush()

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments never reach the limit on size, yet uvicorn would keep every one.
        if event.data or event.fin:
            super().handle_cont(event)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self._parser_unused = True
            cast(dict[str, Any], self.scope["extensions"])[_EXTENSION] = Wire(self)
            # Left alone, the kernel would hold megabytes for each client that does not read.
            connection = self.transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)

    def send_receive_event_to_app(self) -> None:
        if self.curr_msg_data_type == "text":
            frames, self.frames = self.frames, []
            self._receive_text(b"".join(frames))
        else:
            super().send_receive_event_to_app()

    def _receive_text(self, payload: bytes) -> None:
        try:
            text = payload.decode()
        except UnicodeDecodeError:
            # uvicorn would log a traceback for it.
            return Wire(self).close(1007)
        # Frames that are already queued must be heard first.
        if self.hear and self.queue.empty() and not self.close_sent:
            return self.hear(text)
        self.curr_msg_data_type, self.frames = "text", [payload]
        return super().send_receive_event_to_app()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        # This and the parser are cycles, which only a full collection would free.
        del cast(dict[str, Any], self.scope["extensions"])[_EXTENSION]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._send_deadline = self.loop.call_later(SEND_DEADLINE_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._send_deadline:
            self._send_deadline.cancel()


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
