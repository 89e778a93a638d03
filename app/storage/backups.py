"""Checked copies of a SQLite database, and the rotation of the automatic ones."""

import logging
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from glob import escape
from pathlib import Path
from threading import Event
from typing import NamedTuple

from sqlalchemy import NullPool, create_engine, exc

from app.storage.migrate import ForeignSchema, NewerSchema, is_current, revision_of

log = logging.getLogger(__name__)

_NIGHTLY_HOUR = 4
_PROGRESS_STEPS = 100_000
_STAMP = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r".+-(?P<stamp>\d{4}-\d\d-\d\dT\d{6}Z)(-schema(?P<schema>\d+))?\.db")
# A backup must leave this much free, so that it never fills the disk and pauses play.
_SPARE_BYTES = 50_000_000


def sqlite_files(database: Path) -> list[Path]:
    """The database's own file, then the files that SQLite may keep beside it."""
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def room_needed(database: Path) -> int:
    """How many bytes must be free to back this database up."""
    return _SPARE_BYTES + (database.stat().st_size if database.exists() else 0)


def stamp(moment: datetime) -> str:
    """The time in UTC, as it is written in a file's name."""
    return moment.astimezone(UTC).strftime(_STAMP)


def verify(file: Path, stop: Event | None = None) -> None:
    """Reads every page, and raises `sqlite3.DatabaseError` if the file is damaged."""
    with closing(sqlite3.connect(file, timeout=30)) as connection:
        if stop:
            connection.set_progress_handler(stop.is_set, _PROGRESS_STEPS)
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError(f"a row that {orphan[0]} refers to is missing")


def flaw_of(backup: Path) -> str | None:
    """Why this file cannot be restored, as the end of a sentence that starts with its name."""
    backup.open("rb").close()  # If it cannot be read, this error says why, and SQLite's does not.
    try:
        verify(backup)
        revision = revision_in(backup)
    except (sqlite3.Error, exc.DBAPIError) as error:
        return f"is damaged, or is no backup: {getattr(error, 'orig', error)}"
    except NewerSchema as newer:
        return f"is from a newer version of Tablée (schema {newer}), so this one cannot open it"
    except ForeignSchema:
        revision = None
    return None if revision else "is not a backup of Tablée"


def revision_in(file: Path) -> str | None:
    """Unlike opening a `Database`, this does not switch the file to a write-ahead log."""
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(file), poolclass=NullPool)
    with engine.connect() as connection:
        return revision_of(connection)


def has_tables(file: Path) -> bool:
    """Whether this database of Tablée's holds any card table, and so is worth keeping."""
    with closing(sqlite3.connect(file, timeout=30)) as connection:
        return bool(connection.execute("SELECT 1 FROM tables LIMIT 1").fetchone())


@contextmanager
def snapshot(database: Path, beside: Path, stop: Event | None = None) -> Iterator[Path]:
    """Yields a checked copy, made without blocking writers, in a private temporary folder.

    Setting `stop` interrupts the copy with `sqlite3.OperationalError`.
    """
    with tempfile.TemporaryDirectory(".draft", f".{beside.name}.", beside.parent) as folder:
        draft = Path(folder, "draft")
        # Only the owner may read it, since it holds the seeds of matches in progress.
        draft.touch(0o600)

        def progress() -> bool:
            # Flush often. One flush of the whole file would keep the server's commits waiting.
            flush(draft)
            return stop is not None and stop.is_set()

        with closing(sqlite3.connect(database, timeout=30)) as source:
            source.set_progress_handler(progress, _PROGRESS_STEPS)
            source.execute("VACUUM INTO ?", [str(draft)])
        verify(draft, stop)
        flush(draft)
        yield draft


def remove_drafts(folder: Path, prefix: str) -> None:
    """Deletes the folders that a killed `snapshot` left, for files whose name has this prefix."""
    for leftover in folder.glob(f".{escape(prefix)}*.draft"):
        shutil.rmtree(leftover, ignore_errors=True)


def copy(database: Path, file: Path, stop: Event | None = None) -> None:
    """The file appears whole, or not at all."""
    with snapshot(database, file, stop) as draft:
        draft.replace(file)
    flush(file.parent)


