"""A step works on a draft, which cannot forget to save and cannot half-happen."""

from typing import get_args

from app.storage.rows import ActionRow, DropMember, UpdateTable
from app.tables import commands as c
from app.tables.handlers import host_commands, member_commands
from app.tables.handlers.membership import let_go
from app.tables.reasons import Why
from tests.support.dump import dump


def test_every_command_has_a_handler():
    hosts = {*get_args(c.HostCommand), host_commands.SetPasswordHash}

    assert host_commands.handle.registry.keys() == {object, *hosts}
    assert member_commands.handle.registry.keys() == {object, *get_args(c.MemberCommand)}


async def test_the_writes_are_whatever_differs_and_the_table_is_untouched_meanwhile(tables):
    (host,) = await tables.table(players=1, start=False, bots=("easy",))
    context = tables.registry.loaded[host.code].context
    draft = context.draft()
    assert draft.table is not context.state
    assert draft.writes() == []

    draft.table.row.locked = True
    draft.table.members[0].wins = 3
    let_go(draft, draft.table.members[1], Why.REMOVED)

    assert draft.writes() == [
        UpdateTable(draft.table.row),
        draft.table.members[0],
        DropMember(host.code, 1),
    ]
    assert (context.state.row.locked, len(context.state.members.seated)) == (False, 2)


async def test_a_command_refused_halfway_changes_nothing(tables):
    host, guest = await tables.table()
    await guest.do("leave")
    await host.do("end")
    stored, shown = dump(tables.database), host.state

    # Starting first shows out whoever left, and only then finds too few players.
    assert await host.refusal("start") == "too_few_players"

    assert (dump(tables.database), guest.close_code) == (stored, None)
    assert (await host.reconnect()).state == shown


async def test_a_plain_move_copies_no_table_and_writes_one_row(tables, monkeypatch):
    host, _ = await tables.table()
    context, commit, written = tables.registry.loaded[host.code].context, tables.journal.commit, []
    state = context.state
    monkeypatch.setattr(
        tables.journal, "commit", lambda w, *rest: written.extend(w) or commit(w, *rest)
    )

    await host.do("act", action=host.legal("discard")[0])

    assert context.state is state
    assert [type(row) for row in written] == [ActionRow]
