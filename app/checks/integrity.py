"""Whether a SQLite database and its last backup are sound. Too slow to run at every start."""

import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from app.checks.finding import Finding
from app.settings import Settings
from app.storage.backups import Backup, flaw_of, verify

# A night's backup, and a day to spare.
_OLDEST = timedelta(days=2)


def check_integrity(settings: Settings) -> Iterator[Finding]:
    database, backups = settings.database_file, settings.automatic_backups
    if database is None or not database.exists():
        return
    try:
        verify(database)
    except sqlite3.Error as error:
        advice = "Stop the server, and put a backup in its place with tablee restore."
        yield Finding("problem", f"The database {database} is damaged: {error}. {advice}")
    else:
        yield Finding("ok", "The database passes SQLite's integrity check.")
    if backups is None:
        return
    if flaw := backups.obstacle():
        yield Finding("warning", f"Backups are being skipped: {flaw}.")
    if made := backups.listed():
        yield from _check_backup(made[-1])
    elif not flaw:
        yield Finding("ok", f"No backup has been made yet. They will be in {backups.folder}.")


def _check_backup(last: Backup) -> Iterator[Finding]:
    said = f"The last backup, {last.file},"
    try:
        flaw = flaw_of(last.file)
    except OSError as error:
        flaw = f"cannot be read: {error.strerror}"
    if flaw:
        advice = "Move it away, and a running server makes another within an hour."
        yield Finding("warning", f"{said} {flaw}. {advice}")
    if (age := datetime.now(UTC) - last.made_at) > _OLDEST:
        advice = "Start the server, which makes one if it has any table. If not, its log says why."
        yield Finding("warning", f"{said} is {age.days} days old. {advice}")
    elif not flaw:
        yield Finding("ok", f"{said} is recent, and passes SQLite's integrity check.")
