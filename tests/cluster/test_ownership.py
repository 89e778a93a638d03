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
from tests.support.venue import Venue

HOUR_MS = 3_600_000


@pytest.fixture
def venue(postgres):
    return Venue(postgres.new_database())


def run(venue, work, *arguments, **keywords):
    with venue.database.transaction(writing=True) as connection:
        return work(connection, *arguments, **keywords)


def take(venue, code, node):
    return run(venue, ownership.find_owner, code, node, may_take=True)


def expire(venue, node):
    assert run(venue, ownership.renew, node, 0)


async def table_of_a(venue):
    """Its lease."""
    if not venue.rows("SELECT id FROM nodes"):
        for node in "abcd":
            run(venue, ownership.enrol, node, HOUR_MS)
    code = (await venue.hall.create(NewTable("arne", "Ana"))).code
    return Lease(code, take(venue, code, "a").epoch)


def say(venue, lease, words):
    line = ChatRow(lease.code, 1, 1, 0, "Ana", words)
    return venue.journal.commit([line], lambda: None, lease)


async def test_a_table_changes_hands_only_once_its_owner_has_expired(venue):
    code, _ = await table_of_a(venue)
    assert take(venue, code, "b") == Owner("a", 1)

    expire(venue, "a")

    assert run(venue, ownership.find_owner, code, "b", may_take=False) is None
    assert take(venue, code, "b") == Owner("b", 2)
    assert not run(venue, ownership.renew, "a", HOUR_MS)


async def test_of_nodes_that_all_want_a_dead_nodes_table_one_gets_it(venue):
    code, _ = await table_of_a(venue)
    expire(venue, "a")
    together = Barrier(3)

    def want(node):
        together.wait()
        return take(venue, code, node)

    with ThreadPoolExecutor(3) as threads:
        (owner,) = set(threads.map(want, "bcd"))

    assert venue.rows("SELECT node, epoch FROM leases") == [(owner.node, 2)]


async def test_the_fence_fails_the_write_of_a_lost_table_and_no_other_in_its_batch(venue):
    lost, kept = await table_of_a(venue), await table_of_a(venue)
    run(venue, ownership.release, [lost])
    take(venue, lost.code, "b")

    outcomes = await asyncio.gather(
        say(venue, lost, "stale"), say(venue, kept, "fine"), return_exceptions=True
    )

    assert [type(outcome) for outcome in outcomes] == [Fenced, type(None)]
    assert venue.rows("SELECT text FROM chat_lines") == [("fine",)]


async def test_a_table_that_a_node_loaded_again_takes_no_write_from_its_earlier_self(venue):
    earlier = await table_of_a(venue)
    later = Lease(earlier.code, take(venue, earlier.code, "a").epoch)
    run(venue, ownership.release, [earlier])

    await say(venue, later, "fine")
    with pytest.raises(Fenced):
        await say(venue, earlier, "stale")


async def test_an_evicted_node_writes_nothing_even_before_another_takes_its_table(venue):
    lease = await table_of_a(venue)
    expire(venue, "a")
    run(venue, ownership.evict_the_dead)

    with pytest.raises(Fenced):
        await say(venue, lease, "stale")


async def test_no_takeover_comes_between_the_fence_and_the_commit(venue):
    lease = await table_of_a(venue)
    with venue.database.transaction(writing=True) as committing:
        assert lost_leases(committing, [lease]) == set()
        expire(venue, "a")
        with pytest.raises(Unreachable, match="lock timeout"):
            take(venue, lease.code, "b")

    assert take(venue, lease.code, "b") == Owner("b", 2)


@pytest.mark.parametrize("freed_by", ["postgresql", "the next owner"])
async def test_the_locks_of_a_frozen_node_are_freed(venue, freed_by):
    lease = await table_of_a(venue)

    def freeze(connection):
        lost_leases(connection, [lease])
        if freed_by == "postgresql":
            wait = "SET LOCAL lock_timeout = 0; SELECT 1 FROM leases FOR UPDATE"
            run(venue, lambda other: other.execute(text(wait)))
        expire(venue, "a")
        assert take(venue, lease.code, "b") == Owner("b", 2)

    with closing(Database(venue.url)) as frozen:
        frozen.sign_sessions("a", idle_seconds=0.3 if freed_by == "postgresql" else 3600)
        with pytest.raises(Unreachable, match=r"terminating connection|server closed"):
            await frozen.write(freeze)
