"""Every command gets one answer, and has at most one effect."""

import json

import pytest

from tests.support.tables import play_on
from tests.tables.positions import arne_at


def own_move(guest):
    return next(action for action in guest.state["legal"] if "turn" in action)


async def test_a_double_tap_under_lag_has_one_effect(tables):
    _, far = await arne_at(tables, ["red_50", "stop stop"], [0, 250])
    (stop,) = far.legal("stop")

    first, second = far.tap(stop), far.tap(stop)

    assert (await far.answer(first))["type"] == "ack"
    assert (await far.answer(second))["type"] == "refused"
    assert far.state["view"]["private"]["hand"] == ["stop"]


async def test_a_command_sent_again_while_it_is_held_is_answered_on_the_new_socket(tables):
    mover, _ = await tables.table(lags=[0, 250])
    action = own_move(mover)
    mover.post("act", id="once", action=action)
    await mover.hang_up()

    again = await mover.reconnect()

    assert await again.command("act", id="once", action=action) == {
        "type": "ack",
        "id": "once",
        "version": 1,
    }
    assert tables.rows("SELECT count(*) FROM actions") == [(1,)]


async def test_a_command_sent_again_gets_its_first_answer_even_after_a_restart(tables):
    (host,) = await tables.table(players=1, start=False)
    added = await host.do("add_bot", id="bot", level="easy")
    started = await host.do("start", id="start")
    action = own_move(host)
    acted = await host.do("act", id="act", action=action)

    await tables.restart()
    host = await host.reconnect()

    assert await host.command("add_bot", id="bot", level="easy") == added
    assert await host.command("start", id="start") == started
    assert await host.command("act", id="act", action=action) == acted
    assert (len(host.state["seats"]), host.state["version"]) == (2, 1)


async def test_a_refusal_is_repeated_even_once_the_command_would_work(tables):
    (host,) = await tables.table(players=1, start=False)
    refused = await host.command("start", id="early")
    await host.do("add_bot")

    assert await host.command("start", id="early") == refused
    assert host.state["status"] == "lobby"


async def test_two_members_may_use_the_same_id(tables):
    host, guest = await tables.table(start=False)

    await host.do("pick_colour", id="1", colour="green")
    await guest.do("pick_colour", id="1", colour="purple")

    assert [seat["colour"] for seat in host.state["seats"]] == ["green", "purple"]


async def test_over_a_whole_match_on_uneven_lines_each_command_is_answered_once(tables):
    guests = await tables.table(players=3, lags=[0, 80, 300])
    posted = {guest: [] for guest in guests}
    while guests[0].state["status"] == "playing":
        for guest in guests:
            posted[guest] += [guest.tap(action) for action in guest.state["legal"][-2:]]
        await tables.wait(700)
    await tables.wait(1000)

    for guest, ids in posted.items():
        answered = [frame["id"] for frame in guest.frames if frame.get("id") in ids]
        assert sorted(answered) == sorted(ids)
    acks = [
        f
        for guest, ids in posted.items()
        for f in guest.frames
        if f.get("id") in ids and f["type"] == "ack"
    ]
    assert tables.rows("SELECT count(*) FROM actions WHERE source = 'player'") == [(len(acks),)]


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
async def test_a_bad_command_is_refused_with_its_id_and_changes_nothing(tables, fields, code):
    host, guest = await tables.table()
    before = host.state, len(guest.frames)

    host.write(id="bad", **fields)

    assert (await host.answer("bad"))["code"] == code
    assert (host.state, len(guest.frames)) == before


@pytest.mark.parametrize(
    "text", ["", "[]", "{", json.dumps({"type": "start", "id": 7}), "[" * 5000]
)
async def test_a_frame_with_no_id_is_refused_without_one(tables, text):
    host, _ = await tables.table()

    host.table.hear(text)

    assert host.answers[None]["code"] == "malformed"
    assert host.close_code is None


async def test_only_the_seat_whose_move_it_is_may_make_it(tables):
    mover, other = await tables.table()
    spectator = await tables.join(mover.code, "Watcher", watch=True)
    admin = await tables.connect(mover.code, None)

    assert await other.refusal("act", action=own_move(mover)) == "not_your_turn"
    assert await spectator.refusal("act", action=own_move(mover)) == "not_seated"
    assert await admin.refusal("end") == "not_seated"
    assert (spectator.state["you"], spectator.state["legal"], spectator.state["version"]) == (
        None,
        [],
        0,
    )


async def test_nothing_is_told_before_it_is_committed(tables):
    guests = await tables.table("rainbow", options={"target": 1})

    def checking(send):
        def check_then_send(text):
            frame = json.loads(text)
            ((stored,),) = tables.rows("SELECT count(*) FROM actions")
            ((scores,),) = tables.rows("SELECT count(*) FROM round_scores")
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
