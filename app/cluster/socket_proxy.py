"""Keeps a socket open, and attached to its table, while that table changes nodes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec

from app.background import spawn
from app.tables.commands import Command, read_frame
from app.tables.frames import Notice, Refused, encode, show_out
from app.tables.interface import CLOSE_TO_MOVE, Link, Listener
from app.tables.reasons import Cause, TryLater, Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 60
"""How long a socket is kept open while its table cannot be reached."""

_MAX_UNANSWERED = 256
_RETRY_SECONDS = 0.5


class _Sent(msgspec.Struct):
    """A frame from the table. Only an answer has an id."""

    id: str | None = None


_read_sent = msgspec.json.Decoder(_Sent).decode


class BufferedLink:
    """The `Link` of one attempt to attach. It buffers frames until the attempt succeeds."""

    def __init__(self) -> None:
        self._link: Link | None = None
        self._frames: list[bytes] | None = []
        self._close_code: int | None = None

    def send(self, frame: bytes) -> None:
        if self._link:
            self._link.send(frame)
        elif self._frames is not None:
            self._frames.append(frame)

    def close(self, code: int) -> None:
        self._close_code = code
        if link := self._link:
            self._link = None
            link.close(code)

    def flush_to(self, link: Link) -> None:
        frames, self._frames, self._link = self._frames, None, link
        for frame in frames or ():
            link.send(frame)
        if self._close_code is not None:
            self.close(self._close_code)


class SocketProxy:
    """To the socket it is the table, a `Listener`. To the table it is the socket, a `Link`."""

    def __init__(
        self,
        socket: Link,
        reach: Callable[[], Awaitable[tuple[BufferedLink, Listener]]],
        proxies: set["SocketProxy"],
    ) -> None:
        self._socket = socket
        self._reach = reach
        self._proxies = proxies
        self._table: Listener | None = None
        self._unanswered: dict[str, str] = {}
        self._over = False

    async def attach(self) -> None:
        buffer, table = await self._reach()
        if self._over:
            table.hang_up()
            return
        self._proxies.add(self)
        self._table = table
        buffer.flush_to(self)
        # Send the unanswered commands again. The table knows them by their ids, so each still has
        # one effect and one answer.
        for text in list(self._unanswered.values()):
            if self._table:
                self._table.hear(text)

    def hear(self, text: str) -> None:
        with suppress(Refusal):
            if isinstance(frame := read_frame(text), Command):
                if len(self._unanswered) >= _MAX_UNANSWERED and frame.id not in self._unanswered:
                    self._socket.send(
                        encode(Refused.of(frame.id, TryLater(Why.TOO_FAST, Cause.FRAMES, 1000)))
                    )
                    return
                self._unanswered[frame.id] = text
        if self._table:
            self._table.hear(text)

    def hang_up(self) -> None:
        self._over = True
        self._proxies.discard(self)
        self._leave_table()

    def send(self, frame: bytes) -> None:
        if self._unanswered:
            self._unanswered.pop(_read_sent(frame).id or "", None)
        self._socket.send(frame)

    def close(self, code: int) -> None:
        self._leave_table()
        if code != CLOSE_TO_MOVE:
            self._socket.close(code)
        elif not self._over:
            spawn(self._move(), "socket following its table")

    def end(self, refusal: Refusal) -> None:
        self.hang_up()
        show_out(self._socket, refusal)

    def _leave_table(self) -> None:
        table, self._table = self._table, None
        if table:
            table.hang_up()

    async def _move(self) -> None:
        deadline, warned = time.monotonic() + PATIENCE_SECONDS, False
        while not self._over:
            try:
                await self.attach()
                break
            except Refusal as refusal:
                if refusal.reason is not Why.UNAVAILABLE or time.monotonic() > deadline:
                    self.end(refusal)
                elif not warned:
                    warned = True
                    self._socket.send(encode(Notice("storage_paused")))
            except Exception:
                log.exception("A socket could not follow its table")
                self.end(Refusal(Why.UNAVAILABLE))
            await asyncio.sleep(_RETRY_SECONDS)
