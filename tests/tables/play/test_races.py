"""Races at a live table. The quicker hand is always on the slower line."""

import pytest

from tests.tables.positions import arne_at, next_bluff, rainbow_bluff

FAR = 250


async def race(*runners):
    """Each (guest, action, thinking time) taps that long after seeing the table. The answers."""
    tables, ids = runners[0][0].tables, {}
    for guest, action, think_ms in runners:
        # Each tap answers the state that the race began with, whatever has arrived since.
        seen = guest.state["version"]
        tap_at = guest.saw(seen) + think_ms
        assert tap_at >= tables.clock.time

        def tap(guest=guest, action=action, seen=seen, think_ms=think_ms):
            ids[guest] = guest.post("act", action=action, seen=seen, think_ms=think_ms)

        tables.clock.call_at(tap_at, tap)
    await tables.wait(60_000, until=lambda: len(ids) == len(runners))
    answers = [await guest.answer(ids[guest]) for guest, *_ in runners]
    await tables.wait(FAR)
    return answers


def hand(guest):
    return guest.state["view"]["private"]["hand"]


ARNE_RACES = {
    "two thieves on one card": ("thief", "steal_discard", "thief", "steal_discard"),
    "two thieves on one stack": ("thief", "steal_stack", "thief", "steal_stack"),
    "crash before thief": ("crash", "crash", "thief", "steal_stack"),
    "thief before crash": ("thief", "steal_stack", "crash", "crash"),
}


@pytest.mark.parametrize("cards", ARNE_RACES.values(), ids=ARNE_RACES)
async def test_the_quicker_black_card_wins_and_the_slower_is_kept(tables, cards):
    quick_card, quick_kind, slow_card, slow_kind = cards
    hands = ["red_50", quick_card, slow_card, "red_100"]
    rows = {"red": "yellow_500+chameleon"}
    bystander, far, near, _ = await arne_at(
        tables, hands, [0, FAR, 0, 0], rows=rows, discards="red_1000"
    )

    won, lost = await race(
        (far, far.legal(quick_kind)[0], 2000), (near, near.legal(slow_kind)[0], 2030)
    )

    assert won["type"] == "ack"
    assert (lost["code"], lost["by"], lost["margin_ms"]) == ("beaten", 1, 30)
    assert hand(near) == [slow_card]
    assert not [frame for frame in bystander.frames + far.frames if frame["type"] == "refused"]
    assert tables.rows("SELECT winner, loser, loser_moment - winner_moment FROM races") == [
        (1, 2, 30)
    ]


@pytest.mark.parametrize(
    ("white", "kind", "black", "reaction"),
    [
        ("change_chairs", "change_chairs", "crash", "crash"),
        ("blue_50", "discard", "thief", "steal_discard"),
    ],
)
@pytest.mark.parametrize("white_is_quicker", [True, False])
async def test_a_black_card_races_the_turns_white_card(
    tables, white, kind, black, reaction, white_is_quicker
):
    lags, thinks = ([FAR, 0], [2000, 2030]) if white_is_quicker else ([0, FAR], [2030, 2000])
    layout = {"rows": {"red": "red_500"}, "discards": "red_1000"}
    mover, rival = await arne_at(tables, [white, black], lags, **layout)

    moved, reacted = await race(
        (mover, mover.legal(kind)[0], thinks[0]), (rival, rival.legal(reaction)[0], thinks[1])
    )

    assert moved["type"] == "ack"
    if white_is_quicker:
        assert (reacted["code"], reacted["by"], reacted["margin_ms"]) == ("beaten", 0, 30)
        assert hand(rival) == [black]
    else:
        assert reacted["version"] < moved["version"]


async def test_two_stops_both_stand_in_their_true_order(tables):
    mover, near, far = await arne_at(tables, ["red_50", "stop", "stop"], [0, 0, FAR])

    answers = await race((far, far.legal("stop")[0], 2000), (near, near.legal("stop")[0], 2030))

    assert [answer["version"] for answer in answers] == [1, 2]
    assert mover.state["view"]["public"]["owed"] == [2, 1]


