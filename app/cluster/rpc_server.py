"""Serves other nodes' sockets and requests, from the tables of this node."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import assert_never

import msgspec

from app.background import spawn
from app.cluster import messages as m
from app.cluster.leases import Elsewhere
from app.cluster.local_tables import LocalTables
from app.cluster.relay import Relay
from app.tables.interface import CLOSE_TO_MOVE, Listener
from app.tables.reasons import Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _RemoteSocket:
    """The `Link` of a socket on another node. Pings cross it like any frame, so lag is whole."""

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
    def shared_tables(self) -> set[str]:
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
                    # Now, since its `HangUp` may be in the same packet.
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
            reply = m.Declined(opening.call, refusal.reason.name, refusal.values)
        except Elsewhere:
            # Never passed on: the caller looks again, so that no call goes round in circles.
            reply = m.Declined(opening.call, Why.RESTARTING.name, {})
        except Exception:
            log.exception("A call from another node failed")
            reply = m.Declined(opening.call, Why.UNAVAILABLE.name, {})
        self._relay.send(node, reply)

    async def _do(self, node: str, opening: m.Opening) -> str:
        match opening:
            case m.Attach():
                await self._connect(node, opening)
            case m.Ask(code=code):
                return await self._local.ask(code, opening.unpack())
            case m.ListTables():
                return msgspec.json.encode(await self._local.registry.live()).decode()
            case m.Announce(text=text):
                await self._local.registry.announce(text)
            case _:
                assert_never(opening)
        return ""

    async def _connect(self, node: str, attach: m.Attach) -> None:
        if socket := self._sockets.get((node, attach.call)):
            socket.table = await self._local.connect(
                attach.code, attach.token, socket, attach.origin
            )
            if (node, attach.call) not in self._sockets:
                socket.table.hang_up()
