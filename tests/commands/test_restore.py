"""`tablee restore`: every row arrives, and nothing that was there is destroyed."""

import json
import os
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from itertools import count

import pytest
from sqlalchemy import Engine, event, text

from app.storage.database import Database
from app.storage.locks import database_lock
from app.storage.migrate import migrate
from tests.fixtures.kept import DUMPS, load
from tests.support.client import play_out
from tests.support.command import tablee
from tests.support.dump import dump
from tests.support.forked import ForkedServer, processes
from tests.support.server import INSTANT
from tests.support.sqlite import sqlite_url


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("app.storage.locks._PATIENCE_SECONDS", 0.01)


@pytest.fixture
def backup(tmp_path):
    """As the first release stored it, under a name that a person might give it."""
    file = tmp_path / "Zoé's 100% copy #1?.db"
    load(DUMPS[0], file)
    return file


def rows_of(url):
    """Every row, without the times of last activity, which a restore changes."""
    with closing(Database(url)) as database:
        migrate(database)
        found = dump(database)
    found["tables"] = [row._asdict() | {"active_at": None} for row in found["tables"]]
    found["members"] = [row._asdict() | {"seen_at": None} for row in found["members"]]
    return {name: sorted(map(repr, rows)) for name, rows in found.items()}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in files}


def refusal(result):
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


def test_an_older_backup_arrives_whole_and_is_migrated(tmp_path, backup, database_url):
    untouched = backup.read_bytes()

    result = tablee(tmp_path, "restore", backup, database_url=database_url)

    assert result.exit_code == 0, result.output
    assert backup.read_bytes() == untouched
    assert rows_of(database_url) == rows_of(sqlite_url(backup))
    # An unfinished match, since a result is no longer shown a few hours after its date.
    seats = [table[0] for table in json.loads(DUMPS[0].with_name("seats.json").read_bytes())]
    seat = next(seat for seat in seats if seat["state"]["status"] == "playing")
    with ForkedServer(tmp_path, database_url=database_url) as server:
        state = server.connect(seat["code"], seat["token"]).wait_state()
        assert {key: state[key] for key in seat["state"]} == seat["state"]


@pytest.mark.parametrize(
    ("name", "date"),
    [("tablee-2021-03-01T040000Z.db", "2021-03-01 at 04:00"), ("b.db", "2020-09-13 at 12:26")],
)
def test_it_says_what_comes_back_and_from_when(tmp_path, backup, name, date):
    change(backup, "UPDATE tables SET active_at = 1; UPDATE actions SET at = 1600000000000")

    said = tablee(tmp_path, "restore", backup.rename(tmp_path / name)).output

    assert all(words in said for words in (date, "revoked", "removed", "withdrawn", "erased"))


def test_an_old_backups_lobbies_and_matches_get_their_full_time_again(
    tmp_path, backup, database_url
):
    change(backup, "UPDATE tables SET active_at = 1")
    change(backup, "UPDATE tables SET status = 'lobby', match_id = NULL WHERE rowid = 1")
    began = time.time() * 1000 - 1

    assert tablee(tmp_path, "restore", backup, database_url=database_url).exit_code == 0

    with closing(Database(database_url)) as database, database.transaction(writing=False) as read:
        found = read.execute(text("SELECT status, active_at FROM tables")).all()
    assert {status for status, at in found if at >= began} == {"lobby", "playing"}
    assert {status for status, at in found if at < began} <= {"over"}


def test_an_owner_does_not_lose_their_table_to_the_age_of_a_backup(tmp_path, backup):
    with closing(Database(sqlite_url(backup))) as database:
        migrate(database)
    change(backup, "UPDATE members SET seen_at = 1")

    assert tablee(tmp_path, "restore", backup).exit_code == 0

    owner, regular, _ = json.loads(DUMPS[0].with_name("seats.json").read_bytes())[0]
    with ForkedServer(tmp_path) as server:
        assert server.connect(owner["code"], regular["token"]).wait_state()["table"]["owner"] == 0


def test_a_server_that_outgrows_sqlite_plays_on_in_postgresql(new_server, postgres):
    old = new_server(admin_token="sesame")
    clients = old.table("rainbow", timing=INSTANT | {"turn_ms": None}, options={"target": 1})
    clients[0].do("say", text='Tab\\t, "quotes", \\N and 🇫🇷')
    clients[0].do("pause")
    sign_in = {"url": "/api/admin/session", "json": {"token": "sesame"}}
    assert old.http.post(**sign_in).status_code == 201
    file, url = old.data_dir / "tablee.db", postgres.new_database()
    assert "is running on" in refusal(tablee(old.data_dir, "restore", file, database_url=url))
    old.kill()

    assert tablee(old.data_dir, "restore", file, database_url=url).exit_code == 0

    assert rows_of(url) == rows_of(sqlite_url(file))
    new = new_server(database_url=url, admin_token="sesame")
    assert new.http.post(**sign_in).status_code == 201
    assert postgres.rows(url.database, "SELECT n FROM admin_log ORDER BY n") == [(1,), (2,)]
    back = [new.connect(client.code, client.token) for client in clients]
    back[0].do("resume")
    play_out(back)


