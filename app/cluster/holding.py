"""The tables that this node owns, served only for as long as its lease holds."""

import asyncio
from collections.abc import Iterable

from app.cluster.messages import CLOSE_TO_MOVE
from app.cluster.relay import Relay
from app.cluster.tenure import Tenure
from app.tables.frames import Refused, encode
from app.tables.hall import Hall
from app.tables.interface import Link, Listener, Request
from app.tables.reasons import Why
from engine.refusal import Refusal

_UNLOADING = encode(Refused.of(None, Refusal(Why.RESTARTING)))


class _Screen:
    """Stands between a table and a socket. Nothing passes once the table may be another node's."""

    def __init__(self, link: Link, tenure: Tenure, code: str) -> None:
        self._link: Link | None = link
        self._tenure = tenure
        self._code = code

    def send(self, frame: bytes) -> None:
        if frame == _UNLOADING or not self._tenure.lease(self._code):
            self.close(CLOSE_TO_MOVE)
        elif self._link:
            self._link.send(frame)

    def close(self, code: int) -> None:
        link, self._link = self._link, None
        if link:
            link.close(code)


class Holding:
    """Its calls load a table that nobody has, and raise `Elsewhere` for another node's."""

    def __init__(self, hall: Hall, tenure: Tenure, relay: Relay) -> None:
        self.hall = hall
        self._tenure = tenure
        self._relay = relay
        self._unloading: set[asyncio.Task[None]] = set()

    async def ask(self, code: str, request: Request) -> str:
        self._require_standing(code)
        return await self.hall.ask(code, request)

    async def connect(self, code: str, token: str | None, link: Link) -> Listener:
        self._require_standing(code)
        return await self.hall.connect(code, token, _Screen(link, self._tenure, code))

    def epoch(self, code: str) -> int:
        lease = self._tenure.lease(code)
        return lease.epoch if lease else 0

    def unload(self, codes: Iterable[str]) -> None:
        """At once, even in mid-commit: whoever loads them next finds out from the log."""
        for code in codes:
            if table := self.hall.tables.get(code):
                task = asyncio.create_task(table.close(Why.RESTARTING, patience_seconds=0))
                self._unloading.add(task)
                task.add_done_callback(self._unloading.discard)

    def _require_standing(self, code: str) -> None:
        if code in self.hall.tables:
            # Even a refusal would be stale: the token that it does not know may be the new owner's.
            if not self._tenure.lease(code):
                raise Refusal(Why.RESTARTING)
        elif not self._relay.up.is_set():
            # Players on other nodes could not reach a table taken now, and it would go on unseen.
            raise Refusal(Why.UNAVAILABLE)
