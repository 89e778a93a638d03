"""`tablee serve`: runs the server, in one process or several."""

import asyncio
import logging
import socket
from collections.abc import Callable
from functools import partial
from typing import Annotated

import segno
import typer

from app.commands.errors import give_up, reporting_startup_errors
from app.commands.lan import lan_addresses
from app.commands.sockets import fit_sockets, listen, loop_factory
from app.commands.workers import run_workers
from app.logs import start_logging
from app.main import create_app
from app.settings import Settings
from app.startup import open_database, read_settings
from app.web.admin.token import provide_token, token_file
from app.web.server.uvicorn_server import run

log = logging.getLogger(__name__)

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Each wildcard address, with the loopback address that reaches it from this computer."""


@reporting_startup_errors()
def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, envvar="PORT", help="0 takes a free port.")
    ] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    workers: Annotated[
        int, typer.Option(min=1, help="Processes. More than one needs PostgreSQL and Redis.")
    ] = 1,
) -> None:
    """Serve the games."""
    settings = read_settings()
    start_logging(settings)
    _check_workers(settings, workers)
    fit_sockets(settings)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = listen(host, port)
    port = listener.getsockname()[1]
    addresses = (lan_addresses() if host in _EVERYWHERE else [host]) if lan else []
    lan_urls = [_url(address, port) for address in addresses]
    own_url = _url(_EVERYWHERE.get(host, host), port)
    lan_url = next(iter(lan_urls), None)

    token_place = token_file(settings) or "TABLEE_ADMIN_TOKEN"
    greet = partial(_greet, own_url, lan_urls if lan else None, token_place)
    with listener:
        if workers == 1:
            return _serve(settings, listener, lan_url, greet)
        # Check and migrate here, so that a problem is reported once and not by every worker.
        with open_database(settings):
            provide_token(settings)
            return run_workers(workers, partial(_work, settings, listener, lan_url), greet)


def _serve(
    settings: Settings, listener: socket.socket, lan_url: str | None, on_ready: Callable[[], None]
) -> None:
    with asyncio.Runner(loop_factory=loop_factory()) as runner:
        runner.run(run(create_app(settings, lan_url=lan_url), settings, listener, on_ready))


def _work(
    settings: Settings, listener: socket.socket, lan_url: str | None, on_ready: Callable[[], None]
) -> None:
    start_logging(settings)
    with reporting_startup_errors():
        _serve(settings, listener, lan_url, on_ready)


def _check_workers(settings: Settings, workers: int) -> None:
    is_node = settings.database.get_backend_name() == "postgresql" and settings.redis_url
    if workers > 1 and not is_node:
        give_up(
            "--workers needs a PostgreSQL TABLEE_DATABASE_URL, to agree on which process runs each "
            "table, and TABLEE_REDIS_URL, to pass frames between them. Set both, or leave it out."
        )
    if workers == 1 and is_node and settings.admin_token is None:
        log.warning(
            "This node takes its admin token from its data folder. Unless all nodes share that "
            "folder, give them the same TABLEE_ADMIN_TOKEN, or the console will fail on some"
        )


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(own_url: str, lan_urls: list[str] | None, token_place: object) -> None:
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
