"""One reader of past matches holds up no other."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from app.web.history import work as history_work
from app.web.history.replay import PlaybackCache
from app.web.history.work import HistoryWork
from engine import record as engine_record
from tests.support.past import bearer, played, record_of, store, token_row
from tests.support.web_server import AS_ADMIN, WebServer, soon


async def test_a_reader_who_has_had_much_time_waits_and_nobody_else_does(tables):
    clock = tables.clock
    work, served = HistoryWork(clock, paced=True), []

    async def read(reader, ms):
        async with work.turn("one address", reader):
            served.append(reader)
            clock.time += ms

    await read("greedy", 3500)
    waiting = asyncio.create_task(read("greedy", 0))
    await soon(lambda: clock.alarms)
    await read("modest", 50)
    assert served == ["greedy", "modest"]

    await tables.wait(10_000)
    await waiting
    assert served[2:] == ["greedy"]


@pytest.fixture
def readers(monkeypatch):
    """Whose turn each piece of work took."""
    seen, turn = [], HistoryWork.turn

    @asynccontextmanager
    async def noted(self, address, who):
        seen.append(who)
        async with turn(self, address, who):
            yield

    monkeypatch.setattr(HistoryWork, "turn", noted)
    return seen


async def test_a_member_has_one_budget_whatever_the_token_and_the_route(tables, readers):
    table, match, *_ = rows = played("arne", stop=5)
    table.status, table.match_id = "over", match.id
    store(tables.database, rows, [token_row(table.code, 0, "tablet")])
    paths = [f"/api/matches/{match.id}/{page}" for page in ("replay", "views", "review")]
    paths += [f"/api/tables/{table.code.lower()}/moves", f"/api/tables/{table.code}/standings"]
    async with WebServer(tables) as web:
        for header in ("Bearer token-0", "bEARER token-0", "Bearer tablet", "Bearer token-1"):
            for path in paths:
                (await web.http.get(path, headers={"Authorization": header})).raise_for_status()

    assert readers == [readers[0]] * 15 + [readers[-1]] * 5
    assert readers[0] != readers[-1]


async def test_an_admin_has_one_budget_for_replays_and_for_planning_an_erasure(tables, readers):
    store(tables.database, rows := played("arne", stop=5))
    async with WebServer(tables) as web:
        (await web.http.get(f"/api/matches/{rows[1].id}", headers=AS_ADMIN)).raise_for_status()
        for path in ("erase/preview", "erase"):
            assert (await web.post(f"/api/admin/{path}", AS_ADMIN, name="Zoé"))["tables"] == 1

    assert readers == ["admin"] * 3


async def test_a_request_whose_client_has_gone_is_not_worked_on(tables, monkeypatch):
    store(tables.database, rows := played("arne", stop=5))
    loads, load = [], history_work.load_record
    monkeypatch.setattr(
        history_work, "load_record", lambda *a, **k: loads.append(1) or load(*a, **k)
    )
    path = f"/api/matches/{rows[1].id}/replay"
    async with WebServer(tables) as web:
        everyone = web.app.state.history_work._everyone
        for _ in range(3):
            await everyone.acquire()
        _, writer = await asyncio.open_connection("127.0.0.1", web.port)
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer token-0\r\n\r\n".encode()
        )
        await soon(lambda: everyone._waiters)
        writer.close()
        await soon(lambda: not web.connections)
        everyone.release()

        assert (await web.http.get(path, headers=bearer("token-0"))).status_code == 200
    assert len(loads) == 1


async def test_watching_a_replay_to_its_end_plays_each_action_once(monkeypatch, tables):
    store(tables.database, rows := played("rainbow", stop=450, options={"target": 500}))
    record, steps, advance = record_of(tables.database, rows), [], engine_record.advance
    fresh = [PlaybackCache().page(record, start) for start in range(0, 451, 100)]
    monkeypatch.setattr(engine_record, "advance", lambda *step: steps.append(1) or advance(*step))

    playbacks = PlaybackCache()
    watched = [playbacks.page(record, start) for start in range(0, 451, 100)]

    assert (watched, len(steps)) == (fresh, 450)
