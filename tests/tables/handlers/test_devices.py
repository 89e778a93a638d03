"""Moving to another device, and getting a seat back after losing its token."""

import pytest

from app.tables.interface import Arrive, ChangeDevice, Close, Join
from engine.refusal import Refusal


async def refusal(awaitable):
    with pytest.raises(Refusal) as refused:
        await awaitable
    return refused.value.code


async def move(guest):
    registry = guest.tables.registry
    token = await registry.ask(
        guest.code, Arrive(await registry.ask(guest.code, ChangeDevice(guest.token)))
    )
    return await guest.tables.connect(guest.code, token)


async def claimed(tables):
    """The host, the player who has gone, and someone who asks for their seat."""
    host, lost = await tables.table()
    await lost.hang_up()
    return host, lost, await tables.join(host.code, "player 1", claim=True)


async def test_a_move_takes_the_seat_along_and_ends_the_old_token(tables):
    _, phone = await tables.table()

    tablet = await move(phone)

    assert (tablet.state["view"], phone.parting) == (phone.state["view"], "moved")
    assert await refusal(phone.reconnect()) == "bad_token"


async def test_a_link_for_moving_works_once_and_for_ten_minutes(tables):
    host, guest = await tables.table(start=False)
    used, old = [await tables.registry.ask(host.code, ChangeDevice(g.token)) for g in (guest, host)]
    await tables.registry.ask(host.code, Arrive(used))

    assert await refusal(tables.registry.ask(host.code, Arrive(used))) == "bad_link"
    await tables.wait(600_001)
    assert await refusal(tables.registry.ask(host.code, Arrive(old))) == "bad_link"


async def test_a_name_alone_takes_no_seat_and_shows_no_hand(tables):
    host, _, claimant = await claimed(tables)

    assert (claimant.state["you"], claimant.state["view"]["private"]) == (None, None)
    assert host.state["table"]["spectators"][0]["claims_member"] == 1
    assert await claimant.refusal("say", text="It is me") == "not_seated"
    assert await claimant.refusal("approve", member=claimant.me) == "not_host"
    assert await refusal(tables.registry.ask(host.code, Join("Player 1"))) == "name_taken"
    await host.do("deny", member=claimant.me)
    assert claimant.parting == "claim_denied"


async def test_the_host_hands_a_seat_back_in_front_of_everyone(tables):
    host, lost, claimant = await claimed(tables)

    await host.do("approve", member=claimant.me)

    assert claimant.state["view"] == lost.state["view"]
    assert host.news == [("seat_claimed", "Player 1")]
    assert tables.rows("SELECT seat, change FROM seat_changes") == [(1, "seat_claimed")]
    await tables.restart()
    assert (await claimant.reconnect()).state["you"] == 1


async def test_the_seat_of_a_connected_player_cannot_be_claimed(tables):
    host, lost, claimant = await claimed(tables)

    await lost.reconnect()

    assert claimant.parting == "claim_denied"
    assert await host.refusal("approve", member=claimant.me) == "unknown_member"
    assert await refusal(tables.join(host.code, "Player 1", claim=True)) == "seat_connected"
    assert await refusal(tables.join(host.code, "Nobody", claim=True)) == "nobody_to_claim"


async def test_the_old_token_takes_the_seat_back_however_the_claimant_tries_to_shake_it_off(tables):
    host, lost, claimant = await claimed(tables)
    await host.do("approve", member=claimant.me)
    await (await move(claimant)).hang_up()
    second = await tables.join(host.code, "Player 1", claim=True)
    await host.do("approve", member=second.me)

    back = await lost.reconnect()

    assert (back.state["you"], second.parting) == (1, "seat_reclaimed")
    assert await refusal(second.reconnect()) == "bad_token"
    assert [news for news, _ in back.news] == ["seat_claimed", "seat_claimed", "seat_reclaimed"]


async def test_a_command_sent_as_a_claimant_is_still_answered_after_approval(tables):
    host, _, claimant = await claimed(tables)

    host.post("approve", member=claimant.me)
    crossed = claimant.post("sit")

    assert (await claimant.answer(crossed))["type"] == "refused"
    await claimant.do("say", text="Thank you")


@pytest.mark.parametrize("lost_to", ["a rematch", "a spectator"])
async def test_a_claim_ends_with_the_seat_that_it_is_for(tables, lost_to):
    host, guest = await tables.table()
    await guest.do("leave")
    await guest.hang_up()
    claimant = await tables.join(host.code, "Player 1", claim=True)

    if lost_to == "a rematch":
        await host.do("end")
        await host.do("rematch")
    else:
        spectator = await tables.join(host.code, "Late", watch=True)
        await host.do("give_seat", member=spectator.me, seat=1)

    assert (claimant.parting, host.state["table"]["spectators"]) == ("claim_denied", [])


async def test_a_table_that_an_admin_closed_says_so_to_everyone(tables):
    host, guest = await tables.table()
    await guest.hang_up()
    claimant = await tables.join(host.code, "Player 1", claim=True)

    await tables.registry.ask(host.code, Close())
    await tables.settle()

    returning = await refusal(guest.reconnect())
    joining = await refusal(tables.join(host.code, "Late"))
    assert {host.parting, claimant.parting, returning, joining} == {"table_closed"}
