"""SQLite has one writer at a time, private files, and no trace of what was deleted."""

import asyncio
import sqlite3
import threading
from contextlib import closing, nullcontext
from random import Random

import pytest

from app.storage import database as database_module
from app.storage.backups import sqlite_files, verify
from app.storage.database import Database, Unreachable
from app.storage.migrate import migrate
from tests.fixtures.kept import DUMPS, load
from tests.support.dump import dump
from tests.support.server import INSTANT
from tests.support.sqlite import sqlite_url
from tests.support.web_server import ADMIN_TOKEN, AS_ADMIN

NOTE = "INSERT INTO admin_log (n, at, action, subject) VALUES (?, 0, 'notice', ?)"


@pytest.fixture
def file(tmp_path):
    load(DUMPS[-1], tmp_path / "tablee.db")
    return tmp_path / "tablee.db"


@pytest.fixture
def database(file):
    with closing(Database(sqlite_url(file))) as opened:
        migrate(opened)
        yield opened


def on_disk(file):
    return b"".join(each.read_bytes() for each in sqlite_files(file) if each.exists()).lower()


async def test_no_write_begins_between_a_commit_and_the_checkpoint_that_follows_it(
    database, monkeypatch
):
    """SQLite checkpoints inside `commit`, after it has released its own write lock."""
    monkeypatch.setattr(database_module, "_LOCK_WAIT_SECONDS", 0.01)
    committed, may_return = threading.Event(), threading.Event()
    commit = database.engine.dialect.do_commit

    def slow_to_return(connection):
        commit(connection)
        if not committed.is_set():
            committed.set()
            may_return.wait(60)

    monkeypatch.setattr(database.engine.dialect, "do_commit", slow_to_return)
    first = asyncio.ensure_future(database.write(lambda c: c.exec_driver_sql(NOTE, (901, "a"))))
    await asyncio.to_thread(committed.wait, 60)
    try:
        for second in (lambda: database.write(lambda _: None), database.wipe_deleted):
            with pytest.raises(Unreachable, match="locked"):
                await second()
        assert await database.read(lambda _: "reads go on") == "reads go on"
    finally:
        may_return.set()
    await first
    await database.write(lambda _: None)


async def test_wiping_reaches_what_a_sqlite_without_secure_delete_left_and_keeps_every_row(
    database, file
):
    random = Random(1)
    with closing(sqlite3.connect(file)) as earlier, earlier:
        earlier.execute("PRAGMA secure_delete=OFF")
        for n in random.sample(range(1000, 3000), 2000):
            earlier.execute(NOTE, [n, "Zoltan " * random.randrange(40) if n % 5 else "stays"])
        earlier.execute("DELETE FROM admin_log WHERE subject LIKE 'Zoltan%'")
    before = dump(database)
    assert b"zoltan" in on_disk(file)

    await database.wipe_deleted()

    assert b"zoltan" not in on_disk(file)
    assert dump(database) == before
    verify(file)


async def test_wiping_waits_for_a_long_read_while_writes_go_on(database, file, monkeypatch):
    monkeypatch.setattr(database_module, "_WIPE_RETRY_SECONDS", 0.01)
    await database.write(lambda c: c.exec_driver_sql(NOTE, (901, "Zoltan")))
    with closing(sqlite3.connect(file)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM admin_log").fetchall()
        await database.write(lambda c: c.exec_driver_sql("DELETE FROM admin_log"))
        with monkeypatch.context() as impatient:
            impatient.setattr(database_module, "_WIPE_ATTEMPTS", 2)
            with pytest.raises(Unreachable, match="long read"):
                await database.wipe_deleted()
        wiping = asyncio.ensure_future(database.wipe_deleted())
        await database.write(lambda c: c.exec_driver_sql(NOTE, (902, "meanwhile")))
        assert not wiping.done()
    await wiping

    assert b"zoltan" not in on_disk(file)


@pytest.mark.parametrize("why", ["failed", "was put off"])
async def test_a_wipe_that_did_not_happen_is_made_up_even_after_a_restart(
    database, file, monkeypatch, why
):
    monkeypatch.setattr(database_module, "_WIPE_ATTEMPTS", 1)
    if why == "was put off":
        await database.wipe_soon()
    await database.write(lambda c: c.exec_driver_sql(NOTE, (901, "Zoltan")))
    with closing(sqlite3.connect(file)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM admin_log").fetchall()
        await database.write(lambda c: c.exec_driver_sql("DELETE FROM admin_log"))
        with pytest.raises(Unreachable) if why == "failed" else nullcontext():
            await database.wipe_soon()
    assert b"zoltan" in on_disk(file)

    with closing(Database(sqlite_url(file))) as restarted:
        await restarted.wipe_if_owed()

    assert b"zoltan" not in on_disk(file)
    assert not list(file.parent.glob("*.wipe"))


async def test_work_that_outlives_the_database_ends_as_in_an_outage(database):
    database.close()

    with pytest.raises(Unreachable):
        await database.read(lambda _: None)


@pytest.mark.parametrize("what", ["name", "match", "table"])
def test_what_an_admin_erases_or_deletes_is_in_no_file_once_the_server_answers(new_server, what):
    server = new_server(admin_token=ADMIN_TOKEN, backups=0)
    host, guest = server.table("rainbow", timing=INSTANT)
    host.do("end")
    ((match, seed),) = server.rows("SELECT id, seed FROM matches")
    method, path, body, secret = {
        "name": ("POST", "erase", {"name": "Player 1"}, "player 1"),
        "match": ("DELETE", f"matches/{match}", None, seed),
        "table": ("DELETE", f"tables/{guest.code}", None, "player 1"),
    }[what]
    assert secret.encode() in on_disk(server.data_dir / "tablee.db")

    answer = server.http.request(method, f"/api/admin/{path}", json=body, headers=AS_ADMIN)

    assert answer.is_success, answer.text
    assert secret.encode() not in on_disk(server.data_dir / "tablee.db")


@pytest.mark.parametrize("upgraded", [False, True])
def test_the_files_are_private_in_a_folder_that_is_not(new_server, tmp_path, upgraded):
    file = tmp_path / "data" / "tablee.db"
    file.parent.mkdir(0o755)
    if upgraded:
        crashed = new_server()
        crashed.create()
        crashed.kill()
        for each in sqlite_files(file)[:3]:
            each.chmod(0o644)

    new_server().create()

    assert [each.stat().st_mode & 0o777 for each in sqlite_files(file)[:3]] == [0o600] * 3
