"""The `tablee` command."""

import typer

from app.commands.backup import backup
from app.commands.serve import serve
from app.commands.simulate import simulate
from app.commands.verify import verify

cli = typer.Typer(
    help="Tablée: card games for friends who share a link.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, simulate, verify, backup):
    cli.command()(command)


def main() -> None:
    cli()
