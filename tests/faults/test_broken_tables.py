"""One table's trouble is no other's, and tables that are left leave nothing behind."""

import asyncio
import gc

import pytest
from sqlalchemy import text

from app.storage.loading import forgotten_tables
from app.tables.interface import NewTable
from app.tables.room import Room
from app.tables.sweeping import sweep
from app.tables.table import PING_EVERY_MS, UNLOAD_AFTER_MS
from engine.refusal import Refusal
from tests.support.venue import Guest, Venue, play_on

DAMAGE = {
    "an illegal action": "UPDATE actions SET seat = 1 - seat WHERE match_id = :match",
    "an unreadable action": "UPDATE actions SET action = '{' WHERE match_id = :match",
    "a gap": "DELETE FROM actions WHERE match_id = :match AND version = 2",
    "unknown rules": "UPDATE matches SET rules_version = 999 WHERE id = :match",
    "a bad row": "UPDATE actions SET source = 'nobody' WHERE match_id = :match",
}


async def damaged(venue, statement):
    """The host of a table whose stored match has been damaged while the server was down."""
    guests = await venue.table()
    await play_on(guests, until=lambda state: state["version"] >= 4)
    await venue.restart()
    values = {"match": guests[0].state["match"]}
    await venue.database.write(lambda connection: connection.execute(text(statement), values))
    return guests[0]


async def test_an_exception_closes_its_own_table_which_comes_back_as_it_was_shown(
    venue, monkeypatch
):
    (ana, ben), others = await venue.table(), await venue.table()
    match = venue.match(ana)
    apply = type(match).apply

    def faulty(self, seat, action):
        happenings = apply(self, seat, action)
        if self is match:
            raise ZeroDivisionError
        return happenings

    monkeypatch.setattr(type(match), "apply", faulty)
    assert await ana.refusal("act", action=ana.state["legal"][0]) == "table_failed"

    assert (ben.parting, ben.close_code) == ("table_failed", 1012)
    await play_on(others, until=lambda state: state["version"] >= 3)
    back = [await ana.reconnect(), await ben.reconnect()]
    assert back[0].state["view"] == ana.state["view"]
    await play_on(back, until=lambda state: state["version"] >= 3)


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_match_that_will_not_replay_harms_no_other(venue, caplog, damage):
    others = await venue.table("rainbow")
    host = await damaged(venue, DAMAGE[damage])

    with pytest.raises(Refusal, match="went wrong at this table"):
        await host.reconnect()

    assert "cannot be loaded" in caplog.text
    others = [await guest.reconnect() for guest in others]
    await play_on(others, until=lambda state: state["version"] >= 3)


async def test_a_forgotten_match_that_will_not_replay_is_swept_once(database_url):
    async with Venue(database_url) as venue:
        host = await damaged(venue, DAMAGE["unknown rules"])
        log = venue.rows("SELECT * FROM actions ORDER BY version")
        before = venue.clock.date() + 1

        await sweep(venue.hall, venue.database, before)

        assert await venue.database.read(lambda c: forgotten_tables(c, before)) == []
        assert venue.rows("SELECT status, length FROM matches") == [("abandoned", len(log))]
        assert venue.rows("SELECT * FROM actions ORDER BY version") == log
        await (await host.reconnect()).do("start")


def ring_all(clock):
    """`Venue.wait` rings one alarm at a time, which is slow with thousands."""
    alarms, clock.alarms[:] = list(clock.alarms), []
    for alarm in alarms:
        alarm.callback()


async def test_a_thousand_abandoned_tables_leave_no_task_and_no_memory(venue):
    async def abandon(n):
        ticket = await venue.hall.create(
            NewTable(("arne", "rainbow")[n % 2], "Ana", bots=("easy",))
        )
        guest = Guest(venue, ticket.code, ticket.token, 0)
        guest.asleep = True
        guest.table = await venue.hall.connect(ticket.code, ticket.token, guest)
        if n % 5 == 0:
            guest.post("start")
        # The others just fall silent.
        if n % 3:
            guest.table.hang_up()

    async def footprint_after(tables):
        await asyncio.gather(*map(abandon, range(tables)))
        assert len(venue.hall.tables) == tables
        for _ in range(2 * UNLOAD_AFTER_MS // PING_EVERY_MS):
            await venue.settle()
            venue.clock.time += PING_EVERY_MS
            ring_all(venue.clock)
        await venue.settle()
        gc.collect()
        objects = gc.get_objects()
        rooms = sum(type(each) is Room and each.clock is venue.clock for each in objects)
        return len(asyncio.all_tasks()), len(venue.clock.alarms), rooms, len(objects)

    *warm, objects_before = await footprint_after(20)
    *after, objects_after = await footprint_after(1000)

    assert venue.hall.tables == {}
    assert after == warm == [warm[0], 0, 0]
    assert objects_after - objects_before < 1000, "less than one object for each table"
