"""`tablee doctor`: runs every check, and prints what it finds."""

from collections.abc import Iterator

import typer
from pydantic import ValidationError

from app.checks.environment import check_names
from app.checks.finding import Finding
from app.checks.integrity import check_integrity
from app.checks.public_address import check_public_address
from app.settings import Settings
from app.startup import startup_checks, wrong_settings


def doctor() -> None:
    """Check the settings, the storage and the public address, and say what to do."""
    faults = 0
    for level, text in _findings():
        typer.echo(f"{level:8}{text}")
        faults += level != "ok"
    typer.echo(f"{faults} to put right." if faults else "All is well.")
    raise typer.Exit(1 if faults else 0)


def _findings() -> Iterator[Finding]:
    try:
        settings = Settings()
    except ValidationError as error:
        yield from (Finding("problem", text) for text in wrong_settings(error))
        yield from check_names()
        return
    yield Finding("ok", "Every setting has a valid value.")
    would_start = True
    for finding in startup_checks(settings):
        would_start &= finding.level != "problem"
        yield finding
    if would_start:
        yield from check_integrity(settings)
    if settings.public_url:
        yield from check_public_address(settings.public_url)
