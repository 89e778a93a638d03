"""One table's trouble is no other's, and tables that are left leave nothing behind."""

import asyncio
import gc
from random import Random

import pytest
from sqlalchemy import text

from app.storage.queries.expiry import forgotten_tables
from app.tables.interface import Client, NewTable
from app.tables.reasons import Why
from app.tables.runtime.capacity import sweep
from app.tables.runtime.connection import PING_EVERY_MS
from app.tables.runtime.context import TableContext
from app.tables.runtime.table import UNLOAD_AFTER_MS
from engine import games
from engine.refusal import Refusal
from tests.support.tables import Guest, InProcessTables, play_on

DAMAGE = {
    "an illegal action": "UPDATE actions SET seat = 1 - seat WHERE match_id = :match",
    "an unreadable action": "UPDATE actions SET action = '{' WHERE match_id = :match",
    "a gap": "DELETE FROM actions WHERE match_id = :match AND version = 2",
    "unknown rules": "UPDATE matches SET rules_version = 999 WHERE id = :match",
    "a bad row": "UPDATE actions SET source = 'nobody' WHERE match_id = :match",
}


async def damaged(tables, statement):
    """The host of a table whose stored match has been damaged while the server was down."""
    guests = await tables.table()
    await play_on(guests, until=lambda state: state["version"] >= 4)
    await tables.restart()
    values = {"match": guests[0].state["match"]}
    await tables.database.write(lambda connection: connection.execute(text(statement), values))
    return guests[0]


async def test_an_exception_closes_its_own_table_which_comes_back_as_it_was_shown(
    tables, monkeypatch
):
    (ana, ben), others = await tables.table(), await tables.table()
    match = tables.match(ana)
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
async def test_a_match_that_will_not_replay_harms_no_other(tables, caplog, damage):
    others = await tables.table("rainbow")
    host = await damaged(tables, DAMAGE[damage])

    with pytest.raises(Refusal, match="went wrong at this table"):
        await host.reconnect()

    assert "cannot be loaded" in caplog.text
    others = [await guest.reconnect() for guest in others]
    await play_on(others, until=lambda state: state["version"] >= 3)


async def test_the_log_names_a_match_whose_rules_are_unknown(tables, caplog):
    host = await damaged(tables, DAMAGE["unknown rules"])

    with pytest.raises(Refusal):
        await host.reconnect()

    assert f"match {host.state['match']} needs version 999 of the rules" in caplog.messages[0]


@pytest.mark.parametrize("method", ["apply", "expire"])
async def test_rules_that_refuse_a_bot_or_an_expiry_end_the_match(
    tables, monkeypatch, caplog, method
):
    (host,) = await tables.table(players=1, bots=("easy",), timing={"turn_ms": None})
    await host.do("act", action=host.legal("discard")[0])

    def refuse(*_):
        raise Refusal(Why.PAUSED)

    monkeypatch.setattr(type(tables.match(host)), method, refuse)
    await tables.wait(20_000)

    assert host.state["result"]["ending"] == "failed"
    assert "The rules refused" in caplog.text


@pytest.mark.parametrize("choice", [None, "nonsense"])
async def test_a_bot_that_chooses_nothing_legal_stalls_no_match(
    tables, monkeypatch, caplog, choice
):
    game = games.find("rainbow")
    bot = game.bot("easy", game.options(), 0, Random(0))
    monkeypatch.setattr(type(bot), "choose", lambda *_: choice)
    guests = await tables.table("rainbow", 1, bots=("easy",), timing={"turn_ms": None})

    await play_on(guests, until=lambda state: state["version"] >= 12)

    assert "chose no legal action" in caplog.text


async def test_a_forgotten_match_that_will_not_replay_is_swept_once(database_url):
    async with InProcessTables(database_url) as tables:
        host = await damaged(tables, DAMAGE["unknown rules"])
        log = tables.rows("SELECT * FROM actions ORDER BY version")
        before = tables.clock.date() + 1

        await sweep(tables.registry, tables.database, before)

        assert await tables.database.read(lambda c: forgotten_tables(c, before)) == []
        assert tables.rows("SELECT status, length FROM matches") == [("abandoned", len(log))]
        assert tables.rows("SELECT * FROM actions ORDER BY version") == log
        await tables.join(host.code, "Newcomer")
        await (await host.reconnect()).do("start")


def ring_all(clock):
    """`InProcessTables.wait` rings one alarm at a time, which is slow with thousands."""
    alarms, clock.alarms[:] = list(clock.alarms), []
    for alarm in alarms:
        alarm.callback()


async def test_a_thousand_abandoned_tables_leave_no_task_and_no_memory(tables):
    async def abandon(n):
        ticket = await tables.registry.create(
            NewTable(("arne", "rainbow")[n % 2], "Ana", bots=("easy",))
        )
        guest = Guest(tables, ticket.code, ticket.token, 0)
        guest.asleep = True
        guest.table = await tables.registry.connect(ticket.code, ticket.token, guest, Client())
        if n % 5 == 0:
            guest.post("start")
        # The others just fall silent.
        if n % 3:
            guest.table.hang_up()

    async def footprint_after(count):
        await asyncio.gather(*map(abandon, range(count)))
        assert len(tables.registry.loaded) == count
        for _ in range(2 * UNLOAD_AFTER_MS // PING_EVERY_MS):
            await tables.settle()
            tables.clock.time += PING_EVERY_MS
            ring_all(tables.clock)
        await tables.settle()
        gc.collect()
        objects = gc.get_objects()
        contexts = sum(
            type(each) is TableContext and each.clock is tables.clock for each in objects
        )
        return len(asyncio.all_tasks()), len(tables.clock.alarms), contexts, len(objects)

    *warm, objects_before = await footprint_after(20)
    *after, objects_after = await footprint_after(1000)

    assert tables.registry.loaded == {}
    assert after == warm == [warm[0], 0, 0]
    assert objects_after - objects_before < 1000, "less than one object for each table"
