"""People come and go, and the table neither stalls nor ends."""

import pytest

from app.tables.runtime.capacity import sweep
from engine.refusal import Refusal
from tests.support.tables import play_on

NO_LIMIT = {"turn_ms": None}
DAY_MS = 86_400_000
PHASES = {
    "arne": ({"rounds": 2, "first_game": True}, ["turn", "answer", "window", "last_lap", "scores"]),
    "rainbow": ({"target": 40}, ["turn", "challenge", "reveal", "power", "round"]),
}


async def test_a_phone_that_slept_with_no_goodbye_wakes_to_its_seat_and_its_current_hand(tables):
    host, sleeper = await tables.table(timing=NO_LIMIT)
    sleeper.asleep = True

    await tables.wait(40_000)
    assert (host.seat(1)["connected"], host.seat(1)["away"]) == (False, None)
    await tables.wait(80_000)
    assert host.seat(1)["away"] == "disconnected"
    await play_on([host], until=lambda state: state["version"] >= 6)
    woken = await sleeper.reconnect()

    assert woken.state["you"] == 1
    assert woken.state["view"]["private"]["hand"] == list(tables.match(host).private(1).hand)
    await woken.do("take_back")
    assert (host.seat(1)["connected"], host.seat(1)["away"]) == (True, None)
    assert tables.rows("SELECT seat, change, reason FROM seat_changes ORDER BY n") == [
        (1, "seat_held", "disconnected"),
        (1, "seat_taken_back", None),
    ]


async def test_two_tabs_share_a_seat_and_closing_the_older_leaves_the_player_present(tables):
    older, guest = await tables.table(timing=NO_LIMIT)
    newer = await older.reconnect()
    await older.do("act", action=older.state["legal"][0])
    assert newer.state["version"] == 1

    await older.hang_up()
    await tables.wait(200_000)

    assert (guest.seat(0)["connected"], guest.seat(0)["away"]) == (True, None)
    assert (newer.close_code, guest.state["table"]["host"]) == (None, 0)


async def test_one_tab_too_many_closes_the_oldest_for_good(tables):
    oldest, _ = await tables.table()

    tabs = [await oldest.reconnect() for _ in range(4)]

    assert (oldest.parting, oldest.close_code) == ("replaced", 4000)
    assert not any(tab.close_code for tab in tabs)


async def test_after_two_missed_turns_a_bot_holds_the_seat_until_its_player_acts(tables):
    host, idler = await tables.table("rainbow", options={"target": 500})

    await play_on([host], until=lambda state: state["seats"][1]["away"])

    assert tables.rows("SELECT seat FROM actions WHERE source = 'stand_in'") == [(1,), (1,)]
    await play_on([host], until=lambda _: idler.state["legal"])
    await idler.do("act", action=idler.state["legal"][0])
    assert host.news == [("seat_held", "Player 1"), ("seat_taken_back", "Player 1")]


@pytest.mark.parametrize("going", ["leaves", "is removed", "idles"])
@pytest.mark.parametrize(("game", "phase"), [(g, p) for g in PHASES for p in PHASES[g][1]])
async def test_play_goes_on_whenever_a_player_goes(tables, game, phase, going):
    timing = {"turn_ms": 3000} if going == "idles" else NO_LIMIT
    host, goer = await tables.table(game, options=PHASES[game][0], timing=timing)

    def in_phase(state):
        return state["timer"]["name"] == phase and state["timer"]["mover"] != 0

    await play_on([host, goer], until=in_phase, seed=3)
    version = host.state["version"]
    if going == "leaves":
        await goer.do("leave")
    elif going == "is removed":
        await host.do("remove", member=goer.me)

    await play_on([host], until=lambda state: state["version"] >= version + 8 or state["result"])


async def test_one_who_left_can_take_the_seat_back_but_one_who_was_removed_cannot(tables):
    host, leaver, removed = await tables.table(players=3)
    await leaver.do("leave")
    await leaver.hang_up()
    await host.do("remove", member=removed.me)

    await (await leaver.reconnect()).do("take_back")

    assert [seat["away"] for seat in host.state["seats"]] == [None, None, "removed"]
    with pytest.raises(Refusal, match="removed"):
        await removed.reconnect()


async def test_the_host_can_let_a_bot_play_for_someone_and_a_player_for_themselves(tables):
    host, guest = await tables.table(timing=NO_LIMIT, options={"first_game": True})

    await host.do("hold", member=host.me)
    await guest.do("hold", member=guest.me)
    await tables.wait(3_600_000, until=lambda: host.state["result"])

    assert host.state["result"]["ending"] == "finished"


