"""Several people on one device."""

from random import Random

import pytest

from app.storage.queries.standings import standings
from app.tables.interface import Join


def everyone(guest):
    return {
        each["name"]: each for each in (*guest.state["seats"], *guest.state["table"]["spectators"])
    }


def by(guest, name):
    """The field that makes a command a companion's."""
    return {"as": everyone(guest)[name]["member"]}


def offered(guest, name, kind):
    (own,) = (s for s in guest.state["shared"] if s["seat"] == guest.names.index(name))
    return next(action for action in own["legal"] if action["kind"] == kind)


async def shared_table(tables, **fields):
    """The host is on a phone. Player 1 has a tablet, which Léa and Tom share."""
    phone, tablet = await tables.table("rainbow", start=False, **fields)
    for name in ("Léa", "Tom"):
        await tablet.do("add_companion", name=name)
    await tables.wait(tablet.lag_ms)
    return phone, tablet


async def play_until(guests, done):
    """Whoever must move does so at random, and every window runs out."""
    rng, tables = Random(0), guests[0].tables
    guests = sorted(guests, key=lambda guest: -guest.lag_ms)
    while not done():
        state = guests[0].state
        for guest in guests:
            own = {"seat": guest.state["you"], "legal": guest.state["legal"]}
            for each in (own, *guest.state.get("shared", ())):
                if each["seat"] == state["timer"]["mover"]:
                    sender = {"as": state["seats"][each["seat"]]["member"]}
                    guest.post("act", action=rng.choice(each["legal"]), **sender)
        await tables.wait(60_000, lambda v=state["version"]: guests[0].state["version"] != v)
        assert guests[0].state["stand_in"] is None


async def phone_bluffs(tables, **fields):
    phone, tablet = guests = await shared_table(tables, options={"target": 500}, **fields)
    await phone.do("start")
    await tables.wait(tablet.lag_ms)
    await play_until(guests, lambda: phone.legal("bluff"))
    await phone.do("act", action=phone.legal("bluff")[0])
    await tables.wait(1000)
    return phone, tablet


async def test_people_alone_on_one_device_play_a_match_and_each_has_a_standing(tables):
    (tablet,) = await tables.table("rainbow", 1, start=False, options={"target": 1, "cards": 3})
    await tablet.do("add_companion", name="Léa")
    await tablet.do("start")

    await play_until([tablet], lambda: tablet.state["status"] == "over")

    with tables.database.transaction(writing=False) as connection:
        lines = standings(connection, tablet.code)
    assert {line.name: line.matches for line in lines} == {"Player 0": 1, "Léa": 1}
    played = tables.rows("SELECT DISTINCT seat, member FROM actions WHERE source = 'player'")
    assert sorted(played) == [(0, tablet.me), (1, by(tablet, "Léa")["as"])]


async def test_on_one_device_the_earlier_press_wins_even_if_it_is_sent_second(tables):
    phone, tablet = await phone_bluffs(tables, lags=[0, 40])
    challenge = offered(tablet, "Léa", "challenge")

    lost = tablet.tap(challenge, think_ms=900, **by(tablet, "Léa"))
    await tables.wait(5)
    won = tablet.tap(challenge, think_ms=870, **by(tablet, "Tom"))

    assert (await tablet.answer(won))["type"] == "ack"
    beaten = await tablet.answer(lost)
    assert (beaten["code"], beaten["by"], beaten["margin_ms"]) == ("beaten", 3, 30)
    assert phone.state["view"]["public"]["challenger"] == 3
    assert tables.rows("SELECT winner, loser FROM races") == [(3, 2)]


async def test_a_device_is_asked_for_its_companions_after_its_owner_has_answered(tables):
    phone, tablet = await shared_table(tables, options={"target": 500}, lags=[0, 200])
    rival = await tables.join(phone.code, "Rita")
    await phone.do("start")
    await tables.wait(200)
    await play_until([phone, tablet, rival], lambda: phone.legal("bluff"))
    await phone.do("act", action=phone.legal("bluff")[0])
    await tables.wait(200)
    await tablet.do("act", action=tablet.legal("believe")[0])
    await tables.wait(1000)

    lost = rival.tap(rival.legal("challenge")[0])
    await tables.wait(90)
    tablet.tap(offered(tablet, "Tom", "challenge"), **by(tablet, "Tom"))

    assert (await rival.answer(lost))["by"] == 3


