"""`tablee backup`."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from app.commands.errors import give_up, reporting_startup_errors
from app.startup import read_settings

_SQLITE_HEADER = b"SQLite format 3\0"


@reporting_startup_errors()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write. An earlier backup is replaced.")],
) -> None:
    """Copy the SQLite database, even while the server is running."""
    url = read_settings().database
    if url.get_backend_name() != "sqlite":
        give_up(
            "This server uses PostgreSQL, which has a tool of its own: "
            f'pg_dump --format=custom --file={file} "$TABLEE_DATABASE_URL"'
        )
    database = Path(url.database or "").resolve()
    try:
        if not database.is_file():
            give_up(f"There is no database at {database}. Use the server's TABLEE_* settings.")
        _check_target(database, file)
        _copy(database, file.resolve())
    except (OSError, sqlite3.Error) as error:
        give_up(f"Cannot copy {database} to {file}: {getattr(error, 'strerror', None) or error}.")
    typer.echo(f"Copied {database} to {file} ({file.stat().st_size:,} bytes).")


def _check_target(database: Path, file: Path) -> None:
    own = {f"{database}{suffix}" for suffix in ("", "-wal", "-shm", "-journal", ".lock")}
    if str(file.resolve()) in own:
        give_up(f"{file} belongs to the database itself. Name another file.")
    if not file.exists():
        return
    if file.is_file():
        with file.open("rb") as earlier:
            if earlier.read(len(_SQLITE_HEADER)) in (b"", _SQLITE_HEADER):
                return
    give_up(f"{file} is not an earlier backup, so it was left alone. Name another file.")


def _copy(database: Path, file: Path) -> None:
    """From one snapshot, which holds up no writer. The file appears whole, or not at all."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=f".{file.name}.") as folder:
        draft = Path(folder, "draft")
        # It holds the seeds of matches that are still being played.
        draft.touch(0o600)
        with closing(sqlite3.connect(database, timeout=30)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)