def test_it_refuses_a_running_server(tmp_path, backup, database_url):
    before = rows_of(database_url)
    with database_lock(database_url, shared=False):
        line = refusal(tablee(tmp_path, "restore", backup, database_url=database_url))
    assert "Stop it first" in line
    assert rows_of(database_url) == before


def change(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)


def scribble(file):
    data = file.read_bytes()
    file.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "not a backup of Tablée"),
        (lambda file: file.write_text("My shopping list\n" * 100), "not a database"),
        (lambda file: os.truncate(file, file.stat().st_size // 2), "is damaged"),
        (scribble, "is damaged"),
        (lambda file: change(file, "DELETE FROM tables"), "is damaged"),
        (lambda file: change(file, "DROP TABLE alembic_version"), "not a backup of Tablée"),
        (lambda file: change(file, "UPDATE alembic_version SET version_num = 9999"), "newer"),
    ],
    ids=["missing", "empty", "text", "cut short", "overwritten", "orphans", "foreign", "newer"],
)
def test_it_refuses_a_file_that_is_no_sound_backup(tmp_path, backup, spoil, why):
    shutil.copy(backup, tmp_path / "tablee.db")
    spoil(backup)
    before = contents(tmp_path)

    assert why in refusal(tablee(tmp_path, "restore", backup))
    assert contents(tmp_path) == before


def test_it_refuses_a_postgresql_database_that_is_not_empty(tmp_path, backup, postgres):
    ours, theirs = postgres.new_database(), postgres.new_database()
    postgres.rows(theirs.database, "CREATE TABLE recipes (name text)")
    rows_of(ours)  # As a server that was started once leaves it, which still counts as empty.
    assert tablee(tmp_path, "restore", backup, database_url=ours).exit_code == 0
    before = rows_of(ours)

    assert "is not empty" in refusal(tablee(tmp_path, "restore", backup, database_url=ours))
    assert '"recipes"' in refusal(tablee(tmp_path, "restore", backup, database_url=theirs))
    assert rows_of(ours) == before


def test_a_damaged_database_is_replaced_and_each_old_one_kept(tmp_path, backup):
    (tmp_path / "tablee.db").write_text("Not a database any more\n" * 100)

    first, second = (tablee(tmp_path, "restore", backup) for _ in range(2))

    kept = [tmp_path / each.output.split("old one is ")[1][:-2] for each in (first, second)]
    assert kept[0].read_text() == "Not a database any more\n" * 100
    assert (tmp_path / "tablee.db").stat().st_mode & 0o077 == 0
    assert rows_of(sqlite_url(kept[1])) == rows_of(sqlite_url(tmp_path / "tablee.db"))


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def restore_until_step(folder, backup, last):
    """A step is anything done to a file in the data folder."""
    steps = count()

    def hook(name, arguments):
        acts = name in ("sqlite3.connect", "shutil.copyfile", "os.rename", "os.remove")
        if acts and str(folder) in str(arguments) and next(steps) == last:
            die()

    sys.addaudithook(hook)
    sys.exit(tablee(folder, "restore", backup).exit_code)


def restore_until_first_sequence(folder, backup, url):
    event.listen(Engine, "before_cursor_execute", lambda *it: "setval" in it[2] and die())
    tablee(folder, "restore", backup, database_url=url)


def status_of(target, *arguments):
    process = processes.Process(target=target, args=arguments)
    process.start()
    process.join(60)
    return process.exitcode


def test_killed_at_any_step_it_leaves_the_old_database_or_the_new(tmp_path, backup, new_server):
    crashed = new_server()
    crashed.create()
    crashed.kill()
    assert (crashed.data_dir / "tablee.db-wal").stat().st_size, "its last commits are in its log"
    old = rows_of(sqlite_url(shutil.copytree(crashed.data_dir, tmp_path / "old") / "tablee.db"))
    new = rows_of(sqlite_url(shutil.copy(backup, tmp_path / "new.db")))

    for step in count():
        folder = shutil.copytree(crashed.data_dir, tmp_path / f"killed-{step}")
        status = status_of(restore_until_step, folder, backup, step)
        if (found := rows_of(sqlite_url(folder / "tablee.db"))) != old:
            assert found == new
            assert [rows_of(sqlite_url(each)) for each in folder.glob("replaced-*/tablee.db")] == [
                old
            ]
        if status != -signal.SIGKILL:
            break

    assert (status, found) == (0, new)
    assert step > 8
    again = tmp_path / "killed-4"
    assert list(again.glob(".*"))
    assert tablee(again, "restore", backup).exit_code == 0
    assert not list(again.glob(".*"))


def test_killed_midway_it_leaves_postgresql_empty_for_another_try(tmp_path, backup, postgres):
    url = postgres.new_database()

    assert status_of(restore_until_first_sequence, tmp_path, backup, url) == -signal.SIGKILL

    assert not postgres.rows(url.database, "SELECT * FROM pg_tables WHERE schemaname = 'public'")
    assert tablee(tmp_path, "restore", backup, database_url=url).exit_code == 0
    assert rows_of(url) == rows_of(sqlite_url(backup))
