"""Knocking, asking for a seat at a guarded table, and closing the table."""

import json

import pytest

from app.tables.interface import Join
from engine.refusal import Refusal


async def test_someone_who_knocks_learns_nothing_until_the_host_lets_them_in(tables):
    host, guest = await tables.table()
    await host.do("configure", knock=True)
    await guest.do("say", text="A secret")

    ned = await tables.join(host.code, "Ned", watch=True)
    await host.do("act", action=host.legal("discard")[0])
    await guest.do("say", text="Another secret")
    await tables.wait(20_000)

    assert [each["knocking"] for each in host.state["table"]["spectators"]] == [True]
    assert (len(ned.frames), ned.state["view"], ned.state["seats"]) == (1, None, [])
    assert not any(word in "".join(ned.texts) for word in ("Player", "secret", host.state["match"]))
    assert (await tables.registry.glance(host.code)).players == []
    assert await ned.refusal("say", text="Hello?") == "not_seated"
    await host.do("approve", member=ned.me)
    assert (ned.state["version"], len(ned.chat)) == (host.state["version"], 2)


async def test_being_let_in_gives_the_seat_that_was_asked_for(tables):
    (host,) = await tables.table(players=1, start=False)
    await host.do("configure", knock=True)
    ben = await tables.join(host.code, "Ben")
    await tables.restart()
    host, ben = await host.reconnect(), await ben.reconnect()
    assert (ben.state["you"], len(host.state["seats"])) == (None, 1)

    await host.do("approve", member=ben.me)

    assert ben.state["you"] == 1


async def test_a_refusal_holds_for_that_person_and_device_and_not_for_their_network(tables):
    (host,) = await tables.table(players=1, start=False)
    await host.do("configure", knock=True)
    ned = await tables.visit(host.code, "Ned", origin="home")

    await host.do("deny", member=ned.me)

    assert (ned.state["seats"], ned.parting) == ([], "not_let_in")
    for same in ({"person": "Ned", "device": "his laptop"}, {"device": "Ned's phone"}):
        with pytest.raises(Refusal, match="again in 10 min"):
            await tables.visit(host.code, "Not Ned", **same)
    await tables.visit(host.code, "Olga", origin="home")
    await tables.wait(600_000)
    await tables.visit(host.code, "Ned")


@pytest.mark.parametrize(
    "same", [{"person": "Ned", "device": "his laptop"}, {"device": "Ned's phone"}]
)
async def test_someone_removed_must_knock_even_where_nobody_else_does(tables, same):
    (host,) = await tables.table(players=1, start=False)
    await host.do("remove", member=(await tables.visit(host.code, "Ned")).me)

    again = await tables.visit(host.code, "Not Ned", **same)
    await tables.visit(host.code, "Olga")

    assert (again.state["seats"], host.names) == ([], ["Player 0", "Olga"])
    await host.do("approve", member=again.me)
    assert again.state["you"] is not None


async def test_turning_the_door_off_lets_in_nobody_who_is_knocking(tables):
    host, ned = await tables.table(start=False)
    await host.do("remove", member=ned.me, knock=True)
    await host.do("say", text="Good riddance")
    again = await tables.join(host.code, "Ned")

    await host.do("configure", knock=False)

    assert (again.state["seats"], again.chat) == ([], [])


async def test_only_the_host_is_told_who_is_knocking(tables):
    host, guest = await tables.table()
    await host.do("configure", knock=True)

    await tables.join(host.code, "Rude name", watch=True)

    assert ["Rude name" in "".join(each.texts) for each in (host, guest)] == [True, False]


async def test_asking_for_a_seat_at_a_locked_table_shows_nothing(tables):
    host, olga = await tables.table()
    await host.do("configure", locked=True)
    await olga.hang_up()

    claimant = await tables.join(host.code, "Player 1", claim=True)

    assert "Player 0" not in json.dumps(claimant.frames)
    await host.do("approve", member=claimant.me)
    assert claimant.state["view"] == olga.state["view"]


async def test_two_requests_for_one_seat_both_stand_until_the_host_picks_one(tables):
    host, lost = await tables.table()
    await lost.hang_up()
    olga, ned = [await tables.join(host.code, "Player 1", claim=True) for _ in range(2)]
    assert [each["member"] for each in host.state["table"]["spectators"]] == [olga.me, ned.me]

    await host.do("approve", member=olga.me)

    assert (olga.state["you"], ned.parting) == (1, "claim_denied")


async def test_someone_who_missed_the_deal_can_still_ask_for_their_place(tables):
    host, _, absent = await tables.table(players=3, start=False)
    await absent.hang_up()
    await host.do("start")

    claimant = await tables.join(host.code, "Player 2", claim=True)
    await host.do("approve", member=claimant.me)

    assert claimant.me == absent.me


async def test_the_host_closes_the_table_but_a_deputy_cannot(tables):
    host, guest = await tables.table(timing={"turn_ms": None})
    await host.hang_up()
    await tables.wait(120_000)
    assert await guest.refusal("close") == "not_owner"

    await (await host.reconnect()).do("close")

    assert guest.parting == "table_closed"
    assert tables.rows("SELECT status FROM matches") == [("closed",)]
    with pytest.raises(Refusal, match="closed"):
        await tables.registry.ask(host.code, Join("Late"))
