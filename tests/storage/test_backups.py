"""The backups that a server on SQLite makes by itself."""

import resource
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Event
from types import SimpleNamespace

import pytest

from app.startup import StartupError, open_database
from app.storage.backups import AutomaticBackups, Skipped, verify
from app.storage.database import Database
from app.storage.migrate import migrate
from tests.fixtures.kept import DUMPS, load
from tests.support.server import eventually
from tests.support.sqlite import sqlite_url
from tests.support.web_server import ADMIN_TOKEN, AS_ADMIN, WebServer, settings_with

SUNDAY = datetime(2026, 3, 1, 20, tzinfo=UTC)


@pytest.fixture
def backups(tmp_path):
    load(DUMPS[0], tmp_path / "tablee.db")
    return AutomaticBackups(tmp_path / "tablee.db", tmp_path / "backups", keep=3)


def fill_disk(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10_000_000))


def names(backups):
    return sorted(file.name for file in backups.folder.iterdir())


def test_one_is_made_each_night_and_the_newest_are_kept(backups):
    backups.folder.mkdir()
    (backups.folder / "tablee-mine.db").touch()
    (backups.folder / ".tablee-2026-02-27T040000Z.db.killed.draft").mkdir()

    for hours in range(4 * 24):
        backups.nightly(SUNDAY + timedelta(hours=hours))

    nights = [f"tablee-2026-03-0{day}T040000Z.db" for day in (3, 4, 5)]
    assert names(backups) == [*nights, "tablee-mine.db"]


def test_a_clock_that_was_once_ahead_does_not_stop_them(backups):
    for days in (400, 401, 402, 0):
        backups.nightly(SUNDAY + timedelta(days=days))
    assert backups.listed()[0].made_at == SUNDAY


def test_a_database_that_was_lost_and_made_anew_pushes_out_no_backup(backups):
    backups.nightly(SUNDAY)
    backups.database.unlink()
    with closing(Database(sqlite_url(backups.database))) as database:
        migrate(database)

    for days in range(1, 5):
        backups.nightly(SUNDAY + timedelta(days=days))

    assert [each.made_at for each in backups.listed()] == [SUNDAY]


def test_nor_does_a_damaged_one(backups):
    backups.nightly(SUNDAY)
    before = names(backups)
    with closing(sqlite3.connect(backups.database)) as connection:
        connection.executescript("DELETE FROM matches")

    with pytest.raises(Skipped, match="is missing"):
        backups.nightly(SUNDAY + timedelta(days=1))

    assert names(backups) == before


def test_a_disk_that_fills_midway_leaves_nothing_behind(backups):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (16_000, before[1]))
    try:
        with pytest.raises(Skipped):
            backups.nightly(SUNDAY)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert names(backups) == []


def test_lowering_the_count_frees_space_though_the_disk_is_too_full_for_another(
    backups, monkeypatch
):
    for days in range(3):
        backups.nightly(SUNDAY + timedelta(days=days))
    (backups.folder / ".tablee-2026-02-27T040000Z.db.killed.draft").mkdir()
    fill_disk(monkeypatch)

    with pytest.raises(Skipped, match="too full"):
        replace(backups, keep=1).nightly(SUNDAY + timedelta(days=3))

    assert names(backups) == ["tablee-2026-03-03T200000Z.db"]


def test_lowering_the_count_never_leaves_only_a_damaged_backup(backups, monkeypatch):
    for days in range(3):
        backups.nightly(SUNDAY + timedelta(days=days))
    newest = backups.listed()[-1].file
    newest.write_bytes(newest.read_bytes()[:9000])
    fill_disk(monkeypatch)

    with pytest.raises(Skipped, match="too full"):
        replace(backups, keep=1).nightly(SUNDAY + timedelta(days=3))

    assert names(backups) == ["tablee-2026-03-02T200000Z.db"]


def test_a_server_that_stops_midway_leaves_nothing_behind(backups, monkeypatch):
    monkeypatch.setattr("app.storage.backups._PROGRESS_STEPS", 200)
    stopping = Event()
    stopping.set()
    with pytest.raises(Skipped):
        backups.nightly(SUNDAY, stopping)
    assert names(backups) == []


def test_one_from_before_a_migration_outlasts_any_number_of_nights(backups):
    backups.before_migration()
    (kept,) = backups.listed()

    for days in range(1, 9):
        backups.nightly(kept.made_at + timedelta(days=days))

    assert (backups.listed()[0], len(backups.listed())) == (kept, 1 + 3)


@pytest.fixture
def outdated(tmp_path):
    with closing(Database(sqlite_url(tmp_path / "tablee.db"))) as database:
        migrate(database, "0002")
    return settings_with(data_dir=tmp_path, backups=3)


def test_one_is_made_before_a_migration_and_at_no_other_start(outdated):
    for _ in range(2):
        with open_database(outdated):
            pass

    (made,) = outdated.automatic_backups.listed()
    with closing(sqlite3.connect(made.file)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0002",)]


def test_a_migration_that_fails_at_every_start_pushes_out_no_other_backup(outdated):
    backups = outdated.automatic_backups
    backups.folder.mkdir()
    nights = [f"tablee-2020-01-0{day}T040000Z.db" for day in (1, 2)]
    for name in (*nights, "tablee-2020-01-02T090000Z-schema0002.db"):
        (backups.folder / name).touch()

    backups.before_migration()

    assert (names(backups)[:2], len(names(backups))) == (nights, 3)


def test_with_no_room_for_its_backup_a_migration_runs_only_if_backups_are_off(
    outdated, monkeypatch
):
    def revision():
        with closing(sqlite3.connect(outdated.database_file)) as connection:
            return connection.execute("SELECT * FROM alembic_version").fetchone()[0]

    fill_disk(monkeypatch)
    refusal = r"too full\. Free 41 MB.*TABLEE_BACKUPS=0"
    with pytest.raises(StartupError, match=refusal), open_database(outdated):
        pass
    assert revision() == "0002"

    outdated.backups = 0
    with open_database(outdated):
        assert revision() != "0002"


def test_a_server_makes_a_private_one_by_default_and_its_console_shows_it(new_server):
    server = new_server(admin_token=ADMIN_TOKEN)
    server.create()
    server.stop()
    server.start()

    def last():
        return server.http.get("/api/admin/server", headers=AS_ADMIN).json()["last_backup"]

    file = server.data_dir / "backups" / eventually(last)["name"]
    verify(file)
    assert [path.stat().st_mode & 0o077 for path in (file, file.parent)] == [0, 0]
    assert server.http.get("/api/admin/server").status_code == 401


@pytest.mark.parametrize(
    ("settings", "state"),
    [({}, "skipped"), ({"backups": 0}, "off"), ({"database_url": "postgres://db/x"}, "postgresql")],
)
async def test_the_console_says_why_there_is_none(tables, tmp_path, monkeypatch, settings, state):
    fill_disk(monkeypatch)
    async with WebServer(tables, data_dir=tmp_path, **settings) as web:
        answer = await web.http.get("/api/admin/server", headers=AS_ADMIN)
    assert (answer.json()["backups"], answer.json()["last_backup"]) == (state, None)


def test_with_0_none_is_made(outdated):
    outdated.backups = 0
    with open_database(outdated):
        assert not outdated.backup_folder.exists()
