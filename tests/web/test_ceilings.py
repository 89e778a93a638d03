"""What keeps memory and disk bounded."""

import asyncio
from collections import Counter

import pytest

from app.tables import keys
from app.tables.capacity import Ceilings
from app.tables.hall import Hall
from app.tables.interface import Join, NewTable
from app.tables.room import MAX_MEMBERS
from app.tables.sweeping import sweep
from engine.refusal import Refusal
from tests.support.front import Front, soon
from tests.support.venue import Venue, play_on
from tests.tables.positions import rainbow_bluff


def lower(venue, **ceilings):
    venue.hall = Hall(venue.database, venue.journal, venue.clock, ceilings=Ceilings(**ceilings))


async def test_tables_past_the_ceiling_are_refused_until_some_are_swept(database_url):
    async with Venue(database_url) as venue:
        await venue.hall.create(NewTable("arne", "Before the restart"))
        lower(venue, stored_tables=5)
        async with Front(venue) as front:
            answers = await asyncio.gather(*(front.create() for _ in range(8)))
            assert Counter(answer["code"] for answer in answers)["server_full"] == 4
            assert venue.rows("SELECT count(*) FROM tables") == [(5,)]

            await venue.wait(10_000)
            await sweep(venue.hall, venue.database, venue.clock.date())
            assert "token" in await front.create()


async def test_a_database_at_its_ceiling_lets_matches_end_and_starts_no_more(venue):
    lower(venue, database_mb=1)
    guests = await venue.table("rainbow", options={"target": 1})
    ballast = "CREATE TABLE ballast AS SELECT zeroblob(1000000)"
    await venue.database.write(lambda connection: connection.exec_driver_sql(ballast))
    await venue.wait(5000)

    await play_on(guests)
    assert await guests[0].refusal("start") == "server_full"
    with pytest.raises(Refusal, match="server is full"):
        await venue.hall.create(NewTable("arne", "Ana"))

    await venue.database.write(lambda connection: connection.exec_driver_sql("DROP TABLE ballast"))
    await venue.wait(5000)
    await guests[0].do("start")


async def test_at_the_ceiling_on_loaded_tables_an_empty_one_makes_way(venue):
    lower(venue, loaded_tables=2)
    async with Front(venue) as front:
        tickets = [await front.create() for _ in range(4)]
        sockets = await asyncio.gather(*(front.open(t["code"], t["token"]) for t in tickets))
        firsts = [await socket.next("state", "refused") for socket in sockets]
        assert Counter(frame.get("code") for frame in firsts) == {None: 2, "server_full": 2}
        kinds = [frame["type"] for frame in firsts]

        await sockets[kinds.index("state")].connection.close()
        tables = venue.hall.tables.values()
        await soon(lambda: any(not (t.room.presence.lines or t.busy) for t in tables))
        await front.enter(tickets[kinds.index("refused")])
        assert len(tables) == 2


async def test_a_table_that_someone_is_about_to_enter_does_not_make_way(venue, monkeypatch):
    lower(venue, loaded_tables=1)
    first, second = [await venue.hall.create(NewTable("arne", "Ana")) for _ in range(2)]
    checking, checked = asyncio.Event(), asyncio.Event()

    async def slow_check(*_):
        checking.set()
        await checked.wait()

    monkeypatch.setattr(keys, "check_password", slow_check)
    joining = asyncio.create_task(venue.hall.ask(first.code, Join("Ben")))
    await checking.wait()
    await venue.settle()

    with pytest.raises(Refusal, match="server is full"):
        await venue.connect(second.code, second.token)
    checked.set()
    assert (await venue.connect(first.code, await joining)).seat()["name"] == "Ben"


async def test_sockets_count_before_their_hello_and_pages_are_still_served(venue, monkeypatch):
    monkeypatch.setattr("app.web.socket.HELLO_SECONDS", 120)
    async with Front(venue, max_sockets=3) as front:
        ticket = await front.create()
        player = await front.enter(ticket)
        silent = [await front.open(ticket["code"]) for _ in range(2)]

        late = await front.open(ticket["code"], ticket["token"])
        assert await late.parting() == ("server_full", 1012)
        assert (await front.http.get("/healthz")).status_code == 200
        assert await player.command("say", "1", text="still here") == "ack"

        await silent[0].connection.close()
        await front.enter(ticket)


async def test_connections_that_send_nothing_have_a_ceiling_too(venue, monkeypatch):
    monkeypatch.setattr("app.settings.Settings.max_connections", 2)
    async with Front(venue) as front:
        held = [await asyncio.open_connection("127.0.0.1", front.port) for _ in range(3)]
        assert await held[2][0].read() == b""
        assert not held[0][0].at_eof()
        for _, writer in held:
            writer.close()


async def test_people_coming_and_going_do_not_make_a_table_grow(venue):
    (host,) = await venue.table(players=1, start=False)
    for n in range(MAX_MEMBERS + 5):
        await (await venue.join(host.code, f"Visitor {n}", watch=True)).command("leave")
        await host.do("say", text=f"Goodbye {n}")

    assert venue.rows("SELECT count(*) FROM members") == [(MAX_MEMBERS,)]
    assert venue.rows("SELECT count(*) FROM chat_lines") == [(50,)]


async def test_what_is_not_an_action_cannot_make_a_match_grow_either(venue, monkeypatch):
    for module in ("play", "moves"):
        monkeypatch.setattr(f"app.tables.{module}.MAX_NOTES", 3)
    guests = await rainbow_bluff(venue)
    quick, slow = [guest for guest in guests if guest.legal("challenge")]
    (challenge,) = slow.legal("challenge")
    await quick.do("act", action=quick.legal("challenge")[0])

    for _ in range(5):
        assert await slow.refusal("act", action=challenge) == "beaten"
        await slow.do("hold", member=slow.me)
        await slow.do("take_back")

    for table in ("races", "seat_changes"):
        assert venue.rows(f"SELECT count(*) FROM {table}") == [(3,)]
