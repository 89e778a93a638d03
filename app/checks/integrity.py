"""Whether a SQLite database is sound and backed up. Too slow for every start."""

import sqlite3
from collections.abc import Iterator

from app.checks.finding import Finding
from app.settings import Settings
from app.storage.backups import verify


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
    elif made := backups.listed():
        yield Finding("ok", f"The last backup is {made[-1].file}.")
    else:
        yield Finding("ok", f"No backup has been made yet. They will be in {backups.folder}.")
