"""Getting a table ready, and the host's controls."""

import pytest

from app.tables.interface import Join, NewTable
from engine.refusal import Refusal
from tests.support.tables import play_on


async def turned_away(tables, code, name="Late", **fields):
    with pytest.raises(Refusal) as refused:
        await tables.registry.ask(code, Join(name, **fields))
    return refused.value.code


async def test_each_joiner_gets_the_next_seat_and_a_free_colour_until_the_table_is_full(tables):
    host, _ = await tables.table(start=False)
    await host.do("pick_colour", colour="green")
    guests = [await tables.join(host.code, f"Guest {n}") for n in range(4)]

    assert [guest.state["you"] for guest in guests] == [2, 3, 4, 5]
    assert len({seat["colour"] for seat in host.state["seats"]}) == 6
    assert await turned_away(tables, host.code) == "full"
    assert await host.refusal("add_bot") == "full"
    assert (await tables.join(host.code, "Late", watch=True)).state["you"] is None


async def test_a_colour_can_be_taken_from_a_bot_but_not_from_a_person(tables):
    host, _ = await tables.table(start=False)
    await host.do("add_bot")

    assert await host.refusal("pick_colour", colour="blue") == "colour_taken"
    assert await host.refusal("pick_colour", colour="tartan") == "unknown_colour"
    await host.do("pick_colour", colour="green")
    assert [seat["colour"] for seat in host.state["seats"]] == ["green", "blue", "red"]


@pytest.mark.parametrize(
    "name", ["Zoé", "李雷", "👨‍👩‍👧‍👦" * 24, "<b>x</b>", "=1+1", "O'Neil", "نور"]
)
async def test_a_name_is_kept_as_typed(tables, name):
    host, _ = await tables.table(start=False)
    await tables.join(host.code, name)

    await tables.restart()

    assert (await host.reconnect()).names[2] == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *((name, "name_taken") for name in ["sam", " Sam ", "Sam\u200b", "S\u00adam", "ＳＡＭ"]),
        *((name, "blank_text") for name in ["", "   ", "\u200b", "\u3164", "\u2800"]),
        *((name, "bad_character") for name in ["a\x00", "a\nb", "\ud800", "\u202eSam"]),
        *((name, "text_too_long") for name in ["x" * 25, "e" + "\u0301" * 50]),
    ],
    ids=ascii,
)
async def test_a_name_that_could_be_mistaken_or_not_shown_is_refused(tables, name, code):
    ticket = await tables.registry.create(NewTable("arne", "Sam"))

    assert await turned_away(tables, ticket.code, name) == code


async def test_an_invisible_mark_before_an_accent_makes_no_new_name(tables):
    ticket = await tables.registry.create(NewTable("arne", "Zoé"))

    assert await turned_away(tables, ticket.code, "Zoe\u034f\u0301") == "name_taken"


async def test_a_password_and_a_lock_keep_strangers_out(tables):
    ticket = await tables.registry.create(NewTable("arne", "Ana", password="caf\u00e9"))
    host, code = await tables.connect(ticket.code, ticket.token), ticket.code

    assert await turned_away(tables, code) == "password_needed"
    assert await turned_away(tables, code, password="tea", watch=True) == "wrong_password"
    assert (await tables.registry.glance(code)).players == []
    await tables.join(code, "Ben", password="cafe\u0301 ")
    assert tables.rows("SELECT substr(password_hash, 1, 10) FROM tables") == [("$argon2id$",)]

    await host.do("set_password", password=None)
    await host.do("configure", locked=True)
    assert await turned_away(tables, code, watch=True) == "locked"
    await host.do("configure", locked=False)
    await tables.join(code, "Cleo")


HOST_COMMANDS = {
    "configure": {"locked": True},
    "set_password": {"password": "x"},
    "add_bot": {},
    "arrange": {"order": [1, 0]},
    **{kind: {} for kind in ("start", "pause", "resume", "end", "rematch")},
    **{kind: {"member": 0} for kind in ("remove", "hold", "hand_over", "approve", "deny")},
    "give_seat": {"member": 0, "seat": 0},
}


async def test_only_the_host_has_the_controls_until_they_hand_them_over(tables):
    host, guest = await tables.table(start=False)
    for kind, fields in HOST_COMMANDS.items():
        assert await guest.refusal(kind, **fields) == "not_host"

    await host.do("hand_over", member=guest.me)

    assert await host.refusal("start") == "not_host"
    await guest.do("start")
    assert host.news == [("new_host", "Player 1")]


async def test_the_host_arranges_the_seats_and_names_who_starts(tables):
    host, guest, third = await tables.table(players=3, start=False)

    assert await host.refusal("arrange", order=[0, 0, 1]) == "bad_order"
    await host.do("arrange", order=[third.me, host.me, guest.me])
    await host.do("configure", first=guest.me)
    await host.do("start")

    assert host.names == ["Player 2", "Player 0", "Player 1"]
    assert host.state["timer"]["mover"] == guest.state["you"] == 2