@pytest.mark.parametrize("kind", ["steal_discard", "steal_stack", "crash", "stop"])
async def test_a_black_card_played_in_time_on_a_slow_line_beats_the_closing_window(tables, kind):
    hands = ["blue_1000", "thief crash stop"]
    rows = {"red": "blue_500+chameleon"}
    mover, far = await arne_at(tables, hands, [0, FAR], rows=rows, draw_pile="red_50")
    await mover.do("act", action=mover.legal("discard")[0])
    await tables.wait(FAR)

    (answer,) = await race((far, far.legal(kind)[0], far.state["timer"]["total_ms"] - 5))

    assert answer["type"] == "ack"
    assert far.state["timer"]["name"] == "window"


async def test_a_black_card_played_after_the_last_window_is_too_late(tables):
    mover, far = await arne_at(tables, ["blue_1000", "thief"], [0, FAR], draw_pile="red_50 red_50")
    tables.match(mover).state.direction = 2  # so that the last lap will start with the mover
    tables.match(mover).state.draw_pile.pop()
    await mover.do("act", action=mover.legal("discard")[0])
    await tables.wait(FAR)

    (answer,) = await race((far, far.legal("steal_discard")[0], far.state["timer"]["total_ms"] + 5))

    assert answer["code"] == "too_late"
    assert hand(far) == ["thief"]


async def test_of_two_challenges_the_quicker_counts(tables):
    _, near, far = await rainbow_bluff(tables, lags=[0, 0, FAR])
    (challenge,) = far.legal("challenge")

    won, lost = await race((far, challenge, 900), (near, challenge, 930))

    assert won["type"] == "ack"
    assert (lost["code"], lost["by"], lost["margin_ms"]) == ("beaten", 2, 30)
    assert near.state["view"]["public"]["challenger"] == 2


@pytest.mark.parametrize(("think_ms", "outcome"), [(4995, None), (5005, "too_late")])
async def test_a_challenge_counts_by_when_it_was_made_not_when_it_came(tables, think_ms, outcome):
    _, far = await rainbow_bluff(tables, 2, lags=[0, FAR])

    (answer,) = await race((far, far.legal("challenge")[0], think_ms))

    assert answer.get("code") == outcome


async def test_when_everyone_believes_at_once_all_count(tables):
    bluffer, *others = await rainbow_bluff(tables, 5, lags=[0, 0, 0, 40, FAR])
    version = bluffer.state["version"]

    answers = await race(*((guest, guest.legal("believe")[0], 900) for guest in others))

    assert sorted(answer["version"] - version for answer in answers) == [1, 2, 3, 4]
    assert bluffer.state["timer"]["name"] != "challenge"


async def test_a_challenge_that_comes_after_the_next_bluff_began_does_not_hit_it(tables):
    guests = await rainbow_bluff(tables)
    (stale,) = guests[1].legal("challenge")
    await next_bluff(guests)
    version = guests[0].state["version"]

    assert await guests[1].refusal("act", action=stale)
    assert guests[0].state["version"] == version
    assert guests[0].state["timer"]["name"] == "challenge"


@pytest.mark.parametrize(("late_ms", "winner"), [(550, "liar"), (650, "honest")])
async def test_a_client_that_lies_about_thinking_gains_600_ms_and_no_more(tables, late_ms, winner):
    hands = ["red_50", "thief", "thief"]
    _, liar, honest = await arne_at(tables, hands, [0, 10, 0], discards="red_1000")
    (steal,) = liar.legal("steal_discard")
    await tables.wait(1000)

    liar.asleep, seen = True, liar.state["version"]
    taps = {"honest": (honest, honest.tap(steal))}
    await tables.wait(late_ms)
    taps["liar"] = liar, liar.tap(steal, seen=seen, think_ms=0)

    answers = {name: await guest.answer(tap) for name, (guest, tap) in taps.items()}
    assert {name: each.get("code") for name, each in answers.items()} == {
        name: None if name == winner else "beaten" for name in taps
    }


