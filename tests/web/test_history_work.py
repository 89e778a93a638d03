"""One reader of past matches holds up no other."""

import asyncio

from app.web import history_work
from app.web.history_work import HistoryWork
from app.web.replay import Bookmarks
from engine import record as engine_record
from tests.support.past import bearer, played, record_of, store
from tests.support.web_server import WebServer, soon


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
    fresh = [Bookmarks().stretch(record, start) for start in range(0, 451, 100)]
    monkeypatch.setattr(engine_record, "advance", lambda *step: steps.append(1) or advance(*step))

    bookmarks = Bookmarks()
    watched = [bookmarks.stretch(record, start) for start in range(0, 451, 100)]

    assert (watched, len(steps)) == (fresh, 450)
