"""Getting a seat back after losing its device, and taking it back from a false claimant."""

import pytest
from msgspec.structs import replace

from app.tables.handlers import membership
from app.tables.interface import Arrive, Close, Join, NewKey
from tests.support.tables import play_on, refused


async def claimed(tables):
    """The host, the player who has gone, and someone who asks for their seat."""
    host, lost = await tables.table()
    await lost.hang_up()
    return host, lost, await tables.join(host.code, "player 1", claim=True)


async def test_a_name_alone_takes_no_seat_and_shows_no_hand(tables):
    host, _, claimant = await claimed(tables)

    assert (claimant.state["you"], claimant.state["view"]["private"]) == (None, None)
    assert host.state["table"]["spectators"][0]["claims_member"] == 1
    assert await claimant.refusal("say", text="It is me") == "not_seated"
    assert await claimant.refusal("approve", member=claimant.me) == "not_host"
    assert await refused(tables.registry.ask(host.code, Join("Player 1"))) == "name_taken"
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
    assert await refused(tables.join(host.code, "Player 1", claim=True)) == "seat_connected"
    assert await refused(tables.join(host.code, "Nobody", claim=True)) == "nobody_to_claim"


async def test_the_old_token_takes_the_seat_back_however_the_claimant_tries_to_shake_it_off(tables):
    host, lost, claimant = await claimed(tables)
    await host.do("approve", member=claimant.me)
    await tables.registry.ask(host.code, NewKey(claimant.token, sign_out=True))
    await claimant.hang_up()
    second = await tables.join(host.code, "Player 1", claim=True)
    await host.do("approve", member=second.me)

    back = await lost.reconnect()

    assert (back.state["you"], second.parting) == (1, "seat_reclaimed")
    assert await refused(second.reconnect()) == "bad_token"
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

    returning = await refused(guest.reconnect())
    joining = await refused(tables.join(host.code, "Late"))
    assert {host.parting, claimant.parting, returning, joining} == {"table_closed"}


async def test_a_seat_can_be_claimed_any_number_of_times(tables):
    host, first = guests = await tables.table()
    for _ in range(40):
        await guests[-1].hang_up()
        guests.append(await tables.join(host.code, "Player 1", claim=True))
        await host.do("approve", member=guests[-1].me)
        assert guests[-1].state["you"] == 1

    assert tables.rows("SELECT count(*) FROM credentials") == [(23,)]
    assert (await first.reconnect()).state["you"] == 1


async def test_the_earlier_person_is_told_why_and_takes_the_seat_back_only_by_asking(tables):
    (host,) = await tables.table(players=1, start=False)
    olga = await tables.visit(host.code, "Olga")
    await olga.hang_up()
    ned = await tables.visit(host.code, "Olga", person="Ned", claim=True)
    await host.do("approve", member=ned.me)

    assert await refused(olga.reconnect()) == "seat_claimed"
    assert await refused(tables.registry.ask(host.code, NewKey(olga.token))) == "seat_claimed"
    assert (ned.me, ned.close_code) == (olga.me, None)

    back = await tables.connect(host.code, replace(olga.token, reclaim=True))
    assert (back.me, ned.parting) == (olga.me, "seat_reclaimed")
    assert await refused(tables.connect(host.code, replace(ned.token, reclaim=True))) == "bad_token"


async def test_a_false_claimant_who_leaves_does_not_cost_the_true_holder_their_place(tables):
    host, olga = await tables.table(start=False)
    await host.do("configure", locked=True)
    await olga.hang_up()
    ned = await tables.join(host.code, "Player 1", claim=True)
    await host.do("approve", member=ned.me)
    await ned.do("leave")

    assert (await olga.reconnect()).me == olga.me


async def test_someone_who_left_and_lost_their_device_claims_their_history(tables):
    (host,) = await tables.table(players=1, start=False, options={"first_game": True})
    ben = await tables.visit(host.code, "Ben")
    await host.do("start")
    await play_on([host, ben])
    await host.do("rematch")
    await ben.do("leave")

    assert await refused(tables.visit(host.code, "Ben", person="Ben again")) == "name_taken"
    again = await tables.visit(host.code, "ben", person="Ben again", claim=True)
    await host.do("approve", member=again.me)

    assert (again.me, host.names) == (ben.me, ["Player 0", "Ben"])


async def claimed_and_left(tables):
    host, olga = await tables.table(start=False)
    await olga.hang_up()
    ned = await tables.join(host.code, "Player 1", claim=True)
    await host.do("approve", member=ned.me)
    await ned.do("leave")
    return host, olga, ned


async def test_a_false_claimant_cannot_keep_the_true_holder_out_by_taking_their_name(tables):
    host, olga, _ = await claimed_and_left(tables)
    await tables.join(host.code, "Player 1")

    back = await olga.reconnect()

    assert (back.me, back.state["table"]["spectators"][0]["name"]) == (olga.me, "Player 1 2")


async def test_a_false_claimant_cannot_leave_the_true_holder_waiting_at_the_door(tables):
    host, olga, ned = await claimed_and_left(tables)
    await host.do("configure", knock=True)
    await tables.join(host.code, "Player 1", who=ned.token)

    await (await olga.reconnect()).do("say", text="I am back")


async def test_a_deputy_who_never_played_cannot_approve_a_claim_on_a_regular(tables):
    guests = await tables.table(options={"first_game": True})
    await play_on(guests)
    for guest in guests:
        await guest.hang_up()
    stranger = await tables.join(guests[0].code, "Ned", watch=True)
    await tables.wait(121_000)

    second_tab = await tables.join(stranger.code, "Player 1", claim=True)

    assert await stranger.refusal("approve", member=second_tab.me) == "not_owner"


async def test_a_crowded_table_forgets_neither_the_claimed_nor_a_guest_before_a_knocker(
    tables, monkeypatch
):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 4)
    (host,) = await tables.table(players=1, start=False)
    for name in ("Olga", "Pia", "Quentin"):
        await tables.registry.ask(host.code, Join(name, watch=True))
    await host.do("approve", member=(await tables.join(host.code, "Olga", claim=True)).me)
    await host.do("configure", knock=True)

    for n in range(5):
        await tables.registry.ask(host.code, Join(f"Knocker {n}", watch=True))

    names = tables.rows("SELECT name FROM members ORDER BY id")
    assert names == [("Player 0",), ("Olga",), ("Quentin",), ("Knocker 4",)]


async def test_a_person_who_opens_an_earlier_holders_key_is_asked_to_take_the_seat_back(tables):
    host, lost = await tables.table(start=False)
    key = await tables.registry.ask(host.code, NewKey(lost.token))
    await lost.hang_up()
    ned = await tables.visit(host.code, "Player 1", claim=True)
    await host.do("approve", member=ned.me)

    await tables.registry.ask(host.code, Arrive(key, visitor=ned.token))
    await tables.settle()

    assert ned.parting == "seat_claimed"
    assert (await tables.connect(host.code, replace(ned.token, reclaim=True))).me == lost.me
