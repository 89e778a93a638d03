"""Rate limits for each client address. In a cluster, nodes share their counts through Redis."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from weakref import WeakValueDictionary

from limits.aio.storage import MemoryStorage, RedisStorage
from limits.errors import StorageError
from starlette.requests import HTTPConnection

from app.settings import Settings
from app.tables.reasons import Cause, TryLater, Why
from engine.refusal import Reason, Refusal

log = logging.getLogger(__name__)

NEW_TABLES = 30
JOINS = 120
WRONG_GUESSES = 10

_WINDOW_SECONDS = 60
_REDIS_PATIENCE_SECONDS = 0.5
_REDIS_RETRY_SECONDS = 5


def address_of(connection: HTTPConnection) -> str:
    """The client's address. An IPv6 /64 counts as one address, since a household has all of it."""
    host = connection.client.host if connection.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def origin_of(connection: HTTPConnection) -> str:
    """A hash of the client's address. Tables and other nodes get this instead of the address."""
    return _key(connection, "origin")


class Limits:
    def __init__(self, settings: Settings) -> None:
        self._on = settings.rate_limits
        self._own = MemoryStorage()
        self._shared: RedisStorage | None = None
        if self._on and settings.redis_url:
            url = settings.redis_url.get_secret_value().replace("unix://", "redis+unix://", 1)
            self._shared = RedisStorage(
                url, wrap_exceptions=True, implementation="redispy", key_prefix="tablee:limits"
            )
        self._shared_again_at = 0.0
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def spend(self, connection: HTTPConnection, what: str, per_minute: int) -> None:
        """Counts a request of the kind `what`, and refuses it if this address has made too many."""
        if self._on and await self._count(key := _key(connection, what), 1) > per_minute:
            raise await self._refusal(key, Cause.REQUESTS)

    @asynccontextmanager
    async def guess(
        self, connection: HTTPConnection, secret: str, wrong: Reason
    ) -> AsyncIterator[None]:
        """Limits wrong guesses. Wrap it around the code that checks a secret.

        `secret` names the kind of secret, and each kind has its own count. A guess is wrong if the
        block raises a `Refusal` with the reason `wrong`.

        A guess is counted before the check, and refunded if it was not wrong, so parallel guesses
        cannot get past the limit. One address's guesses are also checked one at a time. Otherwise
        many right guesses at once, not yet refunded, would reach the limit.
        """
        if not self._on:
            yield
            return
        key, refund = _key(connection, f"guess {secret}"), True
        async with self._queues.setdefault(key, asyncio.Lock()):
            try:
                if await self._count(key, 1) > WRONG_GUESSES:
                    raise await self._refusal(key, Cause.GUESSES)
                yield
            except Refusal as refusal:
                refund = refusal.reason is not wrong
                raise
            finally:
                # A count below zero means that a new minute began during the check. There was
                # nothing to refund, so the refund is undone.
                if refund and await self._count(key, -1) < 0:
                    await self._count(key, 1)

    async def _refusal(self, key: str, cause: Cause) -> TryLater:
        """Tells the client to wait for the end of this node's minute.

        That wait is long enough, because the cluster's minute began no later than this node's.
        """
        return TryLater(Why.TOO_FAST, cause, (await self._own.get_expiry(key) - time.time()) * 1000)

    async def _count(self, key: str, amount: int) -> int:
        """Adds to a count, and returns it. While Redis is down, this node uses its own count."""
        count = await self._own.incr(key, _WINDOW_SECONDS, amount)
        if self._shared and time.monotonic() >= self._shared_again_at:
            try:
                async with asyncio.timeout(_REDIS_PATIENCE_SECONDS):
                    return max(count, await self._shared.incr(key, _WINDOW_SECONDS, amount))
            except (StorageError, OSError):
                log.warning("Redis does not answer, so this node counts requests by itself")
                self._shared_again_at = time.monotonic() + _REDIS_RETRY_SECONDS
        return count


def _key(connection: HTTPConnection, what: str) -> str:
    """The key of a count. It is hashed because `what` can contain a table's code."""
    return sha256(f"{address_of(connection)} {what}".encode()).hexdigest()[:32]
