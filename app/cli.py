"""The `tablee` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from app.commands.backup import backup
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
for command in (serve, simulate, verify, backup, restore, doctor):
    cli.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tablee {version('tablee')}")
        raise typer.Exit


@cli.callback()
def _before_any_command(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    # Redirected output on Windows is cp1252 or the like, which lacks many letters of names.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def main() -> None:
    cli()
