"""A person's tables, keys and devices."""

import pytest

from app.storage.queries import people
from app.storage.rows import CredentialRow, MemberRow
from tests.support.past import NOON, bearer, listed, store
from tests.support.tables import play_on, refused
from tests.support.web_server import WebServer, soon

pytestmark = pytest.mark.both_databases


async def key_of(device, route="me/key"):
    return (await device.post(route))["url"].partition("#key=")[2]


async def codes(device, person=None):
    return {table["code"] for table in (await device.get("me", person))["tables"]}


async def test_a_key_adds_its_person_to_a_device_and_removes_nobody(device):
    phone, tablet = device(), device()
    ana, ben = await phone.create("Ana"), await tablet.create("Ben")
    await phone.call("PATCH", "me", language="fr", large_print=True)

    await tablet.post("me/arrive", secret=await key_of(phone))

    me = await tablet.get("me")
    assert (me["name"], me["language"], me["large_print"]) == ("Ana", "fr", True)
    assert (me["others"], len(me["devices"])) == ([{"id": ben["person"], "name": "Ben"}], 2)
    assert await tablet.member_at(ana["code"]) == 0
    assert await tablet.member_at(ben["code"], person=ben["person"]) == 0
    assert await phone.member_at(ben["code"], person=ben["person"]) == "unknown_person"


async def test_a_wrong_or_replaced_key_is_refused_limited_and_costs_nobody_anything(tables, device):
    async with WebServer(tables, rate_limits="on") as web:
        phone = device(web)
        made = await phone.create()
        old, _ = await key_of(phone), await key_of(phone)

        answers = [(await phone.post("me/arrive", secret=old))["code"] for _ in range(11)]

        assert answers == ["bad_link"] * 10 + ["too_fast"]
        assert await phone.member_at(made["code"]) == 0


async def test_a_tables_key_opens_that_table_and_neither_another_nor_the_person(device):
    phone, other = device(), device()
    first, second = await phone.create(), await phone.create()

    secret = await key_of(phone, f"tables/{first['code']}/key")
    assert (await other.post("me/arrive", secret=secret))["code"] == "bad_link"
    arrived = await other.post(f"tables/{first['code']}/arrive", secret=secret)

    assert arrived["person"] != first["person"]
    assert await codes(other) == {first["code"]}
    assert await codes(phone) == {first["code"], second["code"]}


async def test_a_device_that_is_signed_out_loses_its_sockets_and_its_tokens(tables, device):
    phone, lost = device(), device()
    made = await lost.create()
    await phone.post("me/arrive", secret=await key_of(lost))
    sockets = [await each.open(made["code"]) for each in (phone, lost)]
    for socket in sockets:
        await socket.next("state")
    (other,) = (each for each in (await phone.get("me"))["devices"] if not each["this"])

    await phone.call("DELETE", f"me/devices/{other['id']}")

    assert await sockets[1].parting() == ("signed_out", 4000)
    assert await lost.member_at(made["code"]) == "unknown_person"
    assert await refused(tables.connect(made["code"], made["token"])) == "bad_token"
    assert await sockets[0].command("here", "1") == "ack"


async def test_a_refused_join_leaves_no_person_behind_and_a_repeated_one_makes_no_second(
    tables, device
):
    code, phone = (await device().create("Ben"))["code"], device()

    assert (await phone.join(code, "Ben"))["code"] == "name_taken"
    first, second = [await phone.join(code, "Ben S.") for _ in range(2)]

    assert first["person"] == second["person"]
    assert sorted(tables.rows("SELECT name FROM people")) == [("Ben",), ("Ben S.",)]


async def test_a_companion_is_a_person_who_keeps_their_member_on_a_phone_of_their_own(device):
    tablet, phone = device(), device()
    code = (await tablet.create("Dad", game="rainbow"))["code"]

    await tablet.post(f"tables/{code}/companions", name="Lily")

    me = await tablet.get("me")
    assert (me["name"], [each["name"] for each in me["others"]]) == ("Dad", ["Lily"])
    key = (await tablet.post("me/key", me["others"][0]["id"]))["url"].partition("#key=")[2]
    await phone.post("me/arrive", secret=key)
    assert await phone.member_at(code) == 1

    assert await tablet.post(f"tables/{code}/companions", name="lily") is None
    state = await (await tablet.open(code)).next("state")
    assert [(seat["name"], seat["plays_on"]) for seat in state["seats"]] == [
        ("Dad", None),
        ("Lily", 0),
    ]


async def test_stored_tokens_become_one_person_for_each_name(web, device):
    made = [await web.create(name=name) for name in ("Ana", "ana", "Ben")]
    held = [{"code": each["code"], "token": each["token"]} for each in made]
    unknown = [{"code": made[0]["code"], "token": "wrong"}, {"code": "?", "token": ""}]
    phone, laptop = device(), device()
    assert (await phone.post("me/tokens", tables=held))["code"] == "unknown_person"
    for each in (phone, laptop):
        each.http.cookies.set("tablee_device", f"secret-{id(each)}", "127.0.0.1")

    for _ in range(2):
        answer = await phone.post("me/tokens", tables=[*held, *unknown])
        assert answer["codes"] == [each["code"] for each in made]
    await laptop.post("me/tokens", tables=held[:1])

    (ben,) = (await phone.get("me"))["others"]
    assert await codes(phone) == {made[0]["code"], made[1]["code"]}
    assert await codes(phone, ben["id"]) == {made[2]["code"]}
    assert await codes(laptop) == {made[0]["code"]}


