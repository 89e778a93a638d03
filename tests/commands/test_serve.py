"""Whatever keeps the server from starting is one line, never a traceback."""

import os
import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from redis import Redis
from typer.testing import CliRunner

from app import startup
from app.cli import cli
from app.commands.sockets import listen
from app.settings import Settings
from app.storage.database import Database
from app.storage.locks import Occupied, database_lock
from tests.support.client import play_out
from tests.support.command import tablee
from tests.support.daemon import program
from tests.support.forked import ForkedServer
from tests.support.pgbouncer import PgBouncer
from tests.support.server import INSTANT, TABLEE, Server, environment
from tests.support.web_server import WebServer, settings_with


@pytest.fixture
def complaint(tmp_path, monkeypatch):
    """Runs `tablee serve` in this process, up to where it would serve. Returns its one line."""
    monkeypatch.setattr("app.commands.serve.start_logging", lambda _: None)
    monkeypatch.setattr("app.storage.locks._PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(
        "app.web.server.uvicorn_server.uvicorn_config", lambda _: pytest.fail("it started")
    )

    def run(*arguments, **settings):
        given = environment(settings.pop("data_dir", tmp_path), **settings)
        with patch.dict(os.environ, given, clear=True):
            result = CliRunner().invoke(cli, ["serve", "--port", "0", *arguments])
        assert isinstance(result.exception, SystemExit), result.exception
        assert result.exit_code == 1
        (line,) = result.output.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rate_limits", "sometimes"),
        ("database_url", "mysql://ana:hunter2@localhost/cards"),
        ("database_url", "postgresql://ana:hunter2@localhost:port/cards"),
        ("redis_url", "hunter2"),
        ("redis_url", "redis://:hunter2@localhost:port"),
        ("public_url", "example.org/cards"),
        ("public_url", "http://[::1"),
        ("trusted_proxies", "*"),
        ("max_sockets", "0"),
        ("max_tables", "many"),
        ("abandon_hours", "inf"),
        ("abandon_hours", "nan"),
        ("log_level", "loud"),
        ("backups", "-1"),
        ("data_dir", "~nobody-by-this-name/cards"),
    ],
)
def test_a_wrong_setting_is_named_and_its_value_is_not(complaint, name, value):
    line = complaint(**{name: value})
    assert f"TABLEE_{name.upper()} is not valid" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("quoted", ['"hunter2"', "'hunter2'", '"hunter2"\r'])
@pytest.mark.parametrize("name", ["admin_token", "data_dir", "database_url", "max_tables"])
def test_quotes_that_an_env_file_kept_are_named(complaint, name, quoted):
    line = complaint(**{name: quoted})
    assert f"TABLEE_{name.upper()} is not valid: the quotes" in line
    assert "hunter2" not in line


def test_a_platforms_port_is_used_unless_the_option_names_one(complaint, monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as first, listen("127.0.0.1", 0) as second:
        platforms, named = first.getsockname()[1], second.getsockname()[1]
        monkeypatch.setenv("PORT", str(platforms))
        assert f"Port {platforms} is in use" in tablee(tmp_path, "serve").output
        assert f"Port {named} is in use" in complaint("--port", str(named))


def test_a_port_in_use(complaint):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint("--port", str(port))


async def test_without_uvloop_too_no_frame_waits_for_the_one_before(tables):
    async with WebServer(tables) as web:
        await web.enter(await web.create())
        accepted = [each.transport.get_extra_info("socket") for each in web.connections]

        assert accepted
        assert all(each.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for each in accepted)


def test_a_folder_that_cannot_be_written(complaint, tmp_path):
    (tmp_path / "file").touch()
    assert "Check TABLEE_DATA_DIR" in complaint(data_dir=tmp_path / "file/data")
    assert "Check TABLEE_DATABASE_URL" in complaint(database_url=f"sqlite:///{tmp_path}/file/x.db")


@pytest.mark.parametrize("name", ["tablee.db", "tablee.db-wal"])
def test_a_database_file_that_cannot_be_written(tmp_path, name):
    (tmp_path / name).touch(0o400)
    # Root writes to any file, unless it gives that up.
    plain_user = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*plain_user, TABLEE, "serve", "--port", "0"]

    ran = subprocess.run(
        command, env=environment(tmp_path), capture_output=True, text=True, timeout=60
    )

    assert ran.returncode == 1
    assert ran.stderr.startswith(f"tablee: Cannot write to {tmp_path / name}. Give it")


