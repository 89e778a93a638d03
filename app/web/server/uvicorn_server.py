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

# Frames between the protocol's limit and this get a refusal. Beyond it, the socket is closed.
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
        """Collects young objects: at each tick of 0.1 s for 10,000 sockets, once a second for few.

        Python goes by objects made less objects freed. In steady play that is seldom reached, so
        young objects would pile up, until their collection alone broke a p99 of 25 ms.
        """
        sockets = max(len(self.server_state.connections), 1000)
        if counter % max(round(10_000 / sockets), 1) == 0:
            gc.collect(1)
        return await super().on_tick(counter)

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


def uvicorn_config(app: FastAPI, settings: Settings) -> uvicorn.Config:
    """The caller runs the lifespan, so that a failure to start is theirs to word."""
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
    """Under `--host ::`, 127.0.0.1 arrives as ::ffff:127.0.0.1, which uvicorn takes for another."""
    listed = [ip_network(each) for each in networks.split(",") if each]
    mapped = (f"::ffff:{net[0]}/{96 + net.prefixlen}" for net in listed if net.version == 4)
    return [*map(str, listed), *mapped]


def tune_collector() -> None:
    """Every table waits for a collection, so full ones are made rare. `on_tick` times the rest.

    At 10,000 sockets a full one takes over a second, and play leaves it no cycles to find.
    """
    gc.collect()
    gc.freeze()  # What start-up made lives for good.
    gc.set_threshold(20_000, 10, 100_000)


async def run(
    app: FastAPI, settings: Settings, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    """Serve until a signal comes."""
    async with app.router.lifespan_context(app):
        tune_collector()
        config = uvicorn_config(app, settings)
        await _Server(config, on_ready, app.state.services.close_tables).serve([listener])
