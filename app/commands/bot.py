"""`tablee bot`: seats a bot at a live table."""

import asyncio
import signal
from contextlib import suppress
from typing import Annotated, get_args

import typer

from app.commands.errors import give_up
from app.commands.own_bot import player_named
from app.commands.remote.client import Client
from app.commands.remote.join import join, read_link
from app.commands.remote.seat import Stop
from app.tables.text import MAX_NAME
from engine.game import Level

_BOT_HELP = "A level such as hard, random, or your own bot as package.module:name."


def bot(
    bot: Annotated[str, typer.Argument(help=_BOT_HELP)],
    link: Annotated[str, typer.Argument(help="The table's invitation link.")],
    once: Annotated[bool, typer.Option("--once", help="Exit after one match.")] = False,
    name: Annotated[str | None, typer.Option(help="Its name. Default: the bot's.")] = None,
    password: Annotated[str | None, typer.Option(help="The table's, if it has one.")] = None,
) -> None:
    """Seat a bot at a live table, and play there until you stop it."""
    player, table = player_named(bot, get_args(Level), "BOT"), read_link(link)
    if table is None:
        problem = f"{link!r} is not a table's link, such as https://example.org/t/CODE."
        raise typer.BadParameter(problem, param_hint="LINK")
    own_name = bot.rpartition(":")[2][:MAX_NAME]
    try:
        token = join(table, name or own_name[0].upper() + own_name[1:], password)
        typer.echo("Joined the table. Press Ctrl+C to leave.", err=True)
        asyncio.run(_until_terminated(Client(player, table.socket_url, token, once=once)))
    except Stop as why:
        give_up(str(why))
    except asyncio.CancelledError:
        typer.echo("Stopped.", err=True)


async def _until_terminated(client: Client) -> None:
    """SIGTERM, with which `kill` and service managers stop a program, leaves the table too."""
    playing = asyncio.create_task(client.run())
    # Signals cannot be handled on Windows, nor outside the main thread.
    with suppress(RuntimeError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, playing.cancel)
    await playing
