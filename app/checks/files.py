"""Whether the folders and files can be written, will last, and have room to grow."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from app.checks.finding import Finding
from app.settings import Settings
from app.storage.backups import room_needed, sqlite_files
from app.storage.locks import lock_file

_MOUNTS = Path("/proc/self/mountinfo")


def check_files(settings: Settings) -> Iterator[Finding]:
    yield _check_folder(settings.data_dir, "TABLEE_DATA_DIR")
    if (database := settings.database_file) is None:
        return
    if database.parent != settings.data_dir.resolve():
        yield _check_folder(database.parent, "TABLEE_DATABASE_URL")
    # SQLite silently opens a read-only file, and fails only at the first write.
    for file in (*sqlite_files(database), lock_file(database)):
        if os.access(file, os.F_OK) and not os.access(file, os.R_OK | os.W_OK):
            advice = "Give it to the user who runs Tablée, with chown and chmod u+rw."
            yield Finding("problem", f"Cannot write to {file}. {advice}")


def check_volume(settings: Settings) -> Iterator[Finding]:
    """In a container, the SQLite database and its backups must be outside the root filesystem."""
    if not settings.require_volume or (database := settings.database_file) is None:
        return
    # Unlike `Path.is_mount`, this list also shows a folder that is mounted from the same disk.
    lines = _MOUNTS.read_text(errors="replace").splitlines() if _MOUNTS.exists() else []
    volumes = {line.split()[4].replace(r"\040", " ") for line in lines} - {"/"}
    for folder in dict.fromkeys([database.parent, settings.data_dir.resolve()]):
        if any(map(folder.is_relative_to, volumes)):
            yield Finding("ok", f"The folder {folder} is on a volume.")
        else:
            yield Finding(
                "problem",
                f"The folder {folder} is not on a volume, so replacing this container would erase "
                f"it. Mount one, as in: docker run --volume tablee:{folder} ... Or name a "
                "PostgreSQL database in TABLEE_DATABASE_URL. For a trial whose data may be lost, "
                "set TABLEE_REQUIRE_VOLUME=off.",
            )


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
    """The path, or its nearest parent that exists, since a check must not create folders."""
    return next(each for each in (path, *path.parents) if os.access(each, os.F_OK))
