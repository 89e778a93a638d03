"""How `tablee serve` runs the application: uvicorn's settings, and a clean stop."""

import gc
import logging
import os
import socket
import threading
from collections.abc import Awaitable, Callable
from ipaddress import ip_network
from types import FrameType

import uvicorn
from fastapi import FastAPI

from app.settings import Settings
from app.web.server.protocols import SocketProtocol, http_protocol

log = logging.getLogger(__name__)

# A frame over the protocol's limit gets a refusal. A frame over this size closes the socket.
_MAX_READ_BYTES = 64 * 1024
_EXIT_DEADLINE_SECONDS = 4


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

    async def on_tick(self, counter: int) -> bool:
        """Runs the garbage collector on young objects, more often when there are more sockets.

        That is every tick (0.1 s) at 10,000 sockets, and once a second at 1,000 or fewer.

        Python starts a collection when allocations exceed deallocations by a threshold, which
        seldom happens in steady play. Young objects would pile up, and one collection would then
        take longer than the p99 latency target of 25 ms.
        """
        sockets = max(len(self.server_state.connections), 1000)
        if counter % max(round(10_000 / sockets), 1) == 0:
            gc.collect(1)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping")
        # A thread that waits for an unresponsive database would block the exit for ever, so the
        # process exits at a deadline. That loses nothing: all that players saw is committed.
        deadline = threading.Timer(_EXIT_DEADLINE_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        # Tables close first, so that they can still tell their sockets about the restart.
        await self._on_stop()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stops with exit status 0. uvicorn's own handler would raise the signal again."""
        self.should_exit = True


def uvicorn_config(app: FastAPI, settings: Settings) -> uvicorn.Config:
    """uvicorn's settings. The caller runs the lifespan, so it can explain a failure to start."""
    return uvicorn.Config(
        app,
        http=http_protocol(settings.max_connections),
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_in_both_forms(settings.trusted_proxies),
        ws=SocketProtocol,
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


def _in_both_forms(networks: str) -> list[str]:
    """Lists each IPv4 network in its IPv6-mapped form too.

    With `--host ::`, 127.0.0.1 arrives as ::ffff:127.0.0.1, and uvicorn treats those as two
    different addresses.
    """
    listed = [ip_network(each) for each in networks.split(",") if each]
    mapped = (f"::ffff:{net[0]}/{96 + net.prefixlen}" for net in listed if net.version == 4)
    return [*map(str, listed), *mapped]


def tune_collector() -> None:
    """Makes full garbage collections rare, because every table is paused during one.

    At 10,000 sockets a full collection takes over a second, and play creates no reference cycles
    for it to free. `on_tick` schedules the collections of young objects.
    """
    gc.collect()
    gc.freeze()  # Objects made at start-up are never freed, so collections can skip them.
    gc.set_threshold(20_000, 10, 100_000)


async def run(
    app: FastAPI, settings: Settings, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    """Serves until the process gets a signal to stop."""
    async with app.router.lifespan_context(app):
        tune_collector()
        config = uvicorn_config(app, settings)
        await _Server(config, on_ready, app.state.services.close_tables).serve([listener])
