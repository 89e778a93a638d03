"""One server on PostgreSQL, when its connections break or lead to the wrong place."""

import signal

import pytest

from app.storage import locks
from app.storage.locks import database_lock
from tests.support.postgres import Postgres, Standby
from tests.support.server import eventually

HOLDERS = (
    "SELECT pid FROM pg_locks JOIN pg_database ON database = pg_database.oid "
    "WHERE locktype = 'advisory' AND granted AND datname = current_database()"
)


def test_its_own_old_lock_is_not_taken_for_a_rivals(postgres, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setattr(locks, "_CHECK_EVERY_SECONDS", 0.02)
    monkeypatch.setattr(signal, "raise_signal", lambda _: None)
    is_primary, unnoticed = locks._is_primary, []

    def lose_once(connection):
        """This end gives the connection up, and PostgreSQL hears nothing of it."""
        if unnoticed:
            return is_primary(connection)
        unnoticed.append(connection.connection.driver_connection)
        monkeypatch.setattr(unnoticed[0], "close", lambda: None)
        return False

    with database_lock(url, shared=False):
        first = postgres.rows(url.database, HOLDERS)
        monkeypatch.setattr(locks, "_is_primary", lose_once)
        eventually(lambda: postgres.rows(url.database, HOLDERS) not in ([], first), seconds=10)


def test_a_server_that_does_lose_its_lock_to_a_rival_exits_with_the_reason(new_server, postgres):
    url = postgres.new_database()
    server = new_server(database_url=url)

    server.process.send_signal(signal.SIGSTOP)
    postgres.rows(url.database, f"SELECT pg_terminate_backend(pid) FROM ({HOLDERS}) AS holders")
    with database_lock(url, shared=False):
        server.process.send_signal(signal.SIGCONT)
        assert server.process.wait(30) == 1

    assert "Another Tablée server is already using" in server.output


@pytest.fixture
def primary():
    with Postgres() as running:
        yield running


def test_after_a_failover_play_goes_on_at_the_new_primary(new_server, primary):
    name, standby = primary.new_database().database, Standby(primary)
    hosts = "&".join(f"host=127.0.0.1:{each.port}" for each in (primary, standby))
    server = new_server(database_url=f"postgresql://tablee@/{name}?{hosts}")
    ana, _ = server.table(timing={"turn_ms": None})

    with standby:
        primary.rows(name, "ALTER SYSTEM SET default_transaction_read_only = on")
        primary.rows(name, "SELECT pg_reload_conf()")
        standby.rows(name, "SELECT pg_promote()")

        ana.do("say", text="Still here")

        assert ("Still here",) in standby.rows(name, "SELECT text FROM chat_lines")
        eventually(lambda: standby.rows(name, HOLDERS))
