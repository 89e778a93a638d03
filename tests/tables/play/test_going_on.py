"""Ending a reaction window early, and the bots that react within one."""

from engine.arne.actions import Stop
from engine.arne.bots.plain import PlainBot
from tests.engine.arne.position import position
from tests.support.tables import play_on
from tests.tables.positions import arne_at, show


async def in_a_window(tables, players=3):
    guests = await arne_at(tables, ["blue_1000", *["stop"] * (players - 1)])
    await guests[0].do("act", action=guests[0].legal("discard")[0])
    return guests


async def test_a_window_closes_once_every_player_has_said_go_on_even_one_who_reloads(tables):
    mover, other, reloading = await in_a_window(tables)
    assert (mover.state["timer"]["skippable"], mover.state["timer"]["discreet"]) == (True, True)
    await mover.do("ready")
    await other.do("ready")

    await reloading.hang_up()
    await tables.wait(1000)
    assert mover.state["timer"]["name"] == "window"
    await (await reloading.reconnect()).do("ready")
    await tables.wait(10)

    assert mover.state["timer"]["mover"] == 1


async def test_nobody_is_shown_who_has_said_go_on(tables):
    mover, other, _ = await in_a_window(tables)
    sent = len(other.texts)

    await mover.do("ready")

    assert len(other.texts) == sent
    newcomer = await tables.join(mover.code, "Watcher", watch=True)
    assert [seat["ready"] for seat in newcomer.state["seats"]] == [False] * 3


async def test_a_black_card_asks_everyone_again_and_a_late_go_on_skips_nothing(tables):
    mover, other = await in_a_window(tables, 2)
    first = mover.state["timer"]["id"]
    await mover.do("ready", timer=first)
    await other.do("act", action=other.legal("stop")[0])

    await mover.do("ready", timer=first)
    await other.do("ready", timer=other.state["timer"]["id"])
    await tables.wait(2000)

    assert (mover.state["version"], mover.state["timer"]["name"]) == (2, "window")


async def after_going_on(tables, bots_hand):
    """What follows a lone person's Go on, and how soon."""
    (host,) = await tables.table(players=1, bots=("hard",))
    match = tables.registry.loaded[host.code].context.match
    match.engine = position(["blue_1000", bots_hand]).match
    await show([host])
    await host.do("act", action=host.legal("discard")[0])
    since = tables.clock.time
    await host.do("ready")
    await tables.wait(3000, until=lambda: host.state["version"] == 2)
    return host.state["events"][0]["kind"], tables.clock.time - since


async def test_a_bots_reaction_comes_first_and_just_when_the_window_would_have_closed(
    tables, monkeypatch
):
    def stop_in_a_window(self, view, legal):
        stops = [action for action in legal if isinstance(action, Stop)]
        return stops[0] if stops and view.public.phase == "window" else None

    monkeypatch.setattr(PlainBot, "choose", stop_in_a_window)

    reaction, reacted_ms = await after_going_on(tables, "stop")
    expiry, closed_ms = await after_going_on(tables, "red_50")

    assert (reaction, expiry) == ("stopped", "turn_started")
    assert reacted_ms == closed_ms < 10


async def test_bots_answer_a_bluff_at_once_when_no_person_is_left_to_race(tables):
    (host,) = await tables.table("rainbow", 1, bots=("normal",) * 3, options={"target": 500})
    await play_on([host], until=lambda state: host.legal("believe") and state["events"])

    await host.do("act", action=host.legal("believe")[0])
    await tables.wait(10)

    assert host.state["timer"]["name"] != "challenge"
