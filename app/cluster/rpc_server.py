"""Serves other nodes' sockets and requests, from the tables of this node."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from app.background import spawn
from app.cluster import messages as m
from app.cluster.local_tables import LocalTables
from app.cluster.relay import Relay
from app.tables.interface import CLOSE_TO_MOVE, Listener
from app.tables.reasons import TableNotHere, Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _RemoteSocket:
    """The `Link` of a socket on another node. Pings use it too, so they measure the whole lag."""

    call: int
    code: str
    post: Callable[[m.ToCaller], None]
    epoch: Callable[[], int]
    table: Listener | None = None

    def send(self, frame: bytes) -> None:
        self.post(m.ToSocket(self.call, self.epoch(), frame))

    def close(self, code: int) -> None:
        self.post(m.Closed(self.call, code))


class RpcServer:
    def __init__(self, relay: Relay, local: LocalTables) -> None:
        self._relay = relay
        self._local = local
        self._sockets: dict[tuple[str, int], _RemoteSocket] = {}

    @property
    def relayed_tables(self) -> set[str]:
        """The tables of this node that have a socket on another node."""
        return {socket.code for socket in self._sockets.values()}

    def receive(self, node: str, message: m.ToOwner) -> None:
        match message:
            case m.FromSocket(call, text):
                socket = self._sockets.get((node, call))
                if socket and socket.table:
                    socket.table.hear(text)
            case m.HangUp(call):
                self._hang_up(node, call)
            case _:
                if isinstance(message, m.Attach):
                    # Register the socket before the task starts, since its `HangUp` may be in the
                    # same packet.
                    self._sockets[node, message.call] = _RemoteSocket(
                        message.call,
                        message.code,
                        partial(self._relay.send, node),
                        partial(self._local.epoch, message.code),
                    )
                spawn(self._reply(node, message), "call from another node")

    def cut(self, node: str | None) -> None:
        """Drop the sockets of this node, or of every node."""
        for caller, call in [key for key in self._sockets if node in (None, key[0])]:
            self._sockets[caller, call].close(CLOSE_TO_MOVE)
            self._hang_up(caller, call)

    def _hang_up(self, node: str, call: int) -> None:
        socket = self._sockets.pop((node, call), None)
        if socket and socket.table:
            socket.table.hang_up()

    async def _reply(self, node: str, opening: m.Opening) -> None:
        reply: m.ToCaller
        try:
            reply = m.Done(opening.call, await self._do(node, opening))
        except Refusal as refusal:
            if isinstance(refusal, TableNotHere) or refusal.reason is Why.RESTARTING:
                # A call is never forwarded to a third node, so that it cannot go round in circles.
                reply = m.NotHere(opening.call)
            else:
                reply = m.Declined(opening.call, refusal.reason.name, refusal.values)
        except Exception:
            log.exception("A call from another node failed")
            reply = m.Declined(opening.call, Why.UNAVAILABLE.name, {})
        self._relay.send(node, reply)

    async def _do(self, node: str, opening: m.Opening) -> object:
        match opening:
            case m.Attach():
                await self._connect(node, opening)
            case m.Ask(code=code):
                return await self._local.ask(code, opening.unpack())
            case m.ListTables():
                return await self._local.registry.live()
            case m.Announce(text=text):
                await self._local.registry.announce(text)
            case _:
                assert_never(opening)
        return None

    async def _connect(self, node: str, attach: m.Attach) -> None:
        if socket := self._sockets.get((node, attach.call)):
            socket.table = await self._local.connect(attach.code, attach.who, socket, attach.client)
            if (node, attach.call) not in self._sockets:
                socket.table.hang_up()
