"""Who owns a table, and that it is never stuck behind a host who is away or not looking."""

import pytest

from app.tables.interface import Arrive, GiveKey, GiveTable
from tests.support.tables import play_on

NO_LIMIT = {"turn_ms": None}


@pytest.mark.parametrize("last_deed", ["pause", "hold", "end", "nothing, on their own turn"])
async def test_a_host_who_walks_off_with_the_page_open_has_a_deputy(tables, last_deed):
    host, guest = await tables.table(timing=NO_LIMIT)
    if " " not in last_deed:
        await host.do(last_deed, member=host.me)

    await tables.wait(110_000)
    assert guest.state["table"]["host"] == host.me
    await tables.wait(20_000)
    await guest.do("configure", locked=True)

    await host.do("configure", locked=False)
    assert guest.state["table"]["host"] == host.me


async def test_an_idle_deputy_is_passed_over_once_and_then_the_table_rests(tables):
    host, second, third = await tables.table(players=3, start=False)

    await tables.wait(3_600_000)
    assert host.news == [("new_host", "Player 1"), ("new_host", "Player 2")]

    await second.do("here")
    assert third.state["table"]["host"] == second.me


async def test_a_password_from_someone_who_has_lost_the_controls_is_refused(tables):
    _, second, _ = await tables.table(players=3, start=False)
    await tables.wait(3_600_000)

    assert await second.refusal("set_password", password="sesame") == "not_host"

    await second.do("here")
    await second.do("set_password", password="sesame")
    assert second.state["table"]["password"]


async def test_a_pause_stays_that_of_whoever_made_it(tables):
    hana, alice = await tables.table()
    await hana.do("pause")
    await hana.hang_up()

    await tables.wait(120_000)

    assert (alice.state["table"]["host"], alice.state["table"]["paused_by"]) == (alice.me, hana.me)


async def test_only_someone_present_can_be_made_host(tables):
    host, guest = await tables.table(start=False)
    await guest.hang_up()

    assert await host.refusal("hand_over", member=guest.me) == "wrong_member"


async def test_a_spectator_can_reopen_the_lobby_once_the_players_have_left(tables):
    (host,) = await tables.table(players=1, bots=("easy",))
    watcher = await tables.join(host.code, "Watcher", watch=True)
    await host.do("leave")
    await host.hang_up()

    for command in ("end", "rematch", "sit", "start"):
        await watcher.do(command)

    assert watcher.state["you"] is not None


async def test_a_stranger_at_a_sleeping_match_can_in_time_end_it_but_never_take_a_hand(tables):
    host, _ = guests = await tables.table()
    stranger = await tables.join(host.code, "Stranger", watch=True)
    for guest in guests:
        await guest.hang_up()

    await tables.wait(900_000)

    assert await stranger.refusal("remove", member=1) == "not_host"
    await stranger.do("end")


async def test_a_deputy_can_give_away_the_absent_hosts_seat_but_not_their_table(tables):
    host, deputy = await tables.table(timing=NO_LIMIT)
    late = await tables.join(host.code, "Late", watch=True)
    await host.hang_up()
    await tables.wait(120_000)

    await deputy.do("remove", member=host.me)
    await deputy.do("give_seat", member=late.me, seat=0)

    host = await host.reconnect()
    assert (late.state["you"], host.state["you"], host.state["table"]["host"]) == (0, None, host.me)


async def test_a_silent_phone_is_counted_from_when_it_was_last_heard(tables):
    host, guest = await tables.table(timing=NO_LIMIT)
    await host.do("here")
    host.asleep = True

    await tables.wait(11_000)
    assert (guest.seat(0)["connected"], host.close_code) == (False, None)
    await tables.wait(49_000)
    assert guest.seat(0)["away"] == "disconnected"
    await tables.wait(60_000)
    assert guest.state["table"]["host"] == guest.me


async def test_a_phone_that_missed_one_ping_is_back_as_soon_as_it_is_heard(tables):
    host, guest = await tables.table(timing=NO_LIMIT)
    guest.asleep = True
    await tables.wait(11_000)

    guest.asleep = False
    await tables.wait(8000)

    assert (host.seat(1)["connected"], guest.close_code) == (True, None)


DAY = 86_400_000


async def club(tables):
    """A lobby whose three members have played a match. Player 2 has played a second one."""
    host, second, third = guests = await tables.table(players=3, options={"first_game": True})
    await play_on(guests)
    await second.do("sit_out")
    await host.do("start")
    await play_on([host, third])
    await host.do("rematch")
    return guests