@pytest.mark.parametrize("lag_ms", [0, 40, 250, 580, 1900])
async def test_a_move_is_held_for_the_slowest_rivals_round_trip_up_to_the_cap(tables, lag_ms):
    mover, _, _ = await arne_at(tables, ["red_50", "crash", "crash"], [0, lag_ms, 0])
    await tables.wait(5000)
    tapped_at = tables.clock.time

    await mover.do("act", action=mover.legal("lay")[0])

    assert tables.clock.time - tapped_at == pytest.approx(min(lag_ms, 600), abs=1)


@pytest.mark.parametrize("at_once", [False, True], ids=["a page", "a released client"])
async def test_a_lag_spike_in_the_race_itself_loses_nothing_and_slows_nothing_after(
    tables, at_once
):
    mover, spiky, steady = await arne_at(
        tables, ["red_50 stop", "thief", "thief"], [0, 10, 0], discards="red_1000"
    )
    (steal,) = spiky.legal("steal_discard")
    spiky.pongs_at_once, spiky.lag_ms = at_once, 500

    won, lost = await race((spiky, steal, 2000), (steady, steal, 2010))
    spiky.lag_ms = 10
    await mover.do("act", action=mover.legal("stop")[0])
    await tables.wait(500)
    tapped_at = tables.clock.time
    await mover.do("act", action=mover.legal("lay")[0])

    assert (won["type"], lost["code"], lost["margin_ms"]) == ("ack", "beaten", 10)
    assert tables.clock.time - tapped_at <= 11


async def test_a_rival_who_was_shown_the_table_late_still_gets_their_time(tables):
    mover, late, steady = await arne_at(tables, ["blue_1000", "thief", "thief"], [0, 10, 0])
    late.lag_ms = 400
    discard = mover.post("act", action=mover.legal("discard")[0])
    await mover.answer(discard)
    late.lag_ms = 10
    await tables.wait(200)
    (steal,) = late.legal("steal_discard")

    won, lost = await race((late, steal, 900), (steady, steal, 910))

    assert (won["type"], lost["code"]) == ("ack", "beaten")


async def test_a_silent_phone_costs_one_hold_until_it_answers_again(tables):
    mover, phone = await arne_at(tables, ["red_50 stop stop stop", "crash"], [0, 10])

    async def held_ms():
        began = tables.clock.time
        await mover.do("act", action=(mover.legal("lay") or mover.legal("stop"))[0])
        return round(tables.clock.time - began)

    phone.asleep = True
    assert [await held_ms(), await held_ms(), await held_ms()] == [600, 0, 0]
    phone.write(type="pong", n=phone.asks[-1]["n"])
    await tables.wait(10)
    assert await held_ms() == 600


async def test_a_rival_on_a_wire_is_waited_for_without_being_asked(tables):
    _, wired, other = await arne_at(
        tables, ["red_50", "thief", "thief"], [0, 1, 0], discards="red_1000"
    )
    (steal,) = wired.legal("steal_discard")

    won, lost = await race((wired, steal, 900.8), (other, steal, 901.1))

    assert (won["type"], lost["code"], wired.asks) == ("ack", "beaten", [])


async def test_the_winner_hears_of_a_challenge_that_they_beat_and_never_of_a_black_card(tables):
    bluffer, near, far = await rainbow_bluff(tables, lags=[0, 0, FAR])
    (challenge,) = far.legal("challenge")
    await race((far, challenge, 900), (near, challenge, 930))
    _, quick, slow = await arne_at(tables, ["red_50", "thief", "thief"], discards="red_1000")
    (steal,) = quick.legal("steal_discard")
    await race((quick, steal, 900), (slow, steal, 930))

    def notices(guest):
        return [(f["code"], f["by"], f["margin_ms"]) for f in guest.frames if f["type"] == "notice"]

    assert notices(far) == [("won_race", near.state["you"], 30)]
    assert notices(bluffer) == notices(near) == notices(quick) == []


async def test_a_slow_line_is_not_waited_for_when_all_can_see_that_it_cannot_act(tables):
    mover, _ = await arne_at(tables, ["red_50", ""], [0, FAR])
    tapped_at = tables.clock.time

    await mover.do("act", action=mover.legal("lay")[0])

    assert tables.clock.time == tapped_at
