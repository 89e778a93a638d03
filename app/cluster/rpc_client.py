"""Sends this node's sockets and requests to the tables of another node."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

import msgspec

from app.cluster import messages as m
from app.cluster.ownership import Owner
from app.cluster.relay import Relay
from app.tables.interface import CLOSE_TO_MOVE, Answer, Client, Link, Listener, Who
from app.tables.reasons import Cause, TableNotHere, TryLater, Why


@dataclass(slots=True)
class _Call:
    node: str
    reply: asyncio.Future[object]
    link: Link | None
    epoch: int


@dataclass(slots=True)
class _RemoteTable:
    """The `Listener` of a table on another node."""

    hear: Callable[[str], None]
    hang_up: Callable[[], None]


class RpcClient:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._calls: dict[int, _Call] = {}
        self._numbers = count()

    async def ask(
        self, node: str, opening: Callable[[int], m.Opening], answer_type: type[Answer]
    ) -> Answer:
        number = next(self._numbers)
        try:
            return msgspec.convert(await self._place(node, opening(number)), answer_type)
        finally:
            self._calls.pop(number, None)

    async def connect(
        self, owner: Owner, code: str, who: Who | None, link: Link, client: Client
    ) -> Listener:
        number = next(self._numbers)
        try:
            await self._place(owner.node, m.Attach(number, code, who, client), link, owner.epoch)
        except BaseException:
            self._hang_up(number)
            raise
        return _RemoteTable(partial(self._say, number), partial(self._hang_up, number))

    def receive(self, message: m.ToCaller) -> None:
        call = self._calls.get(message.call)
        if call is None:
            return
        match message:
            case m.ToSocket(epoch=epoch) if epoch < call.epoch:
                # The frame comes from a former owner: its epoch is older than the database's.
                self._drop(message.call)
            case m.ToSocket(frame=frame) if call.link:
                call.link.send(frame)
            case m.Closed(code=code):
                self._drop(message.call, code)
            case m.Done(answer=answer) if not call.reply.done():
                call.reply.set_result(answer)
            case m.NotHere() if not call.reply.done():
                call.reply.set_exception(TableNotHere())
            case m.Declined() if not call.reply.done():
                call.reply.set_exception(message.refusal)

    def cut(self, node: str | None) -> None:
        """Drop the calls to this node, or to every node."""
        for number in [n for n, call in self._calls.items() if node in (None, call.node)]:
            self._drop(number)

    async def _place(
        self, node: str, opening: m.Opening, link: Link | None = None, epoch: int = 0
    ) -> object:
        """Send a call, and wait for the reply. The relay drops the call if the node goes silent."""
        if not self._relay.up.is_set():
            raise TryLater(Why.UNAVAILABLE, Cause.RELAY, 1000)
        self._relay.send(node, opening)
        reply: asyncio.Future[object] = asyncio.get_running_loop().create_future()
        self._calls[opening.call] = _Call(node, reply, link, epoch)
        return await reply

    def _say(self, number: int, text: str) -> None:
        if call := self._calls.get(number):
            self._relay.send(call.node, m.FromSocket(number, text))

    def _hang_up(self, number: int) -> None:
        call = self._calls.pop(number, None)
        if call and call.link:
            self._relay.send(call.node, m.HangUp(number))

    def _drop(self, number: int, code: int = CLOSE_TO_MOVE) -> None:
        call = self._calls[number]
        self._hang_up(number)
        if not call.reply.done():
            call.reply.set_exception(TableNotHere())
        elif call.link:
            call.link.close(code)
