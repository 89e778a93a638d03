"""The `tablee` command."""

import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from app.commands.backup import backup
from app.commands.bot import bot
from app.commands.doctor import doctor
from app.commands.restore import restore
from app.commands.serve import serve
from app.commands.simulate import simulate
from app.commands.verify import verify

cli = typer.Typer(
    help="Tablée: card games for friends who share a link.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, simulate, bot, verify, backup, restore, doctor):
    cli.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tablee {version('tablee')}")
        raise typer.Exit


@cli.callback()
def _global_options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Otherwise redirected output on Windows gets a code page that lacks many letters of names.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    # Exit by an exception, as on Ctrl+C, so that a half-made backup or restore is cleaned up.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    cli()
