"""`tablee backup`, and restoring what it wrote."""

import asyncio
import copy
import os
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from app.cli import main
from app.storage import backups
from app.storage.database import Database
from app.storage.migrate import migrate
from tests.faults.killing import audit
from tests.faults.simulated_players import SimulatedPlayers
from tests.fixtures.kept import DUMPS, load
from tests.support.client import play_out
from tests.support.command import tablee
from tests.support.forked import ForkedServer, processes
from tests.support.server import INSTANT, environment
from tests.support.sqlite import sqlite_url


def backup(data_dir, file, **settings):
    return tablee(data_dir, "backup", file, **settings)


async def test_a_backup_during_play_disturbs_nobody_and_restores_to_a_server_that_plays_on(
    server, tmp_path
):
    file, logged = tmp_path / "backups" / "monday.db", len(server.output)
    file.parent.mkdir()
    waiting = server.table("rainbow", timing=INSTANT | {"turn_ms": None}, options={"target": 1})
    waiting[0].do("pause")
    shown = waiting[0].wait_state(lambda state: state["paused"])

    async with SimulatedPlayers(server.url, tables=2, seed=0) as players:
        for _ in range(3):
            await players.progress(10)
            told_before = copy.deepcopy(players.trail)
            result = await asyncio.to_thread(backup, server.data_dir, file)
            assert result.exit_code == 0, result.output
    audit(players, sqlite_url(server.data_dir / "tablee.db"))
    assert "locked" not in server.output[logged:]
    assert list(file.parent.iterdir()) == [file]
    assert file.stat().st_mode & 0o077 == 0

    assert tablee(tmp_path / "restored", "restore", file).exit_code == 0
    with ForkedServer(tmp_path / "restored") as restored:
        with closing(Database(sqlite_url(restored.data_dir / "tablee.db"))) as database:
            told_before.audit(database)
        back = [restored.connect(client.code, client.token) for client in waiting]
        assert back[0].wait_state()["view"] == shown["view"]
        back[0].do("resume")
        play_out(back)


@pytest.mark.parametrize(
    "name", ["tablee.db", "tablee.db-wal", "link", "admin-token", ".", "no/x.db"]
)
def test_it_overwrites_nothing_but_a_backup(tmp_path, name):
    load(DUMPS[0], tmp_path / "tablee.db")
    (tmp_path / "admin-token").write_text("secret")
    (tmp_path / "link").symlink_to("tablee.db")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    result = backup(tmp_path, tmp_path / name)

    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name text)",
        "PRAGMA journal_mode=WAL; CREATE TABLE recipes (name text)",
        "CREATE TABLE recipes (name); CREATE TABLE alembic_version AS SELECT '0001' version_num",
    ],
)
def test_nor_another_programs_database(tmp_path, script):
    load(DUMPS[0], tmp_path / "tablee.db")
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as theirs:
        theirs.executescript(script)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    assert "left alone" in backup(tmp_path, tmp_path / "theirs.db").output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_nor_another_tablee_servers_database(tmp_path, new_server):
    load(DUMPS[0], tmp_path / "tablee.db")
    other = new_server()
    other.stop()
    assert "left alone" in backup(tmp_path, other.data_dir / "tablee.db").output


def test_nor_the_backup_from_before_a_migration(tmp_path):
    load(DUMPS[0], tmp_path / "tablee.db")
    backups.AutomaticBackups(tmp_path / "tablee.db", tmp_path / "backups", 7).before_migration()
    (kept,) = (tmp_path / "backups").iterdir()
    assert "left alone" in backup(tmp_path, kept).output


@pytest.mark.parametrize("now", ["an empty file", "new", "another program's"])
def test_a_database_that_was_lost_does_not_replace_its_backup(tmp_path, now):
    database, file = tmp_path / "tablee.db", tmp_path / "copy.db"
    load(DUMPS[0], database)
    assert backup(tmp_path, file).exit_code == 0
    before = file.read_bytes()

    database.write_bytes(b"")
    if now == "new":
        with closing(Database(sqlite_url(database))) as new:
            migrate(new)
    elif now == "another program's":
        with closing(sqlite3.connect(database)) as theirs:
            theirs.execute("CREATE TABLE recipes (name text)")

    result = backup(tmp_path, file)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert file.read_bytes() == before


def back_up_until_signal(data_dir, file, number):
    os.environ.update(environment(data_dir))
    sys.argv = ["tablee", "backup", str(file)]
    backups.flush = lambda _: signal.raise_signal(number)
    main()


def test_stopped_midway_it_leaves_no_partial_copy_and_the_next_clears_up_after_a_kill(tmp_path):
    load(DUMPS[0], tmp_path / "tablee.db")
    file = tmp_path / "out" / "copy.db"
    file.parent.mkdir()

    for number, left in ((signal.SIGTERM, 0), (signal.SIGKILL, 1)):
        process = processes.Process(target=back_up_until_signal, args=(tmp_path, file, number))
        process.start()
        process.join(60)
        assert process.exitcode
        assert len(list(file.parent.iterdir())) == left

    assert backup(tmp_path, file).exit_code == 0
    assert list(file.parent.iterdir()) == [file]


def test_with_no_database_it_says_so_and_makes_none(tmp_path):
    result = backup(tmp_path, tmp_path / "copy.db")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "There is no database" in result.output


def test_on_postgresql_it_points_to_pg_dump(tmp_path):
    result = backup(tmp_path, "copy.db", database_url="postgresql://ana:hunter2@127.0.0.1/cards")
    assert result.exit_code == 1
    assert 'pg_dump --format=custom --file="copy.db.new"' in result.output
    assert "hunter2" not in result.output
