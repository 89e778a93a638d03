"""One node of a cluster. It offers every table, and finds the owner of each."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from app.cluster import messages as m
from app.cluster.answering import Answering
from app.cluster.calling import Calling
from app.cluster.holding import Holding
from app.cluster.ownership import living_nodes
from app.cluster.relay import Relay
from app.cluster.tenure import Elsewhere, Tenure
from app.cluster.visit import Leg, Visit
from app.storage.database import Database, Unreachable
from app.tables import keys
from app.tables.hall import Hall
from app.tables.interface import Glance, Link, Listener, LiveTable, NewTable, Request, Ticket
from app.tables.reasons import Why
from engine.refusal import Refusal

T = TypeVar("T")

_BEATS_A_LEASE = 10
_LEASES_TO_FIND_OWNER = 3
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.02, 0.4


class Node:
    def __init__(
        self,
        database: Database,
        new_hall: Callable[[Tenure], Hall],
        redis_url: str,
        lease_seconds: float,
    ) -> None:
        # New at each start, so nothing meant for an earlier process can reach this one.
        self.name = f"tablee-{secrets.token_hex(8)}"
        self._database = database
        self._lease_seconds = lease_seconds
        self._tenure = Tenure(database, self.name, lease_seconds, self._give_up_tables)
        self.hall = new_hall(self._tenure)
        self._relay = Relay(redis_url, self.name, lease_seconds / _BEATS_A_LEASE, self)
        self._holding = Holding(self.hall, self._tenure, self._relay)
        self._calling = Calling(self._relay)
        self._answering = Answering(self._relay, self._holding)
        self._visits: set[Visit] = set()
        self._closed = False

    async def open(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._lease_seconds):
                await self._relay.up.wait()
        await self._tenure.begin()

    async def close(self) -> None:
        """Hand the tables over, and send this node's own sockets to find another."""
        if self._closed:
            return
        self._closed = True
        await self.hall.close(patience_seconds=1)
        await self._tenure.resign(patience_seconds=1)
        for visit in list(self._visits):
            visit.end(Refusal(Why.RESTARTING))
        await self._relay.close(patience_seconds=0.5)
        self._calling.cut(None)

    # For the web layer: `Tables`

    @property
    def serving(self) -> bool:
        return self.hall.serving and self._tenure.holds and self._relay.up.is_set()

    async def create(self, wanted: NewTable) -> Ticket:
        return await self.hall.create(wanted)

    async def glance(self, code: str) -> Glance:
        return await self.hall.glance(code)

    async def ask(self, code: str, request: Request) -> str:
        return await self._persist(partial(self._ask_owner, keys.read_code(code), request))

    async def connect(self, code: str, token: str | None, link: Link) -> Listener:
        attempt = partial(self._connect_to_owner, keys.read_code(code), token)
        visit = Visit(link, partial(self._persist, attempt), self._visits)
        await visit.attach()
        return visit

    async def live(self) -> list[LiveTable]:
        tables = await self.hall.live()
        for answer in await self._ask_others(m.Survey):
            tables += msgspec.json.decode(answer, type=list[LiveTable])
        return tables

    async def announce(self, text: str) -> None:
        await self.hall.announce(text)
        await self._ask_others(partial(m.Announce, text=text))

    # For the relay: `Receiver`

    def receive(self, node: str, message: m.Message) -> None:
        if isinstance(message, m.ToCaller):
            self._calling.receive(message)
        else:
            self._answering.receive(node, message)

    def cut(self, node: str | None) -> None:
        self._calling.cut(node)
        self._answering.cut(node)

    def isolate(self) -> None:
        # Left running, these tables would play the turns of those who are cut off.
        self._holding.unload(self._answering.shared_tables)
        self.cut(None)

    def _give_up_tables(self) -> None:
        self._holding.unload(self.hall.tables)

    async def _ask_owner(self, code: str, request: Request) -> str:
        try:
            return await self._holding.ask(code, request)
        except Elsewhere as elsewhere:
            owner = elsewhere.owner
        question = partial(m.Ask, code=code, request=m.Ask.pack(request))
        return await self._calling.ask(owner.node, question)

    async def _connect_to_owner(self, code: str, token: str | None) -> tuple[Leg, Listener]:
        leg = Leg()
        try:
            return leg, await self._holding.connect(code, token, leg)
        except Elsewhere as elsewhere:
            owner = elsewhere.owner
        return leg, await self._calling.connect(owner, code, token, leg)

    async def _persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try again while the table is between owners. No request does harm if made twice."""
        deadline = time.monotonic() + _LEASES_TO_FIND_OWNER * self._lease_seconds
        pause = _FIRST_RETRY_SECONDS
        while not self._closed and time.monotonic() < deadline:
            try:
                return await attempt()
            except Refusal as refusal:
                if refusal.reason is not Why.RESTARTING:
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY_SECONDS)
        raise Refusal(Why.RESTARTING)

    async def _ask_others(self, opening: Callable[[int], m.Opening]) -> list[str]:
        """The answers of those that answer. A node that has just died has no tables to tell of."""
        try:
            nodes = await self._database.read(living_nodes)
        except Unreachable:
            raise Refusal(Why.UNAVAILABLE) from None
        others = [node for node in nodes if node != self.name]
        if others and not self._relay.up.is_set():
            raise Refusal(Why.UNAVAILABLE)
        questions = (self._calling.ask(node, opening) for node in others)
        answers = await asyncio.gather(*questions, return_exceptions=True)
        return [answer for answer in answers if isinstance(answer, str)]
