"""A person is one member of a table, the absent take up no room, and whom a match counts for."""

import pytest

from app.storage.queries.standings import standings
from app.tables.handlers import membership
from app.tables.interface import Join
from tests.support.tables import play_on, refused

SHORT = {"first_game": True}


def lines(guest):
    with guest.tables.database.transaction(writing=False) as connection:
        found = standings(connection, guest.code)
    return sorted((line.name, line.matches) for line in found)


async def play(host, *others):
    await host.do("start")
    await play_on([host, *others])
    await host.do("rematch")


@pytest.mark.parametrize("known_by", ["cookie", "token", "name"])
async def test_someone_who_leaves_and_joins_again_has_one_line_in_the_standings(tables, known_by):
    (host,) = await tables.table(players=1, start=False, options=SHORT)
    enter = tables.visit if known_by == "cookie" else tables.join
    ben = await enter(host.code, "Ben")
    await play(host, ben)
    await ben.do("leave")

    again = await enter(host.code, "Ben", **{"who": ben.token} if known_by == "token" else {})
    await play(host, again)

    assert lines(host) == [("Ben", 2), ("Player 0", 2)]
    assert (again.me == ben.me) == (known_by != "name")


async def test_a_join_that_is_repeated_finds_the_same_member(tables):
    (host,) = await tables.table(players=1, start=False)

    first, second = [await tables.visit(host.code, "Ben") for _ in range(2)]

    assert (first.me, host.names) == (second.me, ["Player 0", "Ben"])


async def test_a_lock_keeps_out_someone_who_left_but_never_the_owner(tables):
    host, guest = await tables.table(start=False)
    await host.do("configure", locked=True)
    await guest.do("leave")
    await host.do("leave")

    assert await refused(tables.join(host.code, "Player 1", who=guest.token)) == "locked"
    assert (await tables.join(host.code, "Player 0", who=host.token)).me == host.me


async def test_the_owner_merges_two_lines_and_can_undo_it(tables):
    host, ben = await tables.table(start=False, options=SHORT)
    await play(host, ben)
    await ben.hang_up()
    again = await tables.join(host.code, "Ben 2")
    await play(host, again)
    assert await host.refusal("merge", member=again.me, into=ben.me) == "seat_connected"

    await host.do("merge", member=ben.me, into=again.me)
    assert (lines(host), host.names) == ([("Ben 2", 2), ("Player 0", 2)], ["Player 0", "Ben 2"])

    await host.do("merge", member=ben.me, into=None)
    assert lines(host) == [("Ben 2", 1), ("Player 0", 2), ("Player 1", 1)]


async def test_people_who_played_once_and_never_came_back_take_up_no_room(tables, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 70)
    (host,) = await tables.table(players=1, start=False)
    for evening in range(15):
        guests = [await tables.join(host.code, f"Guest {evening} {n}") for n in range(5)]
        await host.do("start")
        await host.do("end")
        await host.do("rematch")
        for guest in guests:
            await guest.hang_up()
        await tables.wait(121_000)
    await tables.restart()
    await tables.wait(600_000)

    for name, how in (("Sits", {}), ("Watches", {"watch": True}), ("Queues", {"queue": True})):
        late = await tables.join(host.code, name, **how)
        assert (late.state["you"] is None) == (name == "Watches")

    assert tables.rows("SELECT count(*) FROM members") == [(70,)]
    assert len(late.state["table"]["spectators"]) == 50


async def test_no_more_than_fifty_strangers_watch_at_once(tables):
    host, _ = await tables.table(start=False)
    early = await tables.registry.ask(host.code, Join("Early", watch=True))
    await tables.wait(121_000)
    for n in range(50):
        await tables.join(host.code, f"Watcher {n}", watch=True)

    assert await refused(tables.connect(host.code, early)) == "too_crowded"


@pytest.mark.parametrize("restart", [False, True])
async def test_a_match_counts_for_whoever_made_most_of_the_seats_moves(tables, restart):
    host, leaver, idle = await tables.table(players=3, options=SHORT)
    await idle.do("hold", member=idle.me)
    late = await tables.join(host.code, "Late", watch=True)
    await play_on([host, leaver], lambda state: state["view"]["public"]["draw_pile"] <= 3)
    await leaver.do("leave")
    await host.do("give_seat", member=late.me, seat=1)
    if restart:
        await tables.restart()
        host, late = await host.reconnect(), await late.reconnect()

    await play_on([host, late])

    assert lines(host) == [("Player 0", 1), ("Player 1", 1)]
    assert [seat["wins"] for seat in host.state["seats"][1:]] == [0, 0]


async def test_opponents_cannot_be_merged_and_a_merged_member_who_returns_is_split_again(tables):
    host, ben = await tables.table(start=False, options=SHORT)
    await play(host, ben)
    await ben.hang_up()
    other = await tables.join(host.code, "Benny")
    await host.do("merge", member=ben.me, into=other.me)
    await other.hang_up()

    assert await host.refusal("merge", member=other.me, into=host.me) == "played_together"

    await tables.join(host.code, "Player 1", who=ben.token)
    assert lines(host) == [("Player 0", 1), ("Player 1", 1)]


async def test_whoever_returns_on_another_day_finds_the_lobby(tables):
    host, _ = guests = await tables.table()
    await host.do("end")
    for hours, status in ((1, "over"), (7, "lobby")):
        for guest in guests:
            await guest.hang_up()
        await tables.wait(hours * 3_600_000)
        guests = [await host.reconnect()]
        assert guests[0].state["status"] == status


async def test_everyone_is_told_of_a_removal_from_the_lobby(tables):
    host, guest, third = await tables.table(players=3, start=False)

    await host.do("remove", member=guest.me)

    assert third.news == [("player_removed", "Player 1")]
