"""A seat with no turn limit, and "Wait!"."""

import pytest

from tests.support.tables import play_on
from tests.tables.positions import arne_at, rainbow_bluff


async def test_an_untimed_seat_has_no_limit_and_the_others_keep_theirs(tables):
    host, other = await tables.table("rainbow")
    await host.do("set_untimed", member=host.me)
    await tables.wait(100_000)

    assert (other.state["version"], other.state["timer"]["total_ms"]) == (0, None)
    assert [seat["untimed"] for seat in other.state["seats"]] == [True, False]
    await play_on([host, other], until=lambda state: state["timer"]["mover"] == 1)
    assert other.state["timer"]["total_ms"] == 60_000


async def test_only_the_host_lifts_a_limit_and_it_outlasts_a_restart(tables):
    host, other = await tables.table()
    assert await other.refusal("set_untimed", member=other.me) == "not_host"
    await host.do("set_untimed", member=other.me)

    await tables.restart()

    assert (await other.reconnect()).seat()["untimed"]


async def test_a_limit_that_is_put_back_starts_afresh(tables):
    host, other = await tables.table()
    await host.do("set_untimed", member=host.me)
    await tables.wait(90_000)

    await host.do("set_untimed", member=host.me, untimed=False)

    assert other.state["timer"]["left_ms"] == 60_000


async def test_if_an_untimed_player_and_the_host_walk_off_someone_else_can_go_on(tables):
    host, slow, third = await tables.table(players=3, start=False)
    await host.do("set_untimed", member=slow.me)
    await host.do("configure", first=slow.me)
    await host.do("start")

    await tables.wait(300_000, until=lambda: third.state["table"]["host"] == third.me)
    await third.do("hold", member=slow.me)
    await tables.wait(3000)

    assert third.state["version"] > 0


async def test_wait_doubles_a_turn_once_whoever_asks(tables):
    mover, other = await tables.table()
    watcher = await tables.join(mover.code, "Wanda", watch=True)
    await tables.wait(50_000)

    await watcher.do("wait", timer=mover.state["timer"]["id"])

    timer = mover.state["timer"]
    assert (timer["left_ms"], timer["total_ms"]) == (70_000, 120_000)
    assert (timer["stretched_by"], timer.get("stretchable")) == (watcher.me, None)
    for guest in (mover, other, watcher):
        assert await guest.refusal("wait") == "already_stretched"
    await tables.wait(69_999)
    assert other.state["version"] == 0
    await tables.wait(1)
    assert other.state["stand_in"] == 0
    assert other.state["timer"]["stretchable"]


async def test_a_stretched_window_stays_open_and_does_not_tell_who_holds_a_black_card(tables):
    mover, other = await arne_at(tables, ["blue_1000", "stop"])
    await mover.do("act", action=mover.legal("discard")[0])
    await other.do("ready")
    await other.do("wait")
    await mover.do("ready")

    assert mover.state["timer"]["stretched"]
    assert "stretched_by" not in mover.state["timer"]
    await tables.wait(12_900)
    await other.do("act", action=other.legal("stop")[0])


@pytest.mark.parametrize("asked", ["before", "on its way"])
async def test_more_time_outlasts_a_black_card_and_ends_with_the_window(tables, asked):
    mover, other = await arne_at(tables, ["blue_1000", "stop"])
    await mover.do("act", action=mover.legal("discard")[0])
    window = mover.state["timer"]["id"]
    if asked == "before":
        await mover.do("wait", timer=window)
    await other.do("act", action=other.legal("stop")[0])
    if asked == "on its way":
        await mover.do("wait", timer=window)

    await tables.wait(12_900)
    assert (mover.state["timer"]["name"], mover.state["timer"]["stretched"]) == ("window", True)
    await tables.wait(200)
    assert mover.state["timer"]["stretchable"]
    assert await mover.refusal("wait", timer=window) == "too_late"


@pytest.mark.parametrize("asker", [1, 2])
async def test_wait_changes_no_races_order(tables, asker):
    _, slow, quick = guests = await rainbow_bluff(tables, lags=[0, 20, 300])
    await tables.wait(quick.saw(quick.state["version"]) + 1000 - tables.clock.time - 150)
    guests[asker].post("wait")
    think_ms = tables.clock.time - slow.saw(slow.state["version"])
    lost = slow.tap(slow.legal("challenge")[0])
    await tables.wait(quick.saw(quick.state["version"]) + think_ms - 10 - tables.clock.time)
    won = quick.tap(quick.legal("challenge")[0])

    assert (await quick.answer(won))["type"] == "ack"
    assert (await slow.answer(lost))["margin_ms"] == 10


async def test_a_card_that_is_shown_for_a_moment_cannot_be_kept_up(tables):
    _, other, _ = await rainbow_bluff(tables)
    claim = other.state["timer"]["id"]
    await other.do("act", action=other.legal("challenge")[0])

    assert "stretchable" not in other.state["timer"]
    assert await other.refusal("wait") == "nothing_to_stretch"
    assert await other.refusal("wait", timer=claim) == "too_late"


async def test_there_is_nothing_to_stretch_without_a_running_timer(tables):
    host, other = await tables.table(start=False)
    assert await other.refusal("wait") == "not_playing"
    await host.do("start")
    await host.do("pause")
    assert await other.refusal("wait") == "nothing_to_stretch"
    await host.do("resume")
    await host.do("set_untimed", member=host.me)
    assert await other.refusal("wait") == "nothing_to_stretch"
