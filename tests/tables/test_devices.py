"""Moving to another device, and getting a seat back after losing its token."""

import pytest

from app.tables.interface import Arrive, ChangeDevice, Close, Join
from engine.refusal import Refusal


async def refusal(awaitable):
    with pytest.raises(Refusal) as refused:
        await awaitable
    return refused.value.code


async def move(guest):
    hall = guest.venue.hall
    token = await hall.ask(
        guest.code, Arrive(await hall.ask(guest.code, ChangeDevice(guest.token)))
    )
    return await guest.venue.connect(guest.code, token)


async def claimed(venue):
    """The host, the player who has gone, and someone who asks for their seat."""
    host, lost = await venue.table()
    await lost.hang_up()
    return host, lost, await venue.join(host.code, "player 1", claim=True)


async def test_a_move_takes_the_seat_along_and_ends_the_old_token(venue):
    _, phone = await venue.table()

    tablet = await move(phone)

    assert (tablet.state["view"], phone.parting) == (phone.state["view"], "moved")
    assert await refusal(phone.reconnect()) == "bad_token"


async def test_a_link_for_moving_works_once_and_for_ten_minutes(venue):
    host, guest = await venue.table(start=False)
    used, old = [await venue.hall.ask(host.code, ChangeDevice(g.token)) for g in (guest, host)]
    await venue.hall.ask(host.code, Arrive(used))

    assert await refusal(venue.hall.ask(host.code, Arrive(used))) == "bad_link"
    await venue.wait(600_001)
    assert await refusal(venue.hall.ask(host.code, Arrive(old))) == "bad_link"


async def test_a_name_alone_takes_no_seat_and_shows_no_hand(venue):
    host, _, claimant = await claimed(venue)

    assert (claimant.state["you"], claimant.state["view"]["private"]) == (None, None)
    assert host.state["table"]["spectators"][0]["claims"] == 1
    assert await claimant.refusal("say", text="It is me") == "not_seated"
    assert await claimant.refusal("approve", member=claimant.me) == "not_host"
    assert await refusal(venue.hall.ask(host.code, Join("Player 1"))) == "name_taken"
    await host.do("deny", member=claimant.me)
    assert claimant.parting == "claim_denied"


async def test_the_host_hands_a_seat_back_in_front_of_everyone(venue):
    host, lost, claimant = await claimed(venue)

    await host.do("approve", member=claimant.me)

    assert claimant.state["view"] == lost.state["view"]
    assert host.news == [("seat_claimed", "Player 1")]
    assert venue.rows("SELECT seat, change FROM seat_changes") == [(1, "seat_claimed")]
    await venue.restart()
    assert (await claimant.reconnect()).state["you"] == 1


async def test_the_seat_of_a_connected_player_cannot_be_claimed(venue):
    host, lost, claimant = await claimed(venue)

    await lost.reconnect()

    assert claimant.parting == "claim_denied"
    assert await host.refusal("approve", member=claimant.me) == "unknown_member"
    assert await refusal(venue.join(host.code, "Player 1", claim=True)) == "seat_connected"
    assert await refusal(venue.join(host.code, "Nobody", claim=True)) == "nobody_to_claim"


async def test_the_old_token_takes_the_seat_back_however_the_claimant_tries_to_shake_it_off(venue):
    host, lost, claimant = await claimed(venue)
    await host.do("approve", member=claimant.me)
    await (await move(claimant)).hang_up()
    second = await venue.join(host.code, "Player 1", claim=True)
    await host.do("approve", member=second.me)

    back = await lost.reconnect()

    assert (back.state["you"], second.parting) == (1, "seat_reclaimed")
    assert await refusal(second.reconnect()) == "bad_token"
    assert [news for news, _ in back.news] == ["seat_claimed", "seat_claimed", "seat_reclaimed"]


async def test_a_command_sent_as_a_claimant_is_still_answered_after_approval(venue):
    host, _, claimant = await claimed(venue)

    host.post("approve", member=claimant.me)
    crossed = claimant.post("sit")

    assert (await claimant.answer(crossed))["type"] == "refused"
    await claimant.do("say", text="Thank you")


@pytest.mark.parametrize("lost_to", ["a rematch", "a spectator"])
async def test_a_claim_ends_with_the_seat_that_it_is_for(venue, lost_to):
    host, guest = await venue.table()
    await guest.do("leave")
    await guest.hang_up()
    claimant = await venue.join(host.code, "Player 1", claim=True)

    if lost_to == "a rematch":
        await host.do("end")
        await host.do("rematch")
    else:
        spectator = await venue.join(host.code, "Late", watch=True)
        await host.do("give_seat", member=spectator.me, seat=1)

    assert (claimant.parting, host.state["table"]["spectators"]) == ("claim_denied", [])


async def test_a_table_that_an_admin_closed_says_so_to_everyone(venue):
    host, guest = await venue.table()
    await guest.hang_up()
    claimant = await venue.join(host.code, "Player 1", claim=True)

    await venue.hall.ask(host.code, Close())
    await venue.settle()

    returning = await refusal(guest.reconnect())
    joining = await refusal(venue.join(host.code, "Late"))
    assert {host.parting, claimant.parting, returning, joining} == {"table_closed"}
