"""Group commit, on both databases."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from msgspec.structs import replace
from sqlalchemy import event, exc

from app.storage import journal as journal_module
from app.storage.database import Unreachable
from app.storage.queries.load import load_people
from app.storage.rows import ActionRow, MatchRow, MemberRow, TableRow
from tests.support.tables import InProcessTables
from tests.support.web_server import soon


def table(code):
    return TableRow(code, "arne", {}, {}, None, 0, 0)


def match(code):
    return MatchRow(code, code, "arne", 1, {}, {}, "00", 2, False, 0, 0)


def action(code, version):
    return ActionRow(code, version, 0, "{}", "player", 0)


def quietly():
    pass


async def test_all_that_is_waiting_goes_in_one_transaction(database_url):
    async with InProcessTables(database_url) as tables:
        commits = []
        event.listen(tables.database.engine, "commit", commits.append)

        await asyncio.gather(*(tables.journal.commit([table(f"T{n}")], quietly) for n in range(50)))

        assert len(commits) == 1
        assert tables.rows("SELECT count(*) FROM tables") == [(50,)]


async def test_a_row_comes_back_as_it_was_last_written(database_url):
    row = replace(table("T"), options={"é": [1, None]}, active_at=2**42)
    member = MemberRow("T", 0, "Zoé 李雷 👨‍👩‍👧 '%s' :x", acked={"é\\u0000": 3})
    async with InProcessTables(database_url) as tables:
        await tables.journal.commit([replace(member, name="Earlier"), table("T")], quietly)
        await tables.journal.commit([row, member], quietly)

        stored = await tables.database.read(lambda connection: load_people(connection, "T"))
        assert (stored.row, stored.members) == (row, [member])


async def test_a_log_longer_than_one_statement_is_written_whole(database_url):
    log = [replace(action("A", n), action=f'"%s ? {n}"', at=2**42) for n in range(1, 201)]
    async with InProcessTables(database_url) as tables:
        await tables.journal.commit([*log, match("A"), table("A")], quietly)

        stored = tables.rows("SELECT version, action, at FROM actions ORDER BY version")
        assert stored == [(row.version, row.action, row.at) for row in log]


async def test_a_second_action_for_one_version_fails_whole_and_alone(database_url):
    async with InProcessTables(database_url) as tables:
        commit = tables.journal.commit
        await commit([table("A"), match("A"), action("A", 1)], quietly)

        before, bad, after = await asyncio.gather(
            commit([table("B")], quietly),
            commit([action("A", 2), action("A", 1)], quietly),
            commit([table("C")], quietly),
            return_exceptions=True,
        )

        assert (before, type(bad), after) == (None, exc.IntegrityError, None)
        assert tables.rows("SELECT code FROM tables ORDER BY code") == [("A",), ("B",), ("C",)]
        assert tables.rows("SELECT version FROM actions") == [(1,)]


@pytest.mark.parametrize("committed", [False, True])
async def test_a_commit_that_failed_counts_once_whether_or_not_it_got_through(
    database_url, monkeypatch, committed
):
    async with InProcessTables(database_url) as tables:
        transaction, failures, stalls = tables.database.transaction, [1, 2, 3], []

        @contextmanager
        def unreliable(*, writing):
            with transaction(writing=writing) as connection:
                yield connection
                if failures and not committed:
                    raise Unreachable(failures.pop())
            if failures:
                raise Unreachable(failures.pop())

        monkeypatch.setattr(tables.database, "transaction", unreliable)
        writes = [table("A"), match("A"), action("A", 1)]
        await tables.journal.commit(writes, lambda: stalls.append(tables.journal.stalled))

        assert (failures, stalls, tables.journal.stalled) == ([], [True], False)
        assert tables.rows("SELECT version FROM actions") == [(1,)]


async def test_a_commit_that_hangs_warns_everyone_who_waits(tables, monkeypatch):
    monkeypatch.setattr(journal_module, "SLOW_SECONDS", 0.01)
    answers, warned = threading.Event(), []
    event.listen(tables.database.engine, "commit", lambda _: answers.wait(60))

    first = tables.journal.commit([table("A")], lambda: warned.append("A"))
    await soon(lambda: warned)
    second = tables.journal.commit([table("B")], lambda: warned.append("B"))
    await soon(lambda: len(warned) == 2)
    assert not first.done()
    answers.set()
    await asyncio.gather(first, second)

    assert (warned, tables.journal.stalled) == (["A", "B"], False)


async def test_sqlite_waits_for_the_disk_and_checks_its_keys(tables):
    names = ("journal_mode", "synchronous", "foreign_keys")
    assert [tables.rows(f"PRAGMA {name}")[0][0] for name in names] == ["wal", 2, 1]


async def test_writes_that_nobody_waits_for_any_more_do_not_land_after_an_outage(
    tables, monkeypatch
):
    def away(**_):
        raise Unreachable

    with monkeypatch.context() as outage:
        outage.setattr(tables.database, "transaction", away)
        commit = tables.journal.commit([TableRow("A", "arne", {}, {}, None, 0, 0)], lambda: None)
        await soon(lambda: tables.journal.stalled)
        commit.cancel()
        await soon(lambda: not tables.journal._waiting)
    await soon(lambda: not tables.journal.stalled)

    assert tables.rows("SELECT code FROM tables") == []
