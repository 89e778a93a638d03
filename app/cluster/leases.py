"""Takes, renews and releases this node's leases, and notices when they have lapsed."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import exc

from app.background import repeat
from app.cluster import ownership
from app.cluster.ownership import Owner
from app.storage.database import Database, Unreachable
from app.storage.fence import Lease
from app.tables.reasons import TableNotHere, Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_RENEWALS_A_LEASE = 5
_IDLE_FRACTION = 0.75
"""The fraction of a lease for which PostgreSQL lets one of our transactions stay idle."""
_RELEASED_AT_ONCE = 500


class Elsewhere(TableNotHere):
    """Another node has this table."""

    def __init__(self, owner: Owner) -> None:
        super().__init__()
        self.owner = owner


class NodeLeases:
    def __init__(
        self, database: Database, node: str, seconds: float, on_lapse: Callable[[], None]
    ) -> None:
        self._database = database
        # Its own connection, so that a renewal never queues behind a crowd of queries.
        self._renewals = Database(database.engine.url)
        for each in (database, self._renewals):
            each.sign_sessions(node, idle_seconds=seconds * _IDLE_FRACTION)
        self._node = node
        self._seconds = seconds
        self._on_lapse = on_lapse
        self._held: dict[str, Lease] = {}
        self._unwanted: list[Lease] = []
        self._until = 0.0
        """When the leases end, by this node's clock. It is counted from before each renewal was
        sent, so it is always earlier than the expiry in the database.
        """
        self._lapses = 0
        self._expiry: asyncio.TimerHandle | None = None
        self._chores: list[asyncio.Task[None]] = []

    async def begin(self) -> None:
        with suppress(Unreachable):
            await self._database.write(ownership.evict_the_dead)
            await self._renew()
        every = self._seconds / _RENEWALS_A_LEASE
        self._chores = [
            repeat(self._renew, every, "renew the lease", expected=Unreachable),
            repeat(self._give_back, every, "release tables", expected=Unreachable),
        ]

    async def resign(self, patience_seconds: float) -> None:
        """Free every table at once. If the database is away, the lease runs out instead."""
        for chore in self._chores:
            chore.cancel()
        if self._expiry:
            self._expiry.cancel()
        self._until = 0
        with suppress(Unreachable, TimeoutError):
            async with asyncio.timeout(patience_seconds):
                await self._renewals.write(partial(ownership.resign, node=self._node))
        self._renewals.close(wait=False)

    @property
    def holds(self) -> bool:
        """Reads the clock, since a process that was frozen runs other code before its timers."""
        return time.monotonic() < self._until

    def lease(self, code: str) -> Lease | None:
        return self._held.get(code) if self.holds else None

    async def claim(self, code: str) -> Lease:
        """Raises `Elsewhere` if the table is another node's."""
        lapses = self._lapses
        find = partial(ownership.find_owner, code=code, node=self._node, may_take=self.holds)
        try:
            async with asyncio.timeout(self._seconds):
                owner = await self._database.write(find)
        except exc.NoResultFound:
            raise Refusal(Why.UNKNOWN_TABLE) from None
        except (Unreachable, TimeoutError):
            raise Refusal(Why.UNAVAILABLE) from None
        except exc.IntegrityError:
            # This node was evicted, or the table deleted, just now.
            owner = None
        if owner is None:
            raise TableNotHere
        if owner.node != self._node:
            raise Elsewhere(owner)
        lease = Lease(code, owner.epoch)
        if lapses != self._lapses:
            self._unwanted.append(lease)
            raise TableNotHere
        self._held[code] = lease
        return lease

    def release(self, code: str) -> None:
        """The row is updated later. A request that comes meanwhile loads the table here again."""
        if lease := self._held.pop(code, None):
            self._unwanted.append(lease)

    async def _renew(self) -> None:
        began, lease_ms = time.monotonic(), round(self._seconds * 1000)
        write = self._renewals.write
        if not await write(partial(ownership.renew, node=self._node, lease_ms=lease_ms)):
            self._lapse()
            await write(partial(ownership.enrol, node=self._node, lease_ms=lease_ms))
        self._until = began + self._seconds
        if self._expiry:
            self._expiry.cancel()
        left = self._until - time.monotonic()
        self._expiry = asyncio.get_running_loop().call_later(left, self._lapse)

    def _lapse(self) -> None:
        if self._held:
            log.warning("This node's lease has lapsed", extra={"tables": len(self._held)})
        self._until = 0
        self._lapses += 1
        self._unwanted += self._held.values()
        self._held.clear()
        self._on_lapse()

    async def _give_back(self) -> None:
        while leases := self._unwanted[:_RELEASED_AT_ONCE]:
            await self._database.write(partial(ownership.release, leases=leases))
            del self._unwanted[: len(leases)]
