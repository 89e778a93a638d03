"""`tablee verify`: replay a match's record, with no server and no database."""

import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from engine import record
from engine.record_file import read_record
from engine.refusal import Refusal


def verify(
    file: Annotated[Path, typer.Argument(help="A downloaded record, or - for standard input.")],
) -> None:
    """Replay a match's record, and check its seal, each action and the scores."""
    try:
        found = read_record(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes())
        record.verify(found)
    except OSError as error:
        _fail(f"Cannot read {file}: {error.strerror}.")
    except Refusal as flaw:
        _fail(flaw.message)
    _say(f"Verified: {found.game}, match {found.id}, {found.status}, {found.length} actions")
    _say(f"Seal: {found.seal}")
    for seat, (player, score) in enumerate(zip(found.players, found.scores, strict=True)):
        _say(f"Seat {seat}: {score:>6}  {player.name}{' (won)' if seat in found.winners else ''}")


def _say(line: str) -> None:
    """A record may come from anyone, so its control characters must not reach the terminal."""
    typer.echo("".join("?" if c < " " or "\x7f" <= c <= "\x9f" else c for c in line))


def _fail(why: str) -> NoReturn:
    _say(f"Not verified. {why}")
    raise typer.Exit(1)
