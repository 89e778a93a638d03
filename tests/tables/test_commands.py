"""Every command gets one answer, and has at most one effect."""

import json

import pytest

from tests.support.venue import play_on
from tests.tables.positions import arne_at


def own_move(guest):
    return next(action for action in guest.state["legal"] if "turn" in action)


async def test_a_double_tap_under_lag_has_one_effect(venue):
    _, far = await arne_at(venue, ["red_50", "stop stop"], [0, 250])
    (stop,) = far.legal("stop")

    first, second = far.tap(stop), far.tap(stop)

    assert (await far.answer(first))["type"] == "ack"
    assert (await far.answer(second))["type"] == "refused"
    assert far.state["view"]["private"]["hand"] == ["stop"]


async def test_a_command_sent_again_while_it_is_held_is_answered_on_the_new_socket(venue):
    mover, _ = await venue.table(lags=[0, 250])
    action = own_move(mover)
    mover.post("act", id="once", action=action)
    await mover.hang_up()

    again = await mover.reconnect()

    assert await again.command("act", id="once", action=action) == {
        "type": "ack",
        "id": "once",
        "version": 1,
    }
    assert venue.rows("SELECT count(*) FROM actions") == [(1,)]


async def test_a_command_sent_again_gets_its_first_answer_even_after_a_restart(venue):
    (host,) = await venue.table(players=1, start=False)
    added = await host.do("add_bot", id="bot", level="easy")
    started = await host.do("start", id="start")
    action = own_move(host)
    acted = await host.do("act", id="act", action=action)

    await venue.restart()
    host = await host.reconnect()

    assert await host.command("add_bot", id="bot", level="easy") == added
    assert await host.command("start", id="start") == started
    assert await host.command("act", id="act", action=action) == acted
    assert (len(host.state["seats"]), host.state["version"]) == (2, 1)


async def test_a_refusal_is_repeated_even_once_the_command_would_work(venue):
    (host,) = await venue.table(players=1, start=False)
    refused = await host.command("start", id="early")
    await host.do("add_bot")

    assert await host.command("start", id="early") == refused
    assert host.state["status"] == "lobby"


async def test_two_members_may_use_the_same_id(venue):
    host, guest = await venue.table(start=False)

    await host.do("pick_colour", id="1", colour="green")
    await guest.do("pick_colour", id="1", colour="purple")

    assert [seat["colour"] for seat in host.state["seats"]] == ["green", "purple"]


async def test_over_a_whole_match_on_uneven_lines_each_command_is_answered_once(venue):
    guests = await venue.table(players=3, lags=[0, 80, 300])
    posted = {guest: [] for guest in guests}
    while guests[0].state["status"] == "playing":
        for guest in guests:
            posted[guest] += [guest.tap(action) for action in guest.state["legal"][-2:]]
        await venue.wait(700)
    await venue.wait(1000)

    for guest, ids in posted.items():
        answered = [frame["id"] for frame in guest.frames if frame.get("id") in ids]
        assert sorted(answered) == sorted(ids)
    acks = [
        f
        for guest, ids in posted.items()
        for f in guest.frames
        if f.get("id") in ids and f["type"] == "ack"
    ]
    assert venue.rows("SELECT count(*) FROM actions WHERE source = 'player'") == [(len(acks),)]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"type": "act", "action": {"kind": "expire"}}, "malformed"),
        ({"type": "act", "action": {"kind": "lay"}}, "malformed"),
        ({"type": "act", "action": "lay"}, "malformed"),
        ({"type": "act"}, "malformed"),
        ({"type": "dance"}, "malformed"),
        ({"type": "add_bot", "level": "genius"}, "malformed"),
        ({"type": "say", "text": "\ud800"}, "malformed"),
        ({"type": "say", "text": "x" * 9000}, "too_large"),
        ({"type": "add_bot"}, "not_in_lobby"),
        ({"type": "start"}, "still_playing"),
        ({"type": "ready"}, "nothing_to_skip"),
    ],
)
async def test_a_bad_command_is_refused_with_its_id_and_changes_nothing(venue, fields, code):
    host, guest = await venue.table()
    before = host.state, len(guest.frames)

    host.write(id="bad", **fields)

    assert (await host.answer("bad"))["code"] == code
    assert (host.state, len(guest.frames)) == before


@pytest.mark.parametrize(
    "text", ["", "[]", "{", json.dumps({"type": "start", "id": 7}), "[" * 5000]
)
async def test_a_frame_with_no_id_is_refused_without_one(venue, text):
    host, _ = await venue.table()

    host.table.hear(text)

    assert host.answers[None]["code"] == "malformed"
    assert host.close_code is None


async def test_only_the_seat_whose_move_it_is_may_make_it(venue):
    mover, other = await venue.table()
    spectator = await venue.join(mover.code, "Watcher", watch=True)
    admin = await venue.connect(mover.code, None)

    assert await other.refusal("act", action=own_move(mover)) == "not_your_turn"
    assert await spectator.refusal("act", action=own_move(mover)) == "not_seated"
    assert await admin.refusal("end") == "not_seated"
    assert (spectator.state["you"], spectator.state["legal"], spectator.state["version"]) == (
        None,
        [],
        0,
    )


async def test_nothing_is_told_before_it_is_committed(venue):
    guests = await venue.table("rainbow", options={"target": 1})

    def checking(send):
        def check_then_send(text):
            frame = json.loads(text)
            ((stored,),) = venue.rows("SELECT count(*) FROM actions")
            ((scores,),) = venue.rows("SELECT count(*) FROM round_scores")
            early.append(
                frame.get("version", 0) > stored or 2 * len(frame.get("rounds", ())) > scores
            )
            send(text)

        return check_then_send

    early = []
    guests[0].send = checking(guests[0].send)
    await play_on(guests)

    assert len(early) > 20
    assert not any(early)
