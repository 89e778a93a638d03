"""When a table is deleted, and that it then stays deleted."""

import asyncio
import gc

import pytest

from app.settings import Settings
from app.storage.queries.erase import delete_table
from app.tables.interface import Ceilings, Delete, Erase, Join, NewTable
from app.tables.runtime.capacity import sweep
from app.tables.runtime.registry import TableRegistry
from app.web.admin import deleting
from engine.refusal import Refusal

pytestmark = pytest.mark.both_databases

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS


def stored(tables):
    return {code for (code,) in tables.rows("SELECT code FROM tables")}


async def titled_table(tables):
    """Erasing the name in its title changes the table's own row, and no other."""
    host, _ = await tables.table()
    await host.do("configure", title="Zoltan's table")
    return host


async def test_an_erase_that_waits_behind_a_deletion_finds_no_table(tables):
    host = await titled_table(tables)

    deleted, erased = await asyncio.gather(
        tables.registry.ask(host.code, Delete()),
        tables.registry.ask(host.code, Erase((0,))),
        return_exceptions=True,
    )

    assert (deleted, erased.code, host.parting) == (None, "unknown_table", "table_closed")
    assert (stored(tables), tables.rows("SELECT id FROM matches")) == (set(), [])


async def test_a_table_that_an_admin_deleted_takes_no_more_steps(tables):
    host = await titled_table(tables)
    await deleting.close_table(tables.registry, tables.database, host.code)
    await deleting.delete_closed_table(tables.registry, tables.database, host.code)

    with pytest.raises(Refusal, match="No table"):
        await tables.registry.ask(host.code, Erase((0,)))

    assert (stored(tables), tables.registry.loaded) == (set(), {})


async def test_a_load_that_is_refused_after_its_caller_has_gone_is_not_logged_as_an_error(tables):
    errors = []
    asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
    others = asyncio.all_tasks()
    caller = asyncio.create_task(tables.registry.ask("NFM4CEF9W5", Delete()))
    await asyncio.sleep(0)

    caller.cancel()
    await asyncio.wait(asyncio.all_tasks() - others)
    del caller
    await asyncio.sleep(0)
    gc.collect()

    assert errors == []


async def test_a_loaded_table_whose_rows_are_gone_cannot_store_itself_again(tables):
    host = await titled_table(tables)
    await tables.database.write(lambda connection: delete_table(connection, host.code))

    await tables.registry.ask(host.code, Erase((), texts={"Zoltan's table": "…'s table"}))

    assert stored(tables) == set()


async def test_by_default_a_lobby_and_a_paused_match_last_thirty_days(tables):
    (lobby,) = await tables.table(players=1, start=False)
    (paused,) = await tables.table(players=1, bots=("easy",))
    await paused.do("pause")
    await tables.restart()

    async def after(days):
        tables.clock.time += days * DAY_MS
        before = tables.clock.date() - Settings().abandon_hours * HOUR_MS
        await sweep(tables.registry, tables.database, round(before))
        return stored(tables), tables.rows("SELECT status FROM matches")

    assert await after(29.9) == ({lobby.code, paused.code}, [("playing",)])
    assert await after(0.2) == ({paused.code}, [("abandoned",)])


async def test_at_the_ceiling_the_oldest_unplayed_lobby_makes_way_but_no_recent_one(tables):
    (played,) = await tables.table(players=1, bots=("easy",))
    await played.do("end")
    await played.do("rematch")
    await tables.restart()
    registry = tables.registry = TableRegistry(
        tables.database, tables.journal, tables.clock, ceilings=Ceilings(stored_tables=4)
    )

    async def create(hours_later=0):
        tables.clock.time += hours_later * HOUR_MS
        return (await registry.create(NewTable("arne", "Ana"))).code

    oldest, old, recent = [await create(hours) for hours in (1, 1, 48)]

    first = await create()
    assert stored(tables) == {played.code, old, recent, first}
    second, third = await asyncio.gather(create(), create(), return_exceptions=True)
    assert (stored(tables), third.code) == ({played.code, recent, first, second}, "server_full")
    with pytest.raises(Refusal, match="No table"):
        await registry.ask(oldest, Join("Ben"))
