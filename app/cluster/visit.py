"""A socket's stay at a table. The table may change nodes meanwhile, and the socket stays open."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec

from app.cluster.messages import CLOSE_TO_MOVE
from app.tables.commands import Command, read_frame
from app.tables.frames import Notice, Refused, encode
from app.tables.interface import Link, Listener
from app.tables.line import show_out
from app.tables.reasons import Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 60
"""How long a socket is kept open while its table cannot be reached."""

_MAX_UNANSWERED = 256
_RETRY_SECONDS = 0.5
_ANSWERS = (b'{"type":"ack"', b'{"type":"refused"')


class _Answer(msgspec.Struct):
    id: str | None


_answers = msgspec.json.Decoder(_Answer)


class Leg:
    """The `Link` of one attempt to attach. It keeps what it is told until the attempt succeeds."""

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

    def lead_to(self, link: Link) -> None:
        frames, self._frames, self._link = self._frames, None, link
        for frame in frames or ():
            link.send(frame)
        if self._close_code is not None:
            self.close(self._close_code)


class Visit:
    """To the socket it is the table, a `Listener`. To the table it is the socket, a `Link`."""

    def __init__(
        self,
        socket: Link,
        reach: Callable[[], Awaitable[tuple[Leg, Listener]]],
        visits: set["Visit"],
    ) -> None:
        self._socket = socket
        self._reach = reach
        self._visits = visits
        self._table: Listener | None = None
        self._unanswered: dict[str, str] = {}
        self._moving: asyncio.Task[None] | None = None
        self._over = False

    async def attach(self) -> None:
        leg, table = await self._reach()
        if self._over:
            table.hang_up()
            return
        self._visits.add(self)
        self._table = table
        leg.lead_to(self)
        # The log knows which of these took effect, so each still gets one answer and one effect.
        for text in list(self._unanswered.values()):
            if self._table:
                self._table.hear(text)

    def hear(self, text: str) -> None:
        with suppress(Refusal):
            if isinstance(frame := read_frame(text), Command):
                if len(self._unanswered) >= _MAX_UNANSWERED and frame.id not in self._unanswered:
                    self._socket.send(encode(Refused.of(frame.id, Refusal(Why.TOO_FAST))))
                    return
                self._unanswered[frame.id] = text
        if self._table:
            self._table.hear(text)

    def hang_up(self) -> None:
        self._over = True
        self._visits.discard(self)
        self._leave_table()

    def send(self, frame: bytes) -> None:
        if frame.startswith(_ANSWERS):
            self._unanswered.pop(_answers.decode(frame).id or "", None)
        self._socket.send(frame)

    def close(self, code: int) -> None:
        self._leave_table()
        if code != CLOSE_TO_MOVE:
            self._socket.close(code)
        elif not self._over:
            self._moving = asyncio.create_task(self._move())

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