async def test_home_lists_any_number_of_tables_and_their_matches_a_page_at_a_time(tables, device):
    phone = device()
    person = (await phone.post("me/people", name="Ana"))["id"]
    for n in range(151):
        table, *rest = listed(n, at=NOON + n)
        own = [MemberRow(table.code, 0, "Ana", status="present")]
        own += [CredentialRow(table.code, person, "person", 0, 0, None)] if n < 150 else []
        store(tables.database, [table, *rest, *own])

    me = await phone.get("me")
    rest = await phone.get(f"me/matches?limit=200&after={me['matches']['next']}")

    found = [match["id"] for match in me["matches"]["matches"] + rest["matches"]]
    assert (len(me["tables"]), found) == (150, [f"{n:016x}" for n in reversed(range(150))])


async def test_whoever_left_keeps_their_own_matches_and_the_removed_keep_none(tables, web):
    host, ben = guests = await tables.table(options={"first_game": True})
    await host.do("end")
    theirs = host.state["match"]
    await host.do("rematch")
    await ben.do("leave")
    await host.do("add_bot")
    await host.do("start")
    await play_on(guests[:1])
    table, as_ben = f"/api/tables/{host.code}", bearer(ben.token)

    async def opens(path, method="GET"):
        return (await web.http.request(method, path, headers=as_ben)).is_success

    later = f"/api/matches/{host.state['match']}"
    assert await opens(f"/api/matches/{theirs}")
    assert not any([await opens(each) for each in (later, f"{table}/here", f"{table}/moves")])
    assert not await opens(f"{later}/share", "POST")
    matches = (await web.http.get(f"{table}/matches", headers=as_ben)).json()["matches"]
    assert [match["id"] for match in matches] == [theirs]
    assert (await web.http.get(f"{table}/standings", headers=as_ben)).json()["standings"] == []

    await host.do("remove", member=ben.me)
    assert not any([await opens(each) for each in (f"/api/matches/{theirs}", f"{table}/matches")])


async def test_after_an_approved_claim_the_old_token_reads_nothing(tables, web):
    host, lost = await tables.table()
    await lost.hang_up()
    await host.do("approve", member=(await tables.join(host.code, "Player 1", claim=True)).me)

    for route in ("moves", "here", "matches", "standings"):
        answer = await web.http.get(f"/api/tables/{host.code}/{route}", headers=bearer(lost.token))
        assert answer.status_code == 403


async def test_forget_me_erases_the_person_their_name_and_their_words(tables, device):
    (host,) = await tables.table(players=1, start=False)
    phone = device()
    made = await phone.join(host.code, "Zoltan")
    guest = await tables.connect(host.code, made["token"])
    await guest.do("say", text="I live on Elm Street")
    await host.do("start")
    await host.do("end")
    await host.do("start")

    assert (await phone.call("DELETE", "me")).status_code == 204

    await tables.settle()
    assert (guest.parting, host.names) == ("erased", ["Player 0", "Anon 2"])
    places = "people", "devices", "members", "chat_lines", "match_players", "seat_changes"
    stored = str([tables.rows(f"SELECT * FROM {place}") for place in places]).lower()
    assert [word for word in ("zoltan", "elm", made["person"]) if word in stored] == []
    assert await refused(guest.reconnect()) == "bad_token"


async def test_a_person_who_can_no_longer_come_back_is_deleted(tables, device):
    with_key, without = device(), device()
    await with_key.create("Ana")
    await with_key.post("me/key")
    await without.create("Ben")

    await tables.database.write(lambda connection: people.delete_unreachable(connection, 2**60))

    assert tables.rows("SELECT name FROM people") == [("Ana",)]


async def test_a_companion_who_opens_their_own_tab_is_back_on_the_tablet_afterwards(tables, device):
    tablet = device()
    code = (await tablet.create("Mum", game="rainbow"))["code"]
    await tablet.post(f"tables/{code}/companions", name="Kid")
    (kid,) = (await tablet.get("me"))["others"]

    assert await tablet.member_at(code, person=kid["id"]) == 1

    await soon(lambda: tables.rows("SELECT plays_on FROM members WHERE id = 1") == [(0,)])


async def test_a_tables_key_goes_to_the_person_who_was_asking_for_that_member(tables, device):
    lost, phone = device(), device()
    code = (await lost.create("Hana"))["code"]
    asking = await phone.join(code, "Hana", claim=True)

    secret = await key_of(lost, f"tables/{code}/key")
    arrived = await phone.post(f"tables/{code}/arrive", secret=secret)

    assert (arrived["person"], (await phone.get("me"))["others"]) == (asking["person"], [])
    assert await phone.member_at(code) == 0
