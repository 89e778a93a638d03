"""One node of a cluster. It serves every table, by passing each call to the table's owner."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from types import NoneType
from typing import TypeVar

import msgspec

from app.cluster import messages as m
from app.cluster.leases import Elsewhere, NodeLeases
from app.cluster.local_tables import LocalTables
from app.cluster.ownership import living_nodes
from app.cluster.relay import Relay
from app.cluster.rpc_client import RpcClient
from app.cluster.rpc_server import RpcServer
from app.cluster.socket_proxy import BufferedLink, SocketProxy
from app.storage.database import Database, Unreachable
from app.tables import credentials
from app.tables.interface import (
    Answer,
    Arrive,
    Client,
    Glance,
    Join,
    Link,
    Listener,
    LiveTable,
    NewDaily,
    NewTable,
    Request,
    Ticket,
    Who,
)
from app.tables.reasons import Cause, TableNotHere, TryLater, Why
from app.tables.runtime.registry import TableRegistry
from engine.refusal import Refusal

T = TypeVar("T")

_BEATS_A_LEASE = 10
_LEASES_TO_FIND_OWNER = 3
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.02, 0.4


class Node:
    def __init__(
        self,
        database: Database,
        new_registry: Callable[[NodeLeases], TableRegistry],
        redis_url: str,
        lease_seconds: float,
    ) -> None:
        # The name is new at each start, so no message meant for an earlier process can reach this
        # one.
        self.name = f"tablee-{secrets.token_hex(8)}"
        self._database = database
        self._lease_seconds = lease_seconds
        self._leases = NodeLeases(database, self.name, lease_seconds, self._give_up_tables)
        self.registry = new_registry(self._leases)
        self.registry.peers = self
        self._relay = Relay(redis_url, self.name, lease_seconds / _BEATS_A_LEASE, self)
        self._local = LocalTables(self.registry, self._leases, self._relay)
        self._rpc_client = RpcClient(self._relay)
        self._rpc_server = RpcServer(self._relay, self._local)
        self._proxies: set[SocketProxy] = set()
        self._closed = False

    async def open(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._lease_seconds):
                await self._relay.up.wait()
        await self._leases.begin()

    async def close(self) -> None:
        """Release this node's tables, and close its sockets so that they try another node."""
        if self._closed:
            return
        self._closed = True
        await self.registry.close(patience_seconds=1)
        await self._leases.resign(patience_seconds=1)
        for proxy in list(self._proxies):
            proxy.end(Refusal(Why.RESTARTING))
        await self._relay.close(patience_seconds=0.5)
        self._rpc_client.cut(None)

    # For the web layer: `Tables`

    @property
    def serving(self) -> bool:
        return self.registry.serving and self._leases.holds and self._relay.up.is_set()

    async def create(self, wanted: NewTable) -> Ticket:
        return await self.registry.create(wanted)

    async def start_daily(self, wanted: NewDaily) -> str:
        return await self.registry.start_daily(wanted)

    async def glance(self, code: str) -> Glance:
        return await self.registry.glance(code)

    async def ask(self, code: str, request: Request[Answer]) -> Answer:
        attempt = partial(self._ask_owner, credentials.read_code(code), _repeatable(request))
        # A request that was cut off may have been committed, and only asking again can tell.
        return await self._retry(attempt, Why.UNAVAILABLE)

    async def connect(self, code: str, who: Who | None, link: Link, client: Client) -> Listener:
        attempt = partial(self._connect_to_owner, credentials.read_code(code), who, client)
        proxy = SocketProxy(link, partial(self._retry, attempt), self._proxies)
        await proxy.attach()
        return proxy

    async def live(self) -> list[LiveTable]:
        tables = await self.registry.live()
        for answer in await self._ask_others(m.ListTables, list[LiveTable]):
            tables += answer
        return tables

    async def announce(self, text: str) -> None:
        await self.registry.announce(text)
        await self._ask_others(partial(m.Announce, text=text), NoneType)

    # For the relay: `Receiver`

    def receive(self, node: str, message: m.Message) -> None:
        if isinstance(message, m.ToCaller):
            self._rpc_client.receive(message)
        else:
            self._rpc_server.receive(node, message)

    def cut(self, node: str | None) -> None:
        self._rpc_client.cut(node)
        self._rpc_server.cut(node)

    def isolate(self) -> None:
        # If these tables kept running, the turns of the players on other nodes would time out.
        self._local.unload(self._rpc_server.relayed_tables)
        self.cut(None)

    def _give_up_tables(self) -> None:
        self._local.unload(self.registry.loaded)

    async def _ask_owner(self, code: str, request: Request[Answer]) -> Answer:
        try:
            return await self._local.ask(code, request)
        except Elsewhere as elsewhere:
            owner = elsewhere.owner
        question = partial(m.Ask, code=code, request=m.Ask.pack(request))
        return await self._rpc_client.ask(owner.node, question, request.answer_type())

    async def _connect_to_owner(
        self, code: str, who: Who | None, client: Client
    ) -> tuple[BufferedLink, Listener]:
        buffer = BufferedLink()
        try:
            return buffer, await self._local.connect(code, who, buffer, client)
        except Elsewhere as elsewhere:
            owner = elsewhere.owner
        return buffer, await self._rpc_client.connect(owner, code, who, buffer, client)

    async def _retry(self, attempt: Callable[[], Awaitable[T]], *then_also: Why) -> T:
        """Try again while the table is between owners. Every request is safe to repeat.

        After the first retry, the refusals in `then_also` are retried as well.
        """
        deadline = time.monotonic() + _LEASES_TO_FIND_OWNER * self._lease_seconds
        pause, passing = _FIRST_RETRY_SECONDS, set[Why]()
        while not self._closed:
            if time.monotonic() >= deadline:
                raise TryLater(Why.UNAVAILABLE, Cause.RELAY, 1000)
            try:
                return await attempt()
            except TableNotHere:
                passing.update(then_also)
            except Refusal as refusal:
                if refusal.reason not in passing:
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY_SECONDS)
        raise Refusal(Why.RESTARTING)

    async def _ask_others(
        self, opening: Callable[[int], m.Opening], answer_type: type[T]
    ) -> list[T]:
        """Ask every other node. One that fails is left out: a dead node has no live tables."""
        try:
            nodes = await self._database.read(living_nodes)
        except Unreachable:
            raise Refusal(Why.UNAVAILABLE) from None
        others = [node for node in nodes if node != self.name]
        if others and not self._relay.up.is_set():
            raise TryLater(Why.UNAVAILABLE, Cause.RELAY, 1000)
        questions = (self._rpc_client.ask(node, opening, answer_type) for node in others)
        answers = await asyncio.gather(*questions, return_exceptions=True)
        return [answer for answer in answers if not isinstance(answer, BaseException)]


def _repeatable(request: Request[Answer]) -> Request[Answer]:
    """A request that grants a token gets it now, so that sending it twice has only one effect."""
    grants_token = isinstance(request, Join | Arrive)
    return (
        msgspec.structs.replace(request, token=credentials.new_token()) if grants_token else request
    )
