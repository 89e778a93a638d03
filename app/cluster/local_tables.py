"""The tables that this node owns, served only for as long as its lease holds."""

from collections.abc import Iterable

from app.background import spawn
from app.cluster.leases import NodeLeases
from app.cluster.relay import Relay
from app.tables.interface import CLOSE_TO_MOVE, Answer, Client, Link, Listener, Request, Who
from app.tables.reasons import Cause, TableNotHere, TryLater, Why
from app.tables.runtime.registry import TableRegistry


class _LeasedLink:
    """Wraps a socket's link, and stops its frames once the table's lease may have been lost."""

    def __init__(self, link: Link, leases: NodeLeases, code: str) -> None:
        self._link: Link | None = link
        self._leases = leases
        self._code = code

    def send(self, frame: bytes) -> None:
        if not self._leases.lease(self._code):
            self.close(CLOSE_TO_MOVE)
        elif self._link:
            self._link.send(frame)

    def close(self, code: int) -> None:
        link, self._link = self._link, None
        if link:
            link.close(code)


class LocalTables:
    """A call loads the table if no node has it, and raises `Elsewhere` if another node has it."""

    def __init__(self, registry: TableRegistry, leases: NodeLeases, relay: Relay) -> None:
        self.registry = registry
        self._leases = leases
        self._relay = relay

    async def ask(self, code: str, request: Request[Answer]) -> Answer:
        self._require_lease(code)
        return await self.registry.ask(code, request)

    async def connect(self, code: str, who: Who | None, link: Link, client: Client) -> Listener:
        self._require_lease(code)
        return await self.registry.connect(code, who, _LeasedLink(link, self._leases, code), client)

    def epoch(self, code: str) -> int:
        lease = self._leases.lease(code)
        return lease.epoch if lease else 0

    def unload(self, codes: Iterable[str]) -> None:
        """This waits for no commit. The next owner loads whatever was stored."""
        for code in codes:
            if table := self.registry.loaded.get(code):
                spawn(table.close(patience_seconds=0), "unload")

    def _require_lease(self, code: str) -> None:
        if code in self.registry.loaded:
            # Even a refusal could be wrong now: an unknown token may be one that the new owner has
            # issued.
            if not self._leases.lease(code):
                raise TableNotHere
        elif not self._relay.up.is_set():
            # Without Redis, players on other nodes could not reach the table, and it would play on
            # without them. So it is not loaded.
            raise TryLater(Why.UNAVAILABLE, Cause.RELAY, 1000)
