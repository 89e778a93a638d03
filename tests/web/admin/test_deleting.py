"""Deleting tables and matches, loaded or not, on both databases."""

from functools import partial

import pytest
from msgspec.structs import replace

from app.storage.queries.console import admin as admin_queries
from app.tables.interface import Close, Delete, Forget, Recount
from app.tables.runtime.capacity import sweep
from app.tables.text import MAX_CHAT_LINE
from app.web.admin import deleting
from engine import games
from tests.support.console import everything
from tests.support.past import DAY, listed, played, store
from tests.support.tables import play_on
from tests.support.web_server import AS_ADMIN, WebServer

pytestmark = pytest.mark.both_databases

GAME = games.names()[0]


@pytest.mark.parametrize("kind", ["playing", "closed", "empty", "unloadable"])
async def test_any_table_can_be_deleted_whole_and_the_log_says_so(tables, kind):
    store(tables.database, kept := played(GAME, stop=3))
    before = everything(tables)
    if kind == "unloadable":
        table, match, *rest = listed(1, status="playing")
        table.status, table.match_id, code = "playing", match.id, table.code
        store(tables.database, [table, replace(match, rules_version=99), *rest])
    else:
        host, guest = await tables.table(GAME, start=kind != "empty")
        await guest.do("say", text="hello")
        code = host.code
        if kind == "closed":
            await tables.registry.ask(code, Close())
    async with WebServer(tables) as web:
        path = f"/api/admin/tables/{code}"
        assert (await web.http.get(path, headers=AS_ADMIN)).json()["summary"]["code"] == code
        assert (await web.http.delete(path, headers=AS_ADMIN)).status_code == 204
        assert (await web.http.get(path, headers=AS_ADMIN)).status_code == 404
        assert (await web.join(code, "Late"))["code"] in ("unknown_table", "table_closed")
    await tables.registry.close()

    assert tables.rows("SELECT action, subject FROM admin_log") == [("delete_table", code)]
    with tables.database.transaction(writing=True) as connection:
        connection.exec_driver_sql("DELETE FROM admin_log")
    assert everything(tables) == before
    assert kept[1].id in before


async def test_a_table_that_shows_a_deleted_match_goes_back_to_its_lobby_and_plays_on(tables):
    host, guest = await tables.table(GAME)
    await play_on([host, guest], until=lambda state: state["version"] >= 3)
    await host.do("end")
    match_id = host.state["match"]

    assert await deleting.delete_matches(tables.registry, tables.database, [match_id]) == 1

    assert guest.state["status"] == "lobby"
    await host.do("start")
    assert match_id not in everything(tables)


@pytest.mark.parametrize("step", [Forget, Recount])
async def test_matches_are_deleted_even_if_one_of_their_tables_goes_meanwhile(tables, step):
    hosts = [(await tables.table(GAME))[0] for _ in range(2)]
    for host in hosts:
        await host.do("end")
    ids, going = [host.state["match"] for host in hosts], hosts[0].code
    tables.before_asking(going, step, lambda: tables.registry.ask(going, Delete()))

    await deleting.delete_matches(tables.registry, tables.database, ids)

    assert tables.rows("SELECT code FROM tables") == [(hosts[1].code,)]
    assert tables.rows("SELECT id FROM matches") == []


async def test_a_table_that_is_loaded_while_its_match_is_deleted_stops_showing_it(tables):
    early, _ = await tables.table(GAME)
    late, _ = await tables.table(GAME)
    await early.do("end")
    await late.do("end")
    await tables.restart()
    await early.reconnect()
    back = []

    async def come_back():
        back.append(await late.reconnect())

    tables.before_asking(early.code, Forget, come_back)

    ids = [early.state["match"], late.state["match"]]
    await deleting.delete_matches(tables.registry, tables.database, ids)

    assert back[0].state["status"] == "lobby"


async def test_those_who_are_shown_out_get_the_whole_reason_for_closing(tables):
    host, _ = await tables.table(GAME)
    reason = "é" * MAX_CHAT_LINE

    await deleting.close_table(tables.registry, tables.database, host.code, reason)

    assert host.answers[None]["values"]["reason"] == reason


async def test_retention_takes_old_matches_then_their_tables_and_says_so(tables, monkeypatch):
    monkeypatch.setattr(deleting, "_GAP_SECONDS", 0)
    now = tables.clock.date()
    old = [listed(n, at=now - 31 * DAY) for n in range(1, 12)]
    shown = played(GAME, stop=3, at=now - 31 * DAY)
    shown[0].status, shown[0].match_id = "over", shown[1].id
    kept = [
        listed(20, at=now - 29 * DAY),
        listed(21, at=now - 31 * DAY, status="playing"),
        listed(22, at=now - 31 * DAY, minutes=2 * 24 * 60),
    ]
    store(tables.database, *old, shown, *kept)

    await deleting.prune(tables.registry, tables.database, now, days=30)
    await sweep(tables.registry, tables.database, now - DAY)

    assert tables.rows("SELECT id FROM matches ORDER BY id") == [(rows[1].id,) for rows in kept]
    assert tables.rows("SELECT code FROM tables ORDER BY code") == [
        (rows[0].code,) for rows in kept
    ]
    assert "Zoé" not in everything(tables)
    (entry,) = await tables.database.read(partial(admin_queries.read_log, limit=5))
    assert (entry.action, entry.subject, entry.address) == ("retention", "12", None)
