"""Opens the listening socket, and makes room for as many connections as the settings allow."""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from uvicorn.loops.auto import auto_loop_factory

from app.settings import Settings
from app.startup import StartupError

log = logging.getLogger(__name__)

_OTHER_FILES = 200
# On Windows, select() watches at most 512 sockets, and the event loop needs a few itself.
_WINDOWS_CONNECTIONS = 500


def loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    """Avoids Windows's default loop, which stops listening if a client resets during `accept`."""
    return asyncio.SelectorEventLoop if sys.platform == "win32" else auto_loop_factory()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            problem = (
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            )
            raise StartupError(problem) from None
        why = os.strerror(number) if number > 0 else "no such address"
        problem = f"Cannot listen on {host}, port {port}: {why}. Check --host and --port."
        raise StartupError(problem) from None
    if host == "::" and not both:
        log.warning("This system cannot add IPv4 to --host ::, so only IPv6 is served")
    # Accepted connections inherit this option. uvloop sets it anyway, but asyncio's own loop does
    # not for a listener made this way. Without it, a write waits 40 ms for the previous one's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _allow_open_files(wanted: int) -> int:
    """Raises the limit on open files as close to `wanted` as is allowed, and returns the result."""
    if sys.platform == "win32":
        return min(wanted, _WINDOWS_CONNECTIONS + _OTHER_FILES)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    # macOS can refuse more than 10,240, even if its hard limit is higher.
    for attempt in (most, min(most, 10_240)):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
            return attempt
    return soft


def fit_sockets(settings: Settings) -> None:
    """Fits the ceiling on sockets to the limit on open files, leaving some for the database."""
    files = _allow_open_files(settings.max_connections + _OTHER_FILES)
    if files < settings.max_connections + _OTHER_FILES:
        settings.fit_connections(files - _OTHER_FILES)
        log.warning("The limit on open files leaves room for only %d sockets", settings.max_sockets)