def flush(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    if path.is_dir() and sys.platform == "win32":
        return  # Windows cannot open a folder.
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


class Backup(NamedTuple):
    made_at: datetime
    file: Path
    schema: str | None
    """For a backup made before a migration, the revision that it holds. None for a nightly one."""


def read_name(file: Path) -> Backup | None:
    """What an automatic backup's name says about it. None for any other name."""
    if name := _NAME.fullmatch(file.name):
        with suppress(ValueError):  # There is no such date.
            return Backup(datetime.fromisoformat(name["stamp"]), file, name["schema"])
    return None


def list_backups(database: Path, folder: Path) -> list[Backup]:
    """The database's automatic backups, oldest first. Other files are the host's own."""
    files = folder.glob(f"{escape(database.stem)}-????-??-??T*.db")
    return sorted(filter(None, map(read_name, files)), key=lambda each: each[:2])


class Skipped(Exception):
    """No backup was made. The message says why."""


@dataclass(frozen=True)
class AutomaticBackups:
    """Its methods block. Only the server that holds the database's lock may make a backup."""

    database: Path
    folder: Path
    keep: int
    """How many nightly backups to keep. Those made before a migration do not count."""

    def listed(self) -> list[Backup]:
        return list_backups(self.database, self.folder)

    def obstacle(self) -> str | None:
        """Why a backup cannot be made now, and what to do about it."""
        folder = self.folder if self.folder.exists() else self.folder.parent
        if not (folder.is_dir() and os.access(folder, os.R_OK | os.W_OK)):
            return f"{folder} is not a folder that this user can write in. Make it one"
        if (short := room_needed(self.database) - shutil.disk_usage(folder).free) > 0:
            return f"the disk is too full. Free {short // 10**6 + 1:,} MB, or lower TABLEE_BACKUPS"
        return None

    def nightly(self, now: datetime, stop: Event | None = None) -> None:
        """Makes a backup unless there is one since 04:00, so a laptop that was off catches up."""
        night = now.replace(hour=_NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
        if night > now:
            night -= timedelta(days=1)
        with _or_skipped():
            self._free_space()
            due = not any(night <= each.made_at <= now for each in self.listed())
            # Backups of an empty database must not push out the good ones.
            if due and has_tables(self.database):
                self._make(now, None, stop)

    def before_migration(self) -> None:
        """Makes a backup if the schema is out of date. It is kept out of the nightly rotation."""
        revision = revision_in(self.database)
        if revision and not is_current(revision):
            with _or_skipped():
                self._free_space()
                self._make(datetime.now(UTC), revision)

    def _free_space(self) -> None:
        """Deletes unfinished copies, and the backups that a lowered `keep` no longer covers."""
        remove_drafts(self.folder, f"{self.database.stem}-")
        nightly = [each.file for each in self.listed() if each.schema is None]
        if len(nightly) > self.keep:
            # There may be no room for a new backup afterwards, so a sound one must stay.
            sound = next((file for file in reversed(nightly) if not flaw_of(file)), None)
            self._delete_oldest(None, keep=self.keep, spared=sound)

    def _make(self, now: datetime, schema: str | None, stop: Event | None = None) -> None:
        if obstacle := self.obstacle():
            raise Skipped(obstacle)
        label = f"-schema{schema}" if schema else ""
        file = self.folder / f"{self.database.stem}-{stamp(now)}{label}.db"
        self.folder.mkdir(mode=0o700, exist_ok=True)
        copy(self.database, file, stop)
        # One for each schema, or a migration that fails at every start would fill the disk.
        self._delete_oldest(schema, keep=1 if schema else self.keep, spared=file)
        log.info("Backed up the database", extra={"file": file.name})

    def _delete_oldest(self, schema: str | None, keep: int, spared: Path | None) -> None:
        """`spared` stays even if others have later dates, as when the clock was once ahead."""
        files = [each.file for each in self.listed() if each.schema == schema]
        for file in sorted(files, key=lambda file: file == spared)[:-keep]:
            file.unlink()


@contextmanager
def _or_skipped() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Skipped(error) from error