def test_in_the_image_sqlite_needs_a_volume(complaint, tmp_path, monkeypatch, postgres):
    mounts, volume = tmp_path / "mountinfo", tmp_path / "my data"
    mounts.write_text(
        "1 0 0:1 / / rw - overlay overlay rw\n"
        f"2 1 8:1 /volumes/tablee {tmp_path}/my\\040data rw - ext4 /dev/sda1 rw\n"
    )
    monkeypatch.setattr("app.checks.files._MOUNTS", mounts)
    assert "ENV TABLEE_REQUIRE_VOLUME=on" in (Path(__file__).parents[2] / "Dockerfile").read_text()

    assert f"--volume tablee:{tmp_path} " in complaint(require_volume="on")
    backups_left_inside = {"database_url": f"sqlite:///{volume}/tablee.db", "require_volume": "on"}
    assert f"{tmp_path} is not on a volume" in complaint(**backups_left_inside)
    assert tablee(volume / "inner", "doctor", require_volume="on").exit_code == 0
    on_postgres = {"database_url": postgres.new_database(), "require_volume": "on"}
    assert tablee(tmp_path, "doctor", **on_postgres).exit_code == 0


def test_a_missing_extra(complaint, monkeypatch):
    url = "postgres://127.0.0.1/cards"
    monkeypatch.setattr(startup, "find_spec", lambda _: None)
    assert "tablee[postgres]" in complaint(database_url=url)
    assert "tablee[cluster]" in complaint(database_url=url, redis_url="redis://127.0.0.1")


def test_a_database_that_does_not_answer(complaint):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        line = complaint(database_url=f"postgresql://ana:hunter2@{place}/cards")
    assert re.search(f"Cannot use the database .*{place}.*refused", line)
    assert "hunter2" not in line


def test_a_file_that_is_no_database_is_left_alone(complaint, tmp_path):
    (tmp_path / "tablee.db").write_text("My shopping list\n" * 100)
    assert "not a database" in complaint()
    assert (tmp_path / "tablee.db").read_text() == "My shopping list\n" * 100


@pytest.mark.parametrize("settings", [{}, {"backups": 0}])
@pytest.mark.parametrize("emptied", [False, True])
def test_a_database_that_is_gone_while_its_backups_are_there(
    complaint, tmp_path, emptied, settings
):
    (tmp_path / "backups").mkdir()
    for day in (1, 2):
        (tmp_path / f"backups/tablee-2026-03-0{day}T040000Z.db").touch()
    if emptied:
        (tmp_path / "tablee.db").touch()

    for _ in range(2):
        assert re.search("tablee restore .*03-02T.*To start afresh, move", complaint(**settings))

    (tmp_path / "backups").rename(tmp_path / "elsewhere")
    with startup.open_database(settings_with(data_dir=tmp_path)):
        assert (tmp_path / "tablee.db").stat().st_size