def roles(guest):
    return guest.state["table"]["owner"], guest.state["table"]["host"]


async def test_the_table_of_an_owner_who_leaves_goes_to_the_member_with_most_matches(tables):
    host, second, third = await club(tables)
    stranger = await tables.join(host.code, "Stranger", watch=True)
    await second.hang_up()
    await third.hang_up()

    await host.do("leave")
    await tables.wait(120_000)

    assert roles(stranger) == (third.me, stranger.me)
    assert await stranger.refusal("close") == "not_owner"


async def test_an_owner_who_stays_away_for_thirty_days_loses_the_table_to_a_regular(tables):
    host, second, _ = guests = await club(tables)
    for guest in guests:
        await guest.hang_up()

    await tables.wait(29 * DAY)
    stranger = await tables.join(host.code, "Stranger", watch=True)
    await stranger.hang_up()
    await tables.wait(2 * DAY)
    stranger = await stranger.reconnect()
    assert stranger.state["table"]["owner"] == host.me

    assert roles(await second.reconnect()) == (second.me, second.me)


async def test_a_deputy_can_neither_gain_nor_grant_ownership(tables):
    host, *regulars = guests = await club(tables)
    for guest in guests:
        await guest.hang_up()
    deputy = await tables.join(host.code, "Stranger")
    await tables.wait(120_000)
    second_tab = await tables.join(host.code, "Player 0", claim=True)

    assert await deputy.refusal("approve", member=second_tab.me) == "not_owner"
    assert await deputy.refusal("merge", member=host.me, into=deputy.me) == "not_owner"
    for guest in guests:
        await deputy.do("remove", member=guest.me)

    assert [(await guest.reconnect()).me for guest in regulars] == [1, 2]
    assert roles(await host.reconnect()) == (host.me, host.me)


async def test_an_owner_who_left_a_match_has_the_controls_once_the_deputy_has_gone(tables):
    host, deputy = await tables.table()
    await host.do("leave")
    await host.hang_up()
    await deputy.do("end")
    await deputy.hang_up()

    host = await host.reconnect()
    await host.do("rematch")

    assert roles(host) == (host.me, host.me)


async def test_a_restart_changes_neither_the_deputy_nor_the_wait_for_one(tables):
    host, guest = await tables.table(timing=NO_LIMIT)
    await host.hang_up()
    await tables.wait(110_000)
    await tables.restart()
    guest = await guest.reconnect()
    assert roles(guest) == (host.me, host.me)

    await tables.wait(10_000)
    await guest.do("pause")
    await tables.restart()

    await (await guest.reconnect()).do("resume")


async def test_an_owner_whom_a_deputy_removed_takes_their_seat_back_and_plays_on(tables):
    host, deputy = await tables.table(timing=NO_LIMIT)
    await host.hang_up()
    await tables.wait(120_000)
    await deputy.do("remove", member=host.me)

    host = await host.reconnect()
    await host.do("take_back")
    await host.do("end")
    await host.do("start")

    assert host.names == ["Player 0", "Player 1"]


async def test_a_host_who_plays_on_keeps_the_controls_while_a_knock_goes_unanswered(tables):
    host, _ = guests = await tables.table(options={"rounds": 10})
    await host.do("configure", knock=True)
    await tables.join(host.code, "Ned", watch=True)
    began = tables.clock.time

    await play_on(guests, lambda _: tables.clock.time > began + 150_000)

    assert host.news == []


async def test_an_admin_can_hand_over_the_table_and_give_a_key_to_someone_locked_out(tables):
    host, guest = await tables.table(start=False)
    await host.do("configure", locked=True)
    await guest.do("leave")

    key = await tables.registry.ask(host.code, GiveKey(guest.me))
    await tables.registry.ask(host.code, GiveTable(guest.me))

    back = await tables.connect(host.code, await tables.registry.ask(host.code, Arrive(key)))
    assert roles(back) == (guest.me, guest.me)


async def test_a_player_on_a_spectators_device_is_not_stuck_behind_an_absent_host(tables):
    (host,) = await tables.table("rainbow", players=1, start=False)
    dad = await tables.join(host.code, "Dad", watch=True)
    await dad.do("add_companion", name="Lily")
    await host.do("start")
    await host.do("pause")
    await host.hang_up()

    await tables.wait(121_000)

    await dad.do("resume")
