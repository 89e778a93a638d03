"""Checked copies of a SQLite database, and the folder in which the automatic ones rotate."""

import logging
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from glob import escape
from pathlib import Path
from typing import NamedTuple

from app.storage.migrate import is_current

log = logging.getLogger(__name__)

_NIGHTLY_HOUR = 4
_FLUSH_EVERY_STEPS = 100_000
_STAMP = "%Y-%m-%dT%H%M%SZ"
# What a backup must leave free, so that it is never the reason why play pauses.
_SPARE_BYTES = 50_000_000


def sqlite_files(database: Path) -> list[Path]:
    """The file itself, then those that SQLite may keep beside it."""
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def room_needed(database: Path) -> int:
    """The free bytes that it takes to back this database up."""
    return _SPARE_BYTES + (database.stat().st_size if database.exists() else 0)


def stamp(moment: datetime) -> str:
    """The time in UTC, as it is written in a file's name."""
    return moment.astimezone(UTC).strftime(_STAMP)


def verify(file: Path) -> None:
    """Raises `sqlite3.DatabaseError` if it is damaged. It reads every page."""
    with closing(sqlite3.connect(file, timeout=30)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError(f"a row that {orphan[0]} refers to is missing")


@contextmanager
def snapshot(database: Path, beside: Path) -> Iterator[Path]:
    """A checked copy that holds up no writer, in a private folder that goes afterwards."""
    with tempfile.TemporaryDirectory(".draft", f".{beside.name}.", beside.parent) as folder:
        draft = Path(folder, "draft")
        # It holds the seeds of matches that are still being played.
        draft.touch(0o600)
        with closing(sqlite3.connect(database, timeout=30)) as source:
            # A little at a time: one flush of the whole would keep live commits waiting for it.
            source.set_progress_handler(partial(flush, draft), _FLUSH_EVERY_STEPS)
            source.execute("VACUUM INTO ?", [str(draft)])
        verify(draft)
        flush(draft)
        yield draft


def remove_drafts(folder: Path, name: str) -> None:
    """Deletes the folders that a killed `snapshot` left, beside files that start with `name`."""
    for leftover in folder.glob(f".{escape(name)}*.draft"):
        shutil.rmtree(leftover, ignore_errors=True)


def copy(database: Path, file: Path) -> None:
    """The file appears whole, or not at all."""
    with snapshot(database, file) as draft:
        draft.replace(file)
    flush(file.parent)


def flush(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    if path.is_dir() and sys.platform == "win32":
        return  # It cannot open a folder.
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


class Backup(NamedTuple):
    made_at: datetime
    file: Path


class Skipped(Exception):
    """No backup was made, and the earlier ones are as they were."""


@dataclass(frozen=True)
class AutomaticBackups:
    """Its methods block. Only the server that holds the database's lock may make a backup."""

    database: Path
    folder: Path
    keep: int

    def listed(self) -> list[Backup]:
        """Oldest first. Any file of another name is somebody's own, and is never deleted."""
        ours = re.escape(self.database.stem) + r"-(\d{4}-\d\d-\d\dT\d{6}Z)(-schema\d+)?\.db"
        names = (re.fullmatch(ours, file.name) for file in self.folder.glob("*.db"))
        return sorted(
            Backup(datetime.fromisoformat(name[1]), self.folder / name[0]) for name in names if name
        )

    def obstacle(self) -> str | None:
        """Why a backup cannot be made now, and what to do."""
        folder = self.folder if self.folder.exists() else self.folder.parent
        if not (folder.is_dir() and os.access(folder, os.R_OK | os.W_OK)):
            return f"{folder} is not a folder that this user can write in. Make it one"
        if (short := room_needed(self.database) - shutil.disk_usage(folder).free) > 0:
            return f"the disk is too full. Free {short // 10**6 + 1:,} MB, or lower TABLEE_BACKUPS"
        return None

    def nightly(self, now: datetime) -> None:
        """Makes one unless there is one since 04:00, so a laptop that was off catches up."""
        night = now.replace(hour=_NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
        if night > now:
            night -= timedelta(days=1)
        if any(night <= each.made_at <= now for each in self.listed()):
            return
        # Copies of a database that was lost and made anew must not push out the good ones.
        if self._value("SELECT 1 FROM tables LIMIT 1"):
            self._make(now, "")

    def before_migration(self) -> None:
        """A failure is logged and no more, since a migration that fails changes nothing."""
        try:
            if self._value("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"):
                revision = self._value("SELECT version_num FROM alembic_version")
                if revision and not is_current(str(revision)):
                    self._make(datetime.now(UTC), f"-schema{revision}")
        except Skipped as why:
            log.warning("The backup before this migration was skipped: %s", why)

    def _value(self, query: str) -> object:
        with _or_skipped(), closing(sqlite3.connect(self.database, timeout=30)) as connection:
            return (connection.execute(query).fetchone() or [None])[0]

    def _make(self, now: datetime, label: str) -> None:
        file = self.folder / f"{self.database.stem}-{stamp(now)}{label}.db"
        with _or_skipped():
            remove_drafts(self.folder, f"{self.database.stem}-")
            if obstacle := self.obstacle():
                raise Skipped(obstacle)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            copy(self.database, file)
            self._rotate(file, label)
        log.info("Backed up the database", extra={"file": file.name})

    def _rotate(self, new: Path, label: str) -> None:
        earlier = [each.file for each in reversed(self.listed()) if each.file != new]
        # One for each schema, or a migration that fails at every start would push out the rest.
        others = [file for file in earlier if not (label and file.stem.endswith(label))]
        for file in {*earlier} - {*others[: self.keep - 1]}:
            file.unlink()


@contextmanager
def _or_skipped() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Skipped(error) from error
