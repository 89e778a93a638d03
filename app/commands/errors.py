"""How a command fails: one line on standard error, and exit status 1."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from app.startup import StartupError


def give_up(problem: str) -> NoReturn:
    typer.echo(f"tablee: {problem}", err=True)
    raise typer.Exit(1)


@contextmanager
def reporting_startup_errors() -> Iterator[None]:
    try:
        yield
    except StartupError as error:
        give_up(str(error))