async def test_a_socket_speaks_only_for_its_own_companions(tables):
    phone, tablet = await phone_bluffs(tables)
    challenge = offered(tablet, "Léa", "challenge")

    assert "shared" not in phone.state
    assert await phone.refusal("act", action=challenge, **by(phone, "Léa")) == "other_device"
    for member in (phone.me, 99, -1):
        assert await tablet.refusal("end", **{"as": member}) == "other_device"
    assert await tablet.refusal("end", **by(tablet, "Léa")) == "not_host"
    await phone.do("remove", member=by(phone, "Léa")["as"])
    assert await tablet.refusal("act", action=challenge, **by(tablet, "Léa")) == "other_device"
    assert [each["seat"] for each in tablet.state["shared"]] == [3]


async def test_a_game_with_secrets_never_has_two_seats_on_one_socket(tables):
    phone, tablet = await shared_table(tables)
    await phone.do("configure", game="arne")
    await phone.do("add_bot")

    assert await tablet.refusal("add_companion", name="Zoé") == "not_shareable"
    await tablet.do("sit", **by(tablet, "Léa"))
    await phone.do("start")
    lea = by(phone, "Léa")["as"]
    assert await phone.refusal("give_seat", member=lea, seat=2) == "not_shareable"
    assert phone.names == ["Player 0", "Player 1", "Pixel"]
    assert "shared" not in tablet.state

    await phone.do("end")
    await phone.do("rematch")
    await phone.do("configure", game="rainbow")
    assert phone.names == ["Player 0", "Player 1", "Léa", "Tom", "Pixel"]


async def test_companions_come_and_go_with_their_device_even_across_a_restart(tables):
    phone, tablet = await shared_table(tables, timing={"turn_ms": None})
    await phone.do("start")
    await tables.restart()
    phone = await phone.reconnect()
    await tables.wait(71_000)
    assert [seat["away"] for seat in phone.state["seats"]] == [None, *["disconnected"] * 3]

    tablet = await tablet.reconnect()
    await tablet.do("take_back", **by(tablet, "Léa"))

    assert all(seat["connected"] for seat in phone.state["seats"])
    assert everyone(phone)["Léa"]["away"] is None


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("removed", [False, True])
async def test_companions_leave_with_the_device(tables, playing, removed):
    phone, tablet = await shared_table(tables)
    if playing:
        await phone.do("start")

    await (phone.do("remove", member=tablet.me) if removed else tablet.do("leave"))

    if playing:
        assert [seat["away"] for seat in phone.state["seats"][2:]] == ["left", "left"]
        await phone.do("end")
        await phone.do("rematch")
    assert list(everyone(phone)) == ["Player 0"]


async def test_one_ready_counts_for_the_whole_device(tables):
    phone, tablet = guests = await shared_table(tables, options={"target": 500, "cards": 3})
    await phone.do("start")
    await play_until(guests, lambda: phone.state["timer"]["name"] == "round")

    await tablet.do("ready")

    assert [seat["ready"] for seat in phone.state["seats"]] == [False, True, True, True]


async def test_a_companion_meets_the_rules_of_joining(tables):
    phone, tablet = await shared_table(tables)
    assert await tablet.refusal("add_companion", name=" léa ") == "name_taken"
    assert await tablet.refusal("add_companion", name=" ") == "blank_text"
    assert await tablet.refusal("add_companion", name="Zoé", **by(tablet, "Léa")) == "wrong_member"
    await phone.do("configure", locked=True)
    assert await tablet.refusal("add_companion", name="Zoé") == "locked"

    await phone.do("configure", locked=False, knock=True)
    await tablet.do("add_companion", name="Zoé")
    assert "Zoé" not in phone.names
    await phone.do("approve", member=by(phone, "Zoé")["as"])

    assert "Zoé" in phone.names
    assert await tablet.refusal("add_companion", name="Max") == "device_full"


async def test_a_companion_is_never_given_the_controls(tables):
    phone, tablet = await shared_table(tables)
    assert await phone.refusal("hand_over", member=by(phone, "Léa")["as"]) == "wrong_member"
    await tablet.do("stand")

    await phone.do("leave")

    assert tablet.state["table"]["host"] == tablet.me


async def test_a_companion_stays_the_same_member_on_coming_back_or_getting_a_phone(tables):
    phone, tablet = await shared_table(tables)
    lea = by(tablet, "Léa")
    await tablet.do("leave", **lea)
    await tablet.do("add_companion", name="Léa")
    assert by(tablet, "Léa") == lea

    await tablet.hang_up()
    token = await tables.registry.ask(phone.code, Join("Léa", claim=True))
    own = await tables.connect(phone.code, token)
    await phone.do("approve", member=own.me)

    assert (own.me, own.seat()["plays_on"]) == (lea["as"], None)
    assert await (await tablet.reconnect()).refusal("sit_out", **lea) == "other_device"
