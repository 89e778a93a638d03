"""Erasing names and deleting matches under tables that are loaded, on both databases."""

from functools import partial

import pytest

from app.storage import models
from app.storage.queries import admin as admin_queries
from app.storage.queries import erase
from app.storage.queries.records import load_record
from app.tables.runtime.sweeper import sweep
from app.web.admin import retention
from app.web.admin.upkeep import erase_at
from engine import games
from engine.record import verify
from tests.support.past import DAY, listed, played, store
from tests.support.tables import InProcessTables, play_on

GAME = games.names()[0]


@pytest.fixture
async def tables(database_url):
    async with InProcessTables(database_url) as opened:
        yield opened


def everything(tables):
    return str([tables.rows(f"SELECT * FROM {name}") for name in models.Base.metadata.tables])


async def erase_everywhere(tables, name, code=None):
    found = await tables.database.read(partial(erase.mentions, is_theirs=name.__eq__, code=code))
    for each, spellings in found.items():
        await erase_at(tables.registry, tables.database, each, tuple(spellings))
    return len(found)


async def test_an_erased_name_is_nowhere_and_a_live_table_does_not_write_it_back(tables):
    (host,) = await tables.table(GAME, 1, start=False)
    guest = await tables.join(host.code, "Zoltan")
    await guest.do("say", text="hello")
    await host.do("say", text="Hi ZOLTAN! That is rare.")
    for _ in range(2):
        await host.do("start")
        await guest.do("hold", member=guest.me)
        await guest.do("take_back")
        earlier = host.state["match"]
        await host.do("end")
    await host.do("start")
    store(tables.database, listed(1, ("Zoltan", "Sultana")))

    assert await erase_everywhere(tables, "Zoltan") == 2

    assert host.seat(1)["name"] == "Anon 2"
    await guest.do("say", text="still here")
    await play_on([host, guest], until=lambda state: state["version"] >= 5)
    await host.do("end")
    assert "zoltan" not in everything(tables).lower()
    assert "Sultana" in everything(tables)
    backlog = [(line["name"], line.get("text")) for line in (await host.reconnect()).chat]
    assert backlog[:2] == [("Anon 2", "hello"), ("Player 0", "Hi …! That is rare.")]
    verify(await tables.database.read(partial(load_record, match_id=earlier)))


async def test_erasing_at_one_table_spares_a_namesake_and_a_table_that_cannot_load_is_erased(
    tables,
):
    broken, other = played(GAME, stop=3), played(GAME, stop=3, seed=1)
    broken[0].match_id = broken[1].id
    store(tables.database, broken, other)
    with tables.database.transaction(writing=True) as connection:
        connection.exec_driver_sql("UPDATE matches SET rules_version = 99")

    assert await erase_everywhere(tables, "Zoé", broken[0].code) == 1

    assert tables.rows("SELECT table_code FROM members WHERE name = 'Zoé'") == [(other[0].code,)]
    assert tables.rows("SELECT match_id FROM match_players WHERE name = 'Zoé'") == [(other[1].id,)]


async def test_a_table_that_shows_a_deleted_match_goes_back_to_its_lobby_and_plays_on(tables):
    host, guest = await tables.table(GAME)
    await play_on([host, guest], until=lambda state: state["version"] >= 3)
    await host.do("end")
    match_id = host.state["match"]

    assert await retention.delete_matches(tables.registry, tables.database, [match_id]) == 1

    assert guest.state["status"] == "lobby"
    await host.do("start")
    assert match_id not in everything(tables)


async def test_retention_takes_old_matches_then_their_tables_and_says_so(tables, monkeypatch):
    monkeypatch.setattr(retention, "_GAP_SECONDS", 0)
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

    await retention.prune(tables.registry, tables.database, now, days=30)
    await sweep(tables.registry, tables.database, now - DAY)

    assert tables.rows("SELECT id FROM matches ORDER BY id") == [(rows[1].id,) for rows in kept]
    assert tables.rows("SELECT code FROM tables ORDER BY code") == [
        (rows[0].code,) for rows in kept
    ]
    assert "Zoé" not in everything(tables)
    (entry,) = await tables.database.read(partial(admin_queries.read_log, limit=5))
    assert (entry.action, entry.subject, entry.address) == ("retention", "12", None)
