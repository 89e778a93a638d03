"""What keeps memory and disk bounded."""

import asyncio
from collections import Counter

import pytest

from app.tables import passwords
from app.tables.handlers.membership import MAX_MEMBERS
from app.tables.interface import Ceilings, Join, NewTable
from app.tables.runtime.capacity import sweep
from app.tables.runtime.registry import TableRegistry
from engine.refusal import Refusal
from tests.support.tables import InProcessTables, play_on
from tests.support.web_server import WebServer, soon
from tests.tables.positions import rainbow_bluff


def lower(tables, **ceilings):
    tables.registry = TableRegistry(
        tables.database, tables.journal, tables.clock, ceilings=Ceilings(**ceilings)
    )


async def test_tables_past_the_ceiling_are_refused_until_some_are_swept(database_url):
    async with InProcessTables(database_url) as tables:
        await tables.registry.create(NewTable("arne", "Before the restart"))
        lower(tables, stored_tables=5)
        async with WebServer(tables) as web:
            answers = await asyncio.gather(*(web.create() for _ in range(8)))
            assert Counter(answer["code"] for answer in answers)["server_full"] == 4
            assert tables.rows("SELECT count(*) FROM tables") == [(5,)]

            await tables.wait(10_000)
            await sweep(tables.registry, tables.database, tables.clock.date())
            assert "token" in await web.create()


async def test_a_database_at_its_ceiling_lets_matches_end_and_starts_no_more(tables):
    lower(tables, database_mb=1)
    guests = await tables.table("rainbow", options={"target": 1})
    ballast = "CREATE TABLE ballast AS SELECT zeroblob(1000000)"
    await tables.database.write(lambda connection: connection.exec_driver_sql(ballast))
    await tables.wait(5000)

    await play_on(guests)
    assert await guests[0].refusal("start") == "server_full"
    with pytest.raises(Refusal, match="server is full"):
        await tables.registry.create(NewTable("arne", "Ana"))

    await tables.database.write(lambda connection: connection.exec_driver_sql("DROP TABLE ballast"))
    await tables.wait(5000)
    await guests[0].do("start")


async def test_at_the_ceiling_on_loaded_tables_an_empty_one_makes_way(tables):
    lower(tables, loaded_tables=2)
    async with WebServer(tables) as web:
        tickets = [await web.create() for _ in range(4)]
        sockets = await asyncio.gather(*(web.open(t["code"], t["token"]) for t in tickets))
        firsts = [await socket.next("state", "refused") for socket in sockets]
        assert Counter(frame.get("code") for frame in firsts) == {None: 2, "server_full": 2}
        kinds = [frame["type"] for frame in firsts]

        await sockets[kinds.index("state")].connection.close()
        loaded = tables.registry.loaded.values()
        await soon(lambda: any(not (t.context.connections or t.busy) for t in loaded))
        await web.enter(tickets[kinds.index("refused")])
        assert len(loaded) == 2


async def test_a_table_that_someone_is_about_to_enter_does_not_make_way(tables, monkeypatch):
    lower(tables, loaded_tables=1)
    first, second = [await tables.registry.create(NewTable("arne", "Ana")) for _ in range(2)]
    checking, checked = asyncio.Event(), asyncio.Event()

    async def slow_check(*_):
        checking.set()
        await checked.wait()

    monkeypatch.setattr(passwords, "check_password", slow_check)
    joining = asyncio.create_task(tables.registry.ask(first.code, Join("Ben")))
    await checking.wait()
    await tables.settle()

    with pytest.raises(Refusal, match="server is full"):
        await tables.connect(second.code, second.token)
    checked.set()
    assert (await tables.connect(first.code, await joining)).seat()["name"] == "Ben"


async def test_sockets_count_before_their_hello_and_pages_are_still_served(tables, monkeypatch):
    monkeypatch.setattr("app.web.routes.socket.HELLO_SECONDS", 120)
    async with WebServer(tables, max_sockets=3) as web:
        ticket = await web.create()
        player = await web.enter(ticket)
        silent = [await web.open(ticket["code"]) for _ in range(2)]

        late = await web.open(ticket["code"], ticket["token"])
        assert await late.parting() == ("server_full", 1012)
        assert (await web.http.get("/healthz")).status_code == 200
        assert await player.command("say", "1", text="still here") == "ack"

        await silent[0].connection.close()
        await web.enter(ticket)


async def test_connections_that_send_nothing_have_a_ceiling_too(tables, monkeypatch):
    monkeypatch.setattr("app.settings.Settings.max_connections", 2)
    async with WebServer(tables) as web:
        held = [await asyncio.open_connection("127.0.0.1", web.port) for _ in range(3)]
        assert await held[2][0].read() == b""
        assert not held[0][0].at_eof()
        for _, writer in held:
            writer.close()


async def test_people_coming_and_going_do_not_make_a_table_grow(tables):
    (host,) = await tables.table(players=1, start=False)
    for n in range(MAX_MEMBERS + 5):
        await (await tables.join(host.code, f"Visitor {n}", watch=True)).command("leave")
        await host.do("say", text=f"Goodbye {n}")

    assert tables.rows("SELECT count(*) FROM members") == [(MAX_MEMBERS,)]
    assert tables.rows("SELECT count(*) FROM chat_lines") == [(50,)]


async def test_what_is_not_an_action_cannot_make_a_match_grow_either(tables, monkeypatch):
    for module in ("live_match", "moves"):
        monkeypatch.setattr(f"app.tables.play.{module}.MAX_NOTES", 3)
    guests = await rainbow_bluff(tables)
    quick, slow = [guest for guest in guests if guest.legal("challenge")]
    (challenge,) = slow.legal("challenge")
    await quick.do("act", action=quick.legal("challenge")[0])

    for _ in range(5):
        assert await slow.refusal("act", action=challenge) == "beaten"
        await slow.do("hold", member=slow.me)
        await slow.do("take_back")

    for table in ("races", "seat_changes"):
        assert tables.rows(f"SELECT count(*) FROM {table}") == [(3,)]
