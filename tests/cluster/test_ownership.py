"""Leases and the fence, on a real PostgreSQL. Nodes are only names here."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from sqlalchemy import text

from app.cluster import ownership
from app.cluster.ownership import Owner
from app.storage.database import Database, Unreachable
from app.storage.fence import Fenced, Lease, lost_leases
from app.storage.rows import ChatRow
from app.tables.interface import NewTable
from tests.support.tables import InProcessTables

HOUR_MS = 3_600_000


@pytest.fixture
async def tables(postgres):
    async with InProcessTables(postgres.new_database()) as opened:
        yield opened


def run(tables, work, *arguments, **keywords):
    with tables.database.transaction(writing=True) as connection:
        return work(connection, *arguments, **keywords)


def take(tables, code, node):
    return run(tables, ownership.find_owner, code, node, may_take=True)


def expire(tables, node):
    assert run(tables, ownership.renew, node, 0)


async def table_of_a(tables):
    """Its lease."""
    if not tables.rows("SELECT id FROM nodes"):
        for node in "abcd":
            run(tables, ownership.enrol, node, HOUR_MS)
    code = (await tables.registry.create(NewTable("arne", "Ana"))).code
    return Lease(code, take(tables, code, "a").epoch)


def say(tables, lease, words):
    line = ChatRow(lease.code, 1, 1, 0, "Ana", words)
    return tables.journal.commit([line], lambda: None, lease)


async def test_a_table_changes_hands_only_once_its_owner_has_expired(tables):
    code, _ = await table_of_a(tables)
    assert take(tables, code, "b") == Owner("a", 1)

    expire(tables, "a")

    assert run(tables, ownership.find_owner, code, "b", may_take=False) is None
    assert take(tables, code, "b") == Owner("b", 2)
    assert not run(tables, ownership.renew, "a", HOUR_MS)


async def test_of_nodes_that_all_want_a_dead_nodes_table_one_gets_it(tables):
    code, _ = await table_of_a(tables)
    expire(tables, "a")
    together = Barrier(3)

    def want(node):
        together.wait()
        return take(tables, code, node)

    with ThreadPoolExecutor(3) as threads:
        (owner,) = set(threads.map(want, "bcd"))

    assert tables.rows("SELECT node, epoch FROM leases") == [(owner.node, 2)]


async def test_the_fence_fails_the_write_of_a_lost_table_and_no_other_in_its_batch(tables):
    lost, kept = await table_of_a(tables), await table_of_a(tables)
    run(tables, ownership.release, [lost])
    take(tables, lost.code, "b")

    outcomes = await asyncio.gather(
        say(tables, lost, "stale"), say(tables, kept, "fine"), return_exceptions=True
    )

    assert [type(outcome) for outcome in outcomes] == [Fenced, type(None)]
    assert tables.rows("SELECT text FROM chat_lines") == [("fine",)]


async def test_a_table_that_a_node_loaded_again_takes_no_write_from_its_earlier_self(tables):
    earlier = await table_of_a(tables)
    later = Lease(earlier.code, take(tables, earlier.code, "a").epoch)
    run(tables, ownership.release, [earlier])

    await say(tables, later, "fine")
    with pytest.raises(Fenced):
        await say(tables, earlier, "stale")


async def test_an_evicted_node_writes_nothing_even_before_another_takes_its_table(tables):
    lease = await table_of_a(tables)
    expire(tables, "a")
    run(tables, ownership.evict_the_dead)

    with pytest.raises(Fenced):
        await say(tables, lease, "stale")


async def test_no_takeover_comes_between_the_fence_and_the_commit(tables):
    lease = await table_of_a(tables)
    with tables.database.transaction(writing=True) as committing:
        assert lost_leases(committing, [lease]) == set()
        expire(tables, "a")
        with pytest.raises(Unreachable, match="lock timeout"):
            take(tables, lease.code, "b")

    assert take(tables, lease.code, "b") == Owner("b", 2)


@pytest.mark.parametrize("freed_by", ["postgresql", "the next owner"])
async def test_the_locks_of_a_frozen_node_are_freed(tables, freed_by):
    lease = await table_of_a(tables)

    def freeze(connection):
        lost_leases(connection, [lease])
        if freed_by == "postgresql":
            wait = "SET LOCAL lock_timeout = 0; SELECT 1 FROM leases FOR UPDATE"
            run(tables, lambda other: other.execute(text(wait)))
        expire(tables, "a")
        assert take(tables, lease.code, "b") == Owner("b", 2)

    with closing(Database(tables.url)) as frozen:
        frozen.sign_sessions("a", idle_seconds=0.3 if freed_by == "postgresql" else 3600)
        with pytest.raises(Unreachable, match=r"terminating connection|server closed"):
            await frozen.write(freeze)