def test_a_database_from_a_newer_version(complaint, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tablee.db")) as newer:
        newer.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "newer version of Tablée" in complaint()


@pytest.mark.parametrize("revision", ["3fa9c1e07b52", "0001", "0042"])
def test_a_database_with_another_programs_migrations(complaint, database_url, revision):
    with closing(Database(database_url)) as theirs, theirs.transaction(writing=True) as connection:
        connection.exec_driver_sql("CREATE TABLE recipes (name text)")
        connection.exec_driver_sql(
            f"CREATE TABLE alembic_version AS SELECT '{revision}' AS version_num"
        )
    assert "belongs to another program" in complaint(database_url=database_url)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8(complaint, postgres, encoding):
    url = postgres.new_database(f"ENCODING {encoding} TEMPLATE template0")
    assert f"has the encoding {encoding}" in complaint(database_url=url)


def test_a_user_who_may_not_create_tables(complaint, postgres):
    url = postgres.new_database()
    postgres.rows(url.database, "CREATE USER guest; REVOKE CREATE ON SCHEMA public FROM public")
    assert "Make the user its owner" in complaint(database_url=url.set(username="guest"))


@pytest.mark.parametrize("round_robin", [0, 1])
def test_pgbouncer_in_transaction_mode(complaint, postgres, round_robin):
    with PgBouncer(postgres, pool_mode="transaction", server_round_robin=round_robin) as pooler:
        url = postgres.new_database().set(port=pooler.port)
        pooler.open_backends(url.database, 3)
        assert "pool_mode to session" in complaint(database_url=url)


def test_pgbouncer_in_session_mode_serves_whole_matches(new_server, postgres):
    with PgBouncer(postgres, pool_mode="session") as pooler:
        server = new_server(database_url=postgres.new_database().set(port=pooler.port))
        clients = server.table("rainbow", timing=INSTANT, options={"target": 1})
        play_out(clients)
        assert clients[0].state["result"]["ending"] == "finished"
        assert server.stop() == 0


@pytest.mark.parametrize("rules", ["~* resetchannels +@all", "~* &* +@all -subscribe"])
def test_a_redis_acl_that_forbids_our_channels(complaint, tmp_path, postgres, redis, rules):
    url = redis.url.replace("//", "//limited:hunter2@")
    settings = {"database_url": postgres.new_database(), "redis_url": url, "admin_token": "x"}
    with Redis.from_url(redis.url, protocol=2) as admin:
        admin.execute_command(f"ACL SETUSER limited reset on >hunter2 {rules}")
        line = complaint(**settings)
        assert "may not publish and subscribe" in line

        admin.execute_command(f"ACL SETUSER limited reset on >hunter2 {line.split('ACL: ')[1]}")
    with ForkedServer(tmp_path, rate_limits="on", **settings) as node:
        node.table()
        assert node.http.get("/healthz").status_code == 200
        assert "Redis" not in node.output


def test_a_second_process_on_one_database_refuses_to_start_and_says_why(server):
    second = ForkedServer(server.data_dir)
    second.launch()
    try:
        assert second.process.wait(60) == 1
    finally:
        second.kill()
    (line,) = second.output.splitlines()
    assert re.search("already using the database .*TABLEE_REDIS_URL", line)
    assert server.create()["token"]


def test_on_postgresql_only_the_nodes_of_a_cluster_admit_each_other(complaint, postgres):
    url = postgres.new_database()
    with database_lock(url, shared=False):
        assert "already using the database" in complaint(database_url=url)
        with pytest.raises(Occupied), database_lock(url, shared=True):
            pass
    url = postgres.new_database()
    with database_lock(url, shared=True), database_lock(url, shared=True):
        assert "already using the database" in complaint(database_url=url)


def test_the_limit_on_open_files_is_raised_and_sockets_are_fitted_into_it(tmp_path):
    launcher = tmp_path / "tablee"
    launcher.write_text(f'#!/bin/sh\nulimit -Sn 256; ulimit -Hn 1024; exec "{TABLEE}" "$@"\n')
    launcher.chmod(0o700)
    with Server(tmp_path / "data", command=launcher) as server:
        assert "room for only 579 sockets" in server.output


def test_the_defaults_allow_2500_tables_and_10000_sockets():
    settings = settings_with()
    assert min(settings.max_tables, settings.max_loaded_tables) >= 2500
    assert settings.max_connections > settings.max_sockets >= 10_000


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `TABLEE_(\w+)`", manual, re.M))
    assert listed == {name.upper() for name in Settings.model_fields}
