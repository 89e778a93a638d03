"""`tablee serve`."""

import asyncio
import logging
import socket
from collections.abc import Callable
from functools import partial
from typing import Annotated

import segno
import typer
from uvicorn.loops.auto import auto_loop_factory

from app.commands.lan import lan_addresses
from app.commands.nodes import require_cluster
from app.commands.startup import allow_open_files, give_up, listen, open_database, read_settings
from app.commands.workers import run_workers
from app.logs import start_logging
from app.settings import Settings
from app.storage.database import Database
from app.web.admin.token import provide_token
from app.web.server import run

log = logging.getLogger(__name__)

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The hosts that stand for every address, each with the one to open on this computer."""
_OTHER_FILES = 200


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    workers: Annotated[
        int, typer.Option(min=1, help="Processes. More than one needs PostgreSQL and Redis.")
    ] = 1,
) -> None:
    """Serve the games."""
    settings = read_settings()
    start_logging(settings)
    require_cluster(settings, workers)
    _fit_sockets(settings)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = listen(host, port)
    port = listener.getsockname()[1]
    addresses = (lan_addresses() if host in _EVERYWHERE else [host]) if lan else []
    lan_urls = [_url(address, port) for address in addresses]
    own_url = _url(_EVERYWHERE.get(host, host), port)
    lan_url = next(iter(lan_urls), None)

    with listener, open_database(settings) as database:
        greet = partial(_greet, own_url, lan_urls if lan else None, _admin_token_place(settings))
        if workers == 1:
            _run(settings, database, listener, lan_url, greet)
        else:
            run_workers(workers, partial(_work, settings, listener, lan_url), greet)


def _run(
    settings: Settings,
    database: Database,
    listener: socket.socket,
    lan_url: str | None,
    on_ready: Callable[[], None],
) -> None:
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(run(settings, database, listener, lan_url, on_ready))


def _work(
    settings: Settings, listener: socket.socket, lan_url: str | None, on_ready: Callable[[], None]
) -> None:
    start_logging(settings)
    with open_database(settings) as database:
        _run(settings, database, listener, lan_url, on_ready)


def _fit_sockets(settings: Settings) -> None:
    """Each socket is an open file. Better to refuse one than to have none left for the database."""
    files = allow_open_files(settings.max_connections + _OTHER_FILES)
    if files < settings.max_connections + _OTHER_FILES:
        settings.fit_connections(files - _OTHER_FILES)
        log.warning("The limit on open files leaves room for only %d sockets", settings.max_sockets)


def _admin_token_place(settings: Settings) -> str:
    try:
        return provide_token(settings)
    except OSError as error:
        give_up(f"Cannot keep the admin token in {error.filename}: {error.strerror}.")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(own_url: str, lan_urls: list[str] | None, token_place: str) -> None:
    typer.echo(f"Tablée is serving at {own_url} (Ctrl+C stops it)")
    typer.echo(f"The admin console is at /admin, and its token is in {token_place}")
    if lan_urls is None:
        return
    if not lan_urls:
        typer.echo("This computer is on no network, so nobody else can join.")
        return
    typer.echo(f"Phones on this network can open {lan_urls[0]}")
    segno.make(lan_urls[0]).terminal(compact=True)
    if others := lan_urls[1:]:
        typer.echo(f"If they cannot, set TABLEE_PUBLIC_URL to one of: {', '.join(others)}")
    typer.echo()
