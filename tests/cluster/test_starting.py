"""Starting nodes and workers, and refusing to."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.commands.serve import _check_workers
from app.storage.migrate import MIGRATION_LOCK
from tests.cluster.two_nodes import PATIENT, SHORT, Cluster
from tests.support.client import play_out
from tests.support.daemon import free_port
from tests.support.server import Server, environment, eventually
from tests.support.web_server import settings_with

POSTGRES = {"database_url": "postgresql://tablee@127.0.0.1/unused"}
REDIS = {"redis_url": f"redis://:sesame@127.0.0.1:{free_port()}"}


@pytest.mark.parametrize(
    ("workers", "settings", "why"),
    [
        (2, {}, "--workers needs"),
        (2, POSTGRES, "--workers needs"),
        (2, REDIS, "--workers needs"),
        (1, REDIS, "need a PostgreSQL TABLEE_DATABASE_URL"),
        (1, POSTGRES | REDIS, "Cannot use the Redis"),
    ],
)
def test_without_both_services_it_refuses_in_one_line(
    workers, settings, why, tmp_path, monkeypatch
):
    monkeypatch.setattr("app.commands.serve.start_logging", lambda _: None)
    command = ["serve", "--port", "0", "--workers", str(workers)]

    result = CliRunner().invoke(cli, command, env=environment(tmp_path, **settings))

    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert why in line
    assert "TABLEE_REDIS_URL" in line
    assert "sesame" not in line


def test_a_node_warns_that_an_admin_token_of_its_own_making_is_not_the_others(redis, caplog):
    shared = POSTGRES | {"redis_url": redis.url}

    _check_workers(settings_with(**shared), workers=1)
    _check_workers(settings_with(**shared, admin_token=""), workers=2)
    assert caplog.messages == []
    _check_workers(settings_with(**shared, admin_token=""), workers=1)

    assert "the same TABLEE_ADMIN_TOKEN" in caplog.text


def test_one_process_loads_nothing_of_the_cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with Server(tmp_path) as server:
        server.table()

    loaded = {line.rpartition("|")[2].strip() for line in server.output.splitlines()}

    assert "app.tables.runtime.registry" in loaded
    assert not loaded & {"app.cluster", "psycopg", "redis"}
    assert server.rows("SELECT * FROM leases") == []


def test_nodes_that_start_together_migrate_once_and_count_requests_together(
    tmp_path, postgres, redis
):
    with Cluster(tmp_path, postgres, [redis.url] * 2, rate_limits="on") as cluster:
        # Both are held at the door, so that they really do meet an empty database together.
        with postgres.connect(cluster.url.database) as holder, ThreadPoolExecutor() as threads:
            holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            starting = threads.submit(cluster.start)
            waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
            eventually(lambda: len(cluster.rows(waiting)) == 2, seconds=60)
            holder.close()
            starting.result()
        assert len(cluster.rows("SELECT * FROM alembic_version")) == 1

        code = cluster.a.create(password="sesame")["code"]
        guess = {"name": "Eve", "password": "guess"}
        nodes = [*cluster.nodes * 5, cluster.a]
        answers = [node.http.post(f"/api/tables/{code}/join", json=guess) for node in nodes]
        assert [answer.status_code for answer in answers] == [403] * 10 + [429]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_share_a_port_and_a_token_and_one_that_dies_is_replaced(
    request, tmp_path, postgres, redis
):
    url = postgres.new_database()
    server = Server(tmp_path, "--workers", "2", database_url=url, redis_url=redis.url)
    request.addfinalizer(server.kill)
    server.start()
    parent = psutil.Process(server.process.pid)

    def workers():
        return {child for child in parent.children() if "spawn_main" in str(child.cmdline())}

    def nodes():
        return set(postgres.rows(url.database, "SELECT id FROM nodes"))

    first_nodes, (doomed, spared) = nodes(), workers()
    token = (server.data_dir / "admin-token").read_text().strip()
    clients = server.table("rainbow", 4, timing=PATIENT, options=SHORT["rainbow"])
    live = server.http.get("/api/admin/tables", headers={"Authorization": f"Bearer {token}"})
    assert (len(first_nodes), live.json()["sockets"]) == (2, 4)

    doomed.kill()
    eventually(lambda: has_ended(doomed))
    play_out([server.connect(client.code, client.token) for client in clients])
    eventually(lambda: nodes() - first_nodes, seconds=60)

    # Even a parent that is killed leaves no worker behind.
    running = workers()
    assert len(running) == 2
    assert spared in running
    server.stop(signal.SIGKILL)
    eventually(lambda: all(has_ended(worker) for worker in running))
    assert "Traceback" not in server.output