async def test_a_bots_seat_can_go_to_a_spectator_but_a_persons_cannot(tables):
    host, _ = await tables.table(bots=("easy",))
    late = await tables.join(host.code, "Late", watch=True)

    assert await host.refusal("give_seat", member=late.me, seat=2) == "wrong_member"
    await host.do("give_seat", member=late.me, seat=1)

    assert late.state["view"]["private"]["hand"] == list(tables.match(host).private(1).hand)
    assert tables.rows("SELECT name, bot FROM match_players WHERE seat = 1") == [("Late", None)]
    await tables.wait(30_000)
    assert tables.rows("SELECT * FROM actions WHERE source = 'bot'") == []


@pytest.mark.parametrize("start", [False, True], ids=["in the lobby", "mid-match"])
async def test_a_host_who_is_gone_for_two_minutes_has_a_deputy_until_they_return(tables, start):
    host, guest = await tables.table(start=start, timing=NO_LIMIT)
    await host.hang_up()

    await tables.wait(119_000)
    assert await guest.refusal("configure", locked=True) == "not_host"
    await tables.wait(1000)
    await guest.do("configure", locked=True)
    host = await host.reconnect()

    assert await guest.refusal("configure", locked=False) == "not_host"
    await host.do("configure", locked=False)


async def test_a_deputy_cannot_take_the_table_for_good(tables):
    host, deputy, third = await tables.table(players=3, start=False)
    await host.hang_up()
    await tables.wait(120_000)

    await deputy.do("remove", member=host.me)
    await deputy.do("hand_over", member=third.me)
    assert deputy.state["table"]["host"] == third.me
    host = await host.reconnect()

    assert (host.state["table"]["host"], host.state["you"]) == (host.me, None)


async def test_a_host_who_leaves_the_lobby_passes_the_role_on_at_once(tables):
    host, guest = await tables.table(start=False)

    await host.do("leave")

    await guest.do("add_bot")
    assert guest.state["you"] == 0


async def test_with_only_a_spectator_the_table_sleeps_and_wakes_where_it_was(tables):
    (host,) = await tables.table(players=1, bots=("hard", "hard"))
    spectator = await tables.join(host.code, "Watcher", watch=True)
    view = host.state["view"]

    await host.hang_up()
    await tables.wait(600_000)

    assert (spectator.state["paused"], spectator.state["version"]) == ("asleep", 0)
    assert await spectator.refusal("end") == "not_host"
    host = await host.reconnect()
    assert (host.state["paused"], host.state["view"], host.seat()["away"]) == (None, view, None)


async def test_a_table_that_nobody_uses_is_unloaded_and_comes_back_whole(tables):
    guests = await tables.table()
    await play_on(guests, until=lambda state: state["version"] >= 9)
    for guest in guests:
        await guest.hang_up()

    await tables.wait(70_000)

    assert (tables.registry.loaded, tables.clock.alarms) == ({}, [])
    assert (await guests[1].reconnect()).state["view"] == guests[1].state["view"]


async def test_forgotten_lobbies_are_deleted_and_forgotten_matches_kept_as_abandoned(tables):
    lobby, match, in_use = [
        (await tables.table(players=1, bots=("easy",), start=start))[0]
        for start in (False, True, False)
    ]
    await lobby.hang_up()
    await match.hang_up()
    await sweep(tables.registry, tables.database, tables.clock.date() - DAY_MS)
    assert len(tables.rows("SELECT code FROM tables")) == 3

    await tables.wait(100_000)
    await sweep(tables.registry, tables.database, tables.clock.date() - 50_000)

    assert set(tables.rows("SELECT code FROM tables")) == {(match.code,), (in_use.code,)}
    assert tables.rows("SELECT status FROM matches") == [("abandoned",)]
    with pytest.raises(Refusal, match="No table"):
        await lobby.reconnect()


async def test_a_lobby_is_not_swept_under_a_host_who_only_watches(tables):
    (host,) = await tables.table(players=1, start=False)
    await host.do("stand")
    await tables.wait(100_000)

    await sweep(tables.registry, tables.database, tables.clock.date() - 50_000)

    assert (host.close_code, tables.rows("SELECT code FROM tables")) == (None, [(host.code,)])


@pytest.mark.parametrize("again", ["rematch", "start"])
async def test_a_host_who_left_but_asks_for_another_match_keeps_their_seat(tables, again):
    (host,) = await tables.table(players=1, bots=("easy",))
    for command in ("leave", "end", again):
        await host.do(command)

    assert (host.close_code, host.seat()["away"]) == (None, None)