async def test_the_lobby_says_why_it_cannot_start_before_anyone_tries(tables):
    (host,) = await tables.table("rainbow", 1, start=False)
    assert (
        host.state["table"]["blocker"]["code"] == await host.refusal("start") == "too_few_players"
    )
    for _ in range(7):
        await host.do("add_bot")
    assert host.state["table"]["blocker"] is None

    await host.do("configure", options={"cards": 10})

    blocker = host.state["table"]["blocker"]
    assert {80, 70} <= set(blocker["values"].values())
    assert await host.refusal("start") == blocker["code"]
    await host.do("configure", game="arne")
    assert len(host.names) == 6


async def test_a_change_that_is_refused_halfway_changes_nothing(tables):
    host, _ = await tables.table(start=False)
    before = host.state["table"]

    assert await host.refusal("configure", game="rainbow", timing={"turn_ms": 5}) == "bad_timing"
    assert await host.refusal("configure", options={"rounds": 11}) == "bad_options"
    assert await host.refusal("configure", game="chess") == "unknown_game"

    assert (await host.reconnect()).state["table"] == before


async def test_a_pace_sets_the_timing_but_leaves_no_turn_limit_alone(tables):
    host, _ = await tables.table(start=False, timing={"turn_ms": None})

    await host.do("configure", pace="quick")
    assert host.state["table"]["pace"] == "quick"
    await host.do("configure", timing={"react_ms": 1234})

    table = host.state["table"]
    assert (table["pace"], table["timing"]["turn_ms"], table["timing"]["round_ms"]) == (
        None,
        None,
        10_000,
    )


async def test_removal_from_the_lobby_frees_the_seat_and_ends_the_token(tables):
    host, guest, third = await tables.table(players=3, start=False)
    await host.do("add_bot")

    await host.do("remove", member=guest.me)
    await host.do("remove", member=host.state["seats"][2]["member"])

    assert host.names == ["Player 0", "Player 2"]
    assert (third.state["you"], guest.parting, guest.close_code) == (1, "removed", 4000)
    with pytest.raises(Refusal, match="removed"):
        await guest.reconnect()


async def test_a_rematch_keeps_the_people_and_the_tally_and_can_switch_game(tables):
    host, guest, leaver = await tables.table(players=3, options={"first_game": True})
    assert await turned_away(tables, host.code) == "started"
    late = await tables.join(host.code, "Late", watch=True)
    await late.do("sit")
    await play_on([host, guest, leaver])
    winners, first_match = host.state["result"]["winners"], host.state["match"]
    await leaver.do("leave")

    await host.do("rematch")
    await host.do("configure", game="rainbow")
    await host.do("start")

    assert host.names == ["Player 0", "Player 1", "Late"]
    assert [seat["wins"] for seat in host.state["seats"]] == [0 in winners, 1 in winners, 0]
    assert (host.state["table"]["matches"], host.state["version"]) == (1, 0)
    assert host.state["match"] != first_match
    assert (late.state["you"], leaver.parting) == (2, "left")


async def test_a_match_that_the_host_ends_is_kept_as_such_and_counts_for_nobody(tables):
    host, guest = await tables.table()
    action = host.state["legal"][0]

    await host.do("end")

    assert (guest.state["status"], guest.state["result"]["ending"]) == ("over", "ended")
    assert await host.refusal("act", action=action) == "not_playing"
    assert tables.rows("SELECT status FROM matches") == [("ended",)]
    assert (host.state["table"]["matches"], host.state["legal"]) == (0, [])
    await host.do("start")


async def test_chat_reaches_everyone_outlives_a_restart_and_can_be_turned_off(tables):
    host, guest = await tables.table(start=False)
    for n in range(60):
        await guest.do("say", text=f"<i>{n}</i>")
    await host.do("react", reaction="bravo")
    assert await guest.refusal("say", text="é" * 281) == "text_too_long"
    await host.do("configure", chat=False)
    assert await guest.refusal("say", text="hello?") == "chat_off"

    await tables.restart()

    assert len(host.chat) == 61
    assert (await guest.reconnect()).chat == host.chat[-51:]
    assert tables.rows("SELECT count(*) FROM chat_lines") == [(51,)]


async def test_the_fifty_first_spectator_gets_in_only_when_another_has_long_gone(tables):
    host, _ = await tables.table(start=False)
    for n in range(50):
        await tables.registry.ask(host.code, Join(f"Watcher {n}", watch=True))

    assert await turned_away(tables, host.code, watch=True) == "too_crowded"
    await tables.wait(121_000)
    await tables.join(host.code, "Late", watch=True)

    assert len(host.state["table"]["spectators"]) == 50
