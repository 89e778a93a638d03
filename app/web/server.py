"""One running server: its storage, its tables, and uvicorn in front."""

import asyncio
import logging
import os
import socket
import threading
import time
from collections.abc import Awaitable, Callable
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING

import uvicorn

from app import metrics
from app.settings import Settings
from app.storage.database import Database
from app.storage.journal import Journal
from app.tables.clock import Clock
from app.tables.hall import Hall
from app.tables.sweeping import keep_sweeping
from app.web.admin.retention import keep_pruning
from app.web.application import build_app
from app.web.garbage import keep_collecting
from app.web.limits import Limits
from app.web.services import Backstage
from app.web.transport import WireProtocol, http_protocol

if TYPE_CHECKING:
    from app.cluster.node import Node

log = logging.getLogger(__name__)

# Frames between the protocol's limit and this get a refusal. Beyond it, the socket is closed.
_MAX_READ_BYTES = 64 * 1024
_EXIT_DEADLINE_SECONDS = 4
_LAG_EVERY_SECONDS = 0.25


class _Server(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        on_ready: Callable[[], None],
        on_stop: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(config)
        self._on_ready = on_ready
        self._on_stop = on_stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping")
        # A thread stuck in a database that does not answer would hold up the exit for good. All
        # that was shown is committed, so leaving without it loses nothing.
        deadline = threading.Timer(_EXIT_DEADLINE_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        # Tables first, while the sockets are still there to be told.
        await self._on_stop()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's own, this does not raise the signal again: being stopped is no error."""
        self.should_exit = True


def uvicorn_config(services: Backstage) -> uvicorn.Config:
    settings = services.settings
    return uvicorn.Config(
        build_app(services),
        http=http_protocol(settings.max_connections),
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        ws=WireProtocol,
        ws_max_size=_MAX_READ_BYTES,
        ws_per_message_deflate=False,
        # Tables send pings of their own, since ASGI hides the round trip of the protocol's.
        ws_ping_interval=None,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )


async def _measure_lag() -> None:
    while True:
        due = time.monotonic() + _LAG_EVERY_SECONDS
        await asyncio.sleep(_LAG_EVERY_SECONDS)
        metrics.LOOP_LAG_SECONDS.observe(max(time.monotonic() - due, 0))


async def _open_tables(
    settings: Settings, database: Database, journal: Journal, clock: Clock
) -> "Hall | Node":
    new_hall = partial(
        Hall, database, journal, clock, rate_limits=settings.rate_limits, ceilings=settings.ceilings
    )
    if settings.redis_url is None:
        return new_hall()
    # Imported here, since one process needs neither the cluster nor its extras.
    from app.cluster.node import Node

    url, seconds = settings.redis_url.get_secret_value(), settings.lease_seconds
    node = Node(database, lambda leases: new_hall(leases=leases), url, seconds)
    await node.open()
    return node


async def run(
    settings: Settings,
    database: Database,
    listener: socket.socket,
    lan_url: str | None,
    on_ready: Callable[[], None],
) -> None:
    """Serve on a migrated database until a signal comes."""
    clock, journal = Clock(), Journal(database)
    tables = await _open_tables(settings, database, journal, clock)
    services = Backstage(settings, database, journal, tables, Limits(settings), lan_url)
    server = _Server(uvicorn_config(services), on_ready, tables.close)
    chores = [
        asyncio.create_task(keep_sweeping(tables, database, clock, settings.abandon_hours)),
        asyncio.create_task(keep_pruning(tables, database, clock, settings.retention_days)),
        asyncio.create_task(keep_collecting(lambda: len(server.server_state.connections))),
        asyncio.create_task(_measure_lag()),
    ]
    try:
        await server.serve([listener])
    finally:
        for chore in chores:
            chore.cancel()
        await journal.close()
