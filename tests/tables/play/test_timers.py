"""Windows, turn limits, pauses, and the bots that play within them."""

import pytest

from engine import games
from tests.support.tables import play_on
from tests.tables.positions import arne_at, rainbow_bluff

ONE_ROUND = {"arne": {"first_game": True}, "rainbow": {"target": 1}}


async def test_a_window_runs_from_when_it_is_shown_and_a_black_card_starts_it_again(tables):
    mover, other = await arne_at(tables, ["blue_1000", "stop"])
    await mover.do("act", action=mover.legal("discard")[0])
    await tables.wait(2999)
    assert other.state["timer"]["name"] == "window"

    await other.do("act", action=other.legal("stop")[0])
    await tables.wait(2999)
    assert other.state["version"] == 2
    await tables.wait(1)

    assert tables.rows("SELECT seat, action, source FROM actions WHERE version = 3") == [
        (None, '{"kind":"expire"}', "timer")
    ]


async def test_a_black_card_in_a_turn_gives_the_mover_no_more_time(tables):
    mover, other = await arne_at(tables, ["red_50", "stop"])
    await tables.wait(40_000)

    await other.do("act", action=other.legal("stop")[0])

    assert mover.state["timer"]["left_ms"] == 20_000


async def test_when_a_turn_runs_out_a_stand_in_makes_that_move_and_spends_no_black_card(tables):
    mover, other = await arne_at(tables, ["red_50 thief", "blue_50"], discards="red_1000")
    (late,) = mover.legal("lay")

    await tables.wait(60_000)

    assert tables.rows("SELECT seat, source FROM actions") == [(0, "stand_in")]
    assert (other.state["stand_in"], mover.seat()["away"]) == (0, None)
    assert mover.state["view"]["private"]["hand"] == ["thief"]
    assert await mover.refusal("act", action=late) == "too_late"


async def test_with_no_turn_limit_the_table_waits(tables):
    host, _ = await tables.table(timing={"turn_ms": None})

    await tables.wait(600_000)

    assert (host.state["version"], host.state["timer"]["left_ms"]) == (0, None)


async def test_a_pause_stops_moves_timers_and_bots_and_costs_nobody_time(tables):
    (host,) = await tables.table(players=1, bots=("hard",))
    action = host.state["legal"][0]
    await tables.wait(10)

    await host.do("pause")
    await tables.wait(300_000)

    assert (host.state["paused"], host.state["version"], host.state["legal"]) == ("host", 0, [])
    assert await host.refusal("act", action=action) == "paused"
    await host.do("resume")
    assert host.state["timer"]["left_ms"] == 60_000


async def test_the_score_sheet_closes_as_soon_as_every_connected_player_is_ready(tables):
    host, guest, absent = await tables.table(players=3, options={"rounds": 2, "first_game": True})
    await play_on([host, guest, absent], until=lambda state: state["rounds"])
    await absent.hang_up()

    await host.do("ready")
    await tables.wait(100)
    assert [seat["ready"] for seat in guest.state["seats"]] == [True, False, False]
    await guest.do("ready")
    await tables.wait(2)

    assert not host.state["timer"]["skippable"]
    assert not any(seat["ready"] for seat in host.state["seats"])


async def test_after_a_restart_a_window_starts_afresh_once_the_players_are_back(tables):
    guests = await rainbow_bluff(tables)
    before = guests[0].state["view"]
    await tables.wait(4000)

    await tables.restart()
    first = await guests[0].reconnect()
    await tables.wait(9000)
    assert (first.state["paused"], first.state["timer"]["left_ms"]) == ("gathering", None)
    for guest in guests[1:]:
        await guest.reconnect()

    assert (first.state["view"], first.state["timer"]["left_ms"]) == (before, 5000)


async def test_after_a_restart_those_who_stay_away_are_waited_for_ten_seconds(tables):
    host, _ = await tables.table()

    await tables.restart()
    host = await host.reconnect()
    await tables.wait(10_000)

    assert (host.state["paused"], host.state["timer"]["left_ms"]) == (None, 60_000)


@pytest.mark.parametrize("game", games.names())
async def test_stand_ins_alone_bring_a_match_to_its_end(tables, game, monkeypatch):
    monkeypatch.setattr("app.tables.handlers.absence.MISSES_BEFORE_HELD", 10**6)
    host, _ = await tables.table(game, options=ONE_ROUND[game], timing={"turn_ms": 200})

    await tables.wait(3_600_000, until=lambda: host.state["status"] == "over")

    assert host.state["result"]["ending"] == "finished"
    assert set(tables.rows("SELECT source FROM actions")) == {("stand_in",), ("timer",)}


@pytest.mark.parametrize(("pace", "least", "most"), [("normal", 1600, 2401), ("quick", 960, 1441)])
async def test_a_bot_reacts_in_a_time_that_a_person_can_beat(tables, pace, least, most):
    (host,) = await tables.table("rainbow", 1, bots=("hard",), options={"target": 500})
    await host.do("configure", pace=pace)
    await play_on([host], until=lambda _: host.legal("bluff"))
    await host.do("act", action=host.legal("bluff")[0])
    version, asked_at = host.state["version"], tables.clock.time

    await tables.wait(5000, until=lambda: host.state["version"] > version)

    assert least <= tables.clock.time - asked_at <= most
    assert tables.rows("SELECT source FROM actions WHERE version = :v", v=version + 1) == [("bot",)]


async def test_bots_play_black_cards_out_of_turn(tables):
    (host,) = await tables.table(players=1, bots=("hard", "normal"))

    await play_on([host])

    states = [frame for frame in host.frames if frame["type"] == "state" and frame["timer"]]
    movers = {state["version"] + 1: state["timer"]["mover"] for state in states}
    plays = tables.rows("SELECT version, seat FROM actions WHERE source = 'bot'")
    assert any(movers[version] != seat for version, seat in plays)


async def test_a_match_that_never_ends_is_closed(tables, monkeypatch):
    monkeypatch.setattr("app.tables.handlers.lifecycle.MAX_ACTIONS", 10)
    guests = await tables.table()

    await play_on(guests)

    assert (guests[0].state["version"], guests[0].state["result"]["ending"]) == (10, "too_long")
