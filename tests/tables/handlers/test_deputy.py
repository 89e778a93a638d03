"""A table is never stuck behind a host who is not there, or not looking."""

import pytest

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
