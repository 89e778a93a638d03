"""Who is dealt in, when some are missing or there are more people than seats."""

import pytest

from tests.support.tables import play_on

SHORT = {"first_game": True}


def places(guest):
    return [(seat["name"], seat["colour"]) for seat in guest.state["seats"]]


async def test_whoever_is_missing_sits_out_and_gets_their_place_and_colour_back(tables):
    host, first, second, last = await tables.table(players=4, start=False)
    before = places(host)
    await first.hang_up()
    await second.hang_up()
    assert host.state["table"]["lineup"] == [host.me, last.me]

    await host.do("start")
    assert places(host) == [before[0], before[3]]
    await tables.restart()
    host = await host.reconnect()
    await host.do("end")
    await host.do("rematch")

    assert places(host) == before
    assert (await second.reconnect()).state["you"] == 2


@pytest.mark.parametrize("fields", [{}, {"present": True}, {"present": False}])
async def test_a_match_starts_only_once_enough_players_are_connected(tables, fields):
    host, guest = await tables.table(start=False)
    await guest.hang_up()

    assert host.state["table"]["blocker"]["code"] == "too_few_players"
    assert await host.refusal("start", **fields) == "too_few_players"
    await guest.reconnect()
    assert host.state["table"]["blocker"] is None
    await host.do("start", **fields)

    assert host.names == ["Player 0", "Player 1"]


async def test_one_who_sits_out_misses_one_match_only(tables):
    host, resting, _ = await tables.table(players=3)
    await resting.do("sit_out")
    dealt = []

    for _ in range(2):
        await host.do("end")
        await host.do("start")
        dealt.append(host.names)

    assert dealt == [["Player 0", "Player 2"], ["Player 0", "Player 1", "Player 2"]]


async def test_seven_people_take_turns_at_six_seats(tables):
    guests = await tables.table(players=6, start=False)
    guests.append(await tables.join(guests[0].code, "Player 6", queue=True))
    host, out = guests[0], []

    for _ in range(7):
        promised = set(host.state["table"]["lineup"])
        await host.do("start")
        assert {seat["member"] for seat in host.state["seats"]} == promised
        out += host.state["table"]["queue"]
        await play_on(guests, lambda state: state["version"] >= 6)
        await host.do("end")

    assert sorted(out) == [guest.me for guest in guests]


async def test_the_winner_stays_if_the_host_chooses_so(tables):
    guests = await tables.table(players=6, options=SHORT)
    host, late = guests[0], await tables.join(guests[0].code, "Late", queue=True)
    await play_on(guests)
    winner = guests[host.state["result"]["winners"][0]]
    await host.do("rematch")
    order = sorted((guest.me for guest in guests), key=lambda member: member != winner.me)
    await host.do("arrange", order=order)
    assert winner.me not in host.state["table"]["lineup"]

    await host.do("configure", rotation="winner_stays")
    await host.do("start")

    assert None not in (winner.state["you"], late.state["you"])


async def test_a_bot_makes_way_for_a_latecomer(tables):
    (host,) = await tables.table(players=1, bots=("easy",) * 5)
    late = await tables.join(host.code, "Late", watch=True)
    await late.do("sit")
    await host.do("end")

    await host.do("start")

    assert [seat["bot"] for seat in host.state["seats"]] == [None, *["easy"] * 4, None]


async def test_a_new_name_follows_the_rules_of_joining_and_reaches_the_match(tables):
    host, guest = await tables.table()

    assert await guest.refusal("rename", name=" player  0") == "name_taken"
    assert await guest.refusal("rename", name="x" * 25) == "text_too_long"
    await guest.do("rename", name="PLAYER 1")
    await guest.do("rename", name=" Zoé ")

    assert host.names == ["Player 0", "Zoé"]
    assert tables.rows("SELECT search_name FROM match_players WHERE seat = 1") == [("zoe",)]


async def test_the_title_is_kept_and_shown_on_the_invitation(tables):
    (host,) = await tables.table(players=1, start=False)

    assert await host.refusal("configure", title="x" * 41) == "text_too_long"
    await host.do("configure", title=" <b>Sundays</b> ")

    assert (await tables.registry.glance(host.code)).title == "<b>Sundays</b>"
    await host.do("configure", title="")
    assert host.state["table"]["title"] == ""


async def test_each_game_keeps_its_options_when_the_table_switches(tables):
    (host,) = await tables.table(players=1, start=False, options={"rounds": 7})

    await host.do("configure", game="rainbow", options={"target": 33})
    await host.do("configure", game="arne")
    assert host.state["table"]["options"]["rounds"] == 7
    await host.do("configure", game="rainbow")
    assert host.state["table"]["options"]["target"] == 33


async def test_a_match_that_is_ended_at_once_costs_nobody_their_turn(tables):
    host, *_ = guests = await tables.table(players=6)
    guests += [await tables.join(host.code, f"Late {n}", queue=True) for n in range(2)]
    assert {guest.me for guest in guests[6:]} < set(host.state["table"]["lineup"])
    await play_on(guests, lambda state: state["version"] >= 6)
    dealt = []

    for _ in range(3):
        await host.do("end")
        await host.do("start")
        dealt.append(sorted(host.names))

    assert dealt == [dealt[0]] * 3
    assert {"Late 0", "Late 1"} < set(dealt[0])


async def test_switching_to_a_game_with_fewer_seats_queues_the_extra_people(tables):
    host, absent, *_, last = await tables.table("rainbow", 8, start=False)
    await absent.hang_up()

    await host.do("configure", game="arne")

    assert (len(host.names), host.state["table"]["queue"]) == (6, [last.me, absent.me])
