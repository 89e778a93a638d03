"""`tablee backup`, and restoring what it wrote."""

import asyncio
import copy
from contextlib import closing

import pytest

from app.storage.database import Database
from tests.faults.killing import audit
from tests.faults.simulated_players import SimulatedPlayers
from tests.support.client import play_out
from tests.support.command import tablee
from tests.support.forked import ForkedServer
from tests.support.server import INSTANT
from tests.support.sqlite import sqlite_url


def backup(data_dir, file, **settings):
    return tablee(data_dir, "backup", file, **settings)


async def test_a_backup_during_play_disturbs_nobody_and_restores_to_a_server_that_plays_on(
    server, tmp_path
):
    file = tmp_path / "backups" / "monday.db"
    file.parent.mkdir()
    waiting = server.table("rainbow", timing=INSTANT | {"turn_ms": None}, options={"target": 1})
    waiting[0].do("pause")
    shown = waiting[0].wait_state(lambda state: state["paused"])

    async with SimulatedPlayers(server.url, tables=2, seed=0) as load:
        for _ in range(3):
            await load.progress(10)
            told_before = copy.deepcopy(load.trail)
            result = await asyncio.to_thread(backup, server.data_dir, file)
            assert result.exit_code == 0, result.output
    audit(load, sqlite_url(server.data_dir / "tablee.db"))
    assert "locked" not in server.output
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
    with closing(Database(sqlite_url(tmp_path / "tablee.db"))) as database:
        database.engine.connect().close()
    (tmp_path / "admin-token").write_text("secret")
    (tmp_path / "link").symlink_to("tablee.db")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    result = backup(tmp_path, tmp_path / name)

    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_with_no_database_it_says_so_and_makes_none(tmp_path):
    result = backup(tmp_path, tmp_path / "copy.db")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "There is no database" in result.output


def test_on_postgresql_it_points_to_pg_dump(tmp_path):
    result = backup(tmp_path, "copy.db", database_url="postgresql://ana:hunter2@127.0.0.1/cards")
    assert result.exit_code == 1
    assert "pg_dump" in result.output
    assert "hunter2" not in result.output
