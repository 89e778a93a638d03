"""A database that is locked, full or away pauses play, which resumes by itself."""

import asyncio
import resource
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import text

from app.storage.database import Database
from app.tables.interface import Client
from tests.support.postgres import Postgres
from tests.support.server import eventually
from tests.support.tables import Guest, InProcessTables
from tests.support.web_server import WebServer, soon

PAUSE = {"type": "notice", "code": "storage_paused", "text": None}


@contextmanager
def write_lock(url):
    """As somebody with a database shell would hold it."""
    with closing(Database(url)) as outsider, outsider.transaction(writing=True) as connection:
        if not outsider.is_sqlite:
            connection.execute(text("LOCK TABLE actions, tables IN EXCLUSIVE MODE"))
        yield


@contextmanager
def full_disk(server):
    """The server may write nothing past the first 16 kB of any file, which leaves it its log."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (16_000, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def crashed(postgres):
    postgres.stop()
    yield
    postgres.start()


def play_through(server, outage):
    """A move made in the outage is shown to nobody until it is stored, and then counts once."""
    clients = server.table(timing={"turn_ms": None})
    mover = clients[clients[0].state["timer"]["mover"]]
    with outage:
        mover.send(type="act", id="move", action=mover.state["legal"][0])
        for client in clients:
            client.wait(lambda client=client: PAUSE in client.frames)
            assert client.state["version"] == 0
        assert "move" not in mover.answers
        assert server.http.get("/healthz").status_code == 503
        refused = server.http.post("/api/tables", json={"game": "arne", "name": "Ana"})
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")

    assert mover.wait(lambda: mover.answers.get("move")) == {
        "type": "ack",
        "id": "move",
        "version": 1,
    }
    for client in clients:
        client.wait_state(lambda state: state["version"] >= 1)
    eventually(lambda: server.http.get("/healthz").status_code == 200)
    assert "play resumes" in server.output
    assert "Traceback" not in server.output
    return mover.state["match"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux has prlimit")
def test_a_full_disk(new_server):
    server = new_server()
    play_through(server, full_disk(server))
    server.kill()
    assert server.rows("SELECT version FROM actions WHERE command_id = 'move'") == [(1,)]
    assert server.rows("PRAGMA integrity_check") == [("ok",)]


def test_a_postgresql_that_crashes_and_comes_back(new_server):
    with Postgres() as postgres:
        url = postgres.new_database()
        play_through(new_server(database_url=url), crashed(postgres))

        moves = postgres.rows(url.database, "SELECT version FROM actions WHERE command_id = 'move'")
        assert moves == [(1,)]
        # The lock that keeps a second server out went with the crash.
        locks = "SELECT * FROM pg_locks WHERE locktype = 'advisory' AND granted"
        eventually(lambda: postgres.rows(url.database, locks))


async def test_an_outside_write_lock_during_play_is_a_pause_at_worst(database_url):
    async with InProcessTables(database_url) as tables:
        guests = await tables.table(timing={"turn_ms": 5000})
        mover = guests[0]
        with write_lock(database_url):
            said = mover.post("say", text="Anyone there?")
            move = mover.tap(mover.state["legal"][0])
            await soon(lambda: all(PAUSE in guest.frames for guest in guests))
            assert not {said, move} & mover.answers.keys()
            # Far past the end of the turn, which the move was in time for.
            tables.clock.time += 20_000
        await tables.wait(0)

        assert [mover.answers[each]["type"] for each in (said, move)] == ["ack", "ack"]
        assert tables.rows("SELECT version, source FROM actions") == [(1, "player")]
        assert not any("locked" in frame.get("message", "") for frame in mover.frames)


async def test_nobody_loses_a_turn_or_a_seat_to_a_long_outage(tables):
    ana, ben = await tables.table(timing={"turn_ms": 30_000})
    await tables.wait(29_000)
    with write_lock(tables.url):
        ben.post("say", text="Your turn")
        await soon(lambda: PAUSE in ana.frames)
        late = Guest(tables, ben.code, ben.token, 0)
        entering = asyncio.create_task(tables.registry.connect(ben.code, ben.token, late, Client()))
        await soon(lambda: PAUSE in late.frames)
        pings = len(ana.texts)
        for _ in range(20):
            tables.clock.time += 8000
            while due := [
                alarm for alarm in tables.clock.alarms if alarm.when <= tables.clock.time
            ]:
                due[0].cancel()
                due[0].callback()
                await asyncio.sleep(0)
        # A browser takes a silent line for a dead one.
        assert len(ana.texts) >= pings + 19
        assert len(late.texts) >= 20
    late.table = await entering
    await tables.wait(0)

    assert late.state["you"] == 1
    assert (ana.close_code, ben.close_code) == (None, None)
    assert (ana.state["version"], ana.state["timer"]["left_ms"]) == (0, 30_000)


async def test_a_hundred_sockets_play_on_a_pool_of_five_connections(database_url):
    async with InProcessTables(database_url) as tables, WebServer(tables) as web:
        assert tables.database.engine.pool.size() == 5
        hosts = await asyncio.gather(*(web.create() for _ in range(20)))
        joins = (web.join(host["code"], f"Guest {n}") for host in hosts for n in range(4))
        sockets = await asyncio.gather(*map(web.enter, [*hosts, *await asyncio.gather(*joins)]))

        assert {await host.command("start", "1") for host in sockets[:20]} == {"ack"}
        said = await asyncio.gather(*(each.command("say", "2", text="Hi") for each in sockets))
        assert said == ["ack"] * 100
        assert tables.database.engine.pool.checkedout() == 0
        assert (await web.http.get("/healthz")).status_code == 200
