"""Folders, files and free space."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from app.checks.finding import Finding
from app.settings import Settings
from app.storage.backups import room_needed, sqlite_files
from app.storage.locks import lock_file


def check_files(settings: Settings) -> Iterator[Finding]:
    yield _check_folder(settings.data_dir, "TABLEE_DATA_DIR")
    if (database := settings.database_file) is None:
        return
    if database.parent != settings.data_dir.resolve():
        yield _check_folder(database.parent, "TABLEE_DATABASE_URL")
    # SQLite opens such a file for reading without a word, and fails at the first write.
    for file in (*sqlite_files(database), lock_file(database)):
        if os.access(file, os.F_OK) and not os.access(file, os.R_OK | os.W_OK):
            advice = "Give it to the user who runs Tablée, with chown and chmod u+rw."
            yield Finding("problem", f"Cannot write to {file}. {advice}")


def check_space(settings: Settings) -> Iterator[Finding]:
    if (database := settings.database_file) is None:
        return
    free = shutil.disk_usage(_nearest(database)).free
    left = f"{free // 10**6:,} MB are free on the disk of {database}"
    if free >= room_needed(database):
        yield Finding("ok", f"{left}.")
    else:
        advice = "Free some space: backups are skipped until then, and a full disk pauses play."
        yield Finding("warning", f"Only {left}. {advice}")


def _check_folder(folder: Path, setting: str) -> Finding:
    try:
        tempfile.TemporaryFile(dir=_nearest(folder)).close()
    except OSError as error:
        why = f"Cannot write in the folder {folder}: {error.strerror}."
        return Finding("problem", f"{why} Check {setting}.")
    return Finding("ok", f"The folder {folder} can be written in.")


def _nearest(path: Path) -> Path:
    """A check makes nothing, so for a folder still to be made it looks where that would be."""
    return next(each for each in (path, *path.parents) if os.access(each, os.F_OK))
