"""`tablee serve`."""

import asyncio
import logging
import socket
from contextlib import closing
from functools import partial
from typing import Annotated

import segno
import typer
from uvicorn.loops.auto import auto_loop_factory

from app.commands.lan import lan_addresses
from app.settings import Settings
from app.storage.database import Database
from app.storage.migrate import migrate
from app.web.server import run

_EVERYWHERE = ("0.0.0.0", "::")


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
) -> None:
    """Serve the games."""
    logging.basicConfig(level=logging.WARNING)
    settings = Settings()
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    port = listener.getsockname()[1]
    addresses = (lan_addresses() if host in _EVERYWHERE else [host]) if lan else []
    lan_urls = [_url(address, port) for address in addresses]
    own_url = _url("127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host, port)
    greet = partial(_greet, own_url, lan_urls if lan else None)

    settings.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    with listener, closing(Database(settings.database)) as database:
        migrate(database)
        with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
            runner.run(run(settings, database, listener, next(iter(lan_urls), None), greet))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(own_url: str, lan_urls: list[str] | None) -> None:
    typer.echo(f"Tablée is serving at {own_url} (Ctrl+C stops it)")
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
