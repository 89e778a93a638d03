"""Finding people, giving a member a key and handing over a table, on both databases."""

import json
from functools import partial

import pytest
from msgspec.structs import replace

from app.clock import date_now
from app.storage.queries.console import directory
from app.storage.queries.people import delete_unreachable
from engine import games
from tests.support.console import console
from tests.support.past import DAY, NOON, listed, store

pytestmark = pytest.mark.both_databases

GAME = games.names()[0]


async def test_a_search_finds_each_person_once_and_members_who_belong_to_nobody(tables):
    host, _ = await tables.table(GAME, start=False)
    await tables.join(host.code, "lea bot")
    async with console(tables) as admin:
        phone, tablet = admin.device(), admin.device()
        lea = (await phone.join(host.code, "Léa 🌸"))["person"]
        await phone.create("Léa 🌸")
        mum = (await tablet.create("Mum"))["person"]
        await tablet.join(host.code, "Cléa", person=mum)
        found = (await admin.get("people", name="Léa"))["found"]
        assert (await admin.get("people", name="%"))["found"] == []
        assert (await admin.get("people", name=" "))["code"] == "blank_text"

    people = {each["person"]["id"]: (each["names"], len(each["tables"])) for each in found[:2]}
    assert people == {lea: (["Léa 🌸"], 2), mum: (["Cléa"], 2)}
    assert [(each["member"]["name"], [*each["tables"]]) for each in found[2:]] == [
        ("lea bot", [host.code])
    ]


async def test_a_member_is_still_found_once_their_person_has_expired(tables):
    async with console(tables) as admin:
        code = (await admin.device().create("Léa"))["code"]
        await tables.database.write(partial(delete_unreachable, before=date_now() + DAY))
        found = (await admin.get("people", name="Léa"))["found"]
        (member,) = (await admin.get(f"tables/{code}"))["members"]

    assert [(each["member"]["name"], [*each["tables"]]) for each in found] == [("Léa", [code])]
    assert member["person"] is None


@pytest.mark.parametrize("look_ahead", [1, 20])
async def test_the_pages_of_a_search_reach_everyone(tables, monkeypatch, look_ahead):
    monkeypatch.setattr(directory, "LOOK_AHEAD", look_ahead)
    store(tables.database, *(listed(n, (f"Guest {n}", "Other")) for n in range(1, 31)))
    store(tables.database, listed(31, ("Ana", "Ben"), at=NOON + DAY))
    async with console(tables) as admin:
        first = await admin.get("people", name="guest")
        second = await admin.get("people", name="guest", offset=first["next"])

    names = [each["member"]["name"] for page in (first, second) for each in page["found"]]
    assert (sorted(names), second["next"]) == (sorted(f"Guest {n}" for n in range(1, 31)), None)


async def test_a_persons_page_has_their_tables_and_own_matches_and_no_secret(tables):
    host, _ = await tables.table(GAME, start=False)
    _, without_her, *players = listed(1, ("Player 0", "Player 1"))
    store(tables.database, [replace(without_her, table_code=host.code), *players])
    async with console(tables) as admin:
        phone = admin.device()
        ticket = await phone.join(host.code, "Léa")
        person = ticket["person"]
        await phone.post("me/key")
        await tables.connect(host.code, ticket["token"])
        await host.do("start")
        sheet = await admin.get(f"people/{person}")
        shown = json.dumps([sheet, await admin.get("people", name="lea")])
        members = (await admin.get(f"matches/{host.state['match']}"))["members"]
        assert (await admin.get("people/nobody"))["code"] == "unknown_member"

    assert [(each["table"]["code"], each["names"]) for each in sheet["tables"]] == [
        (host.code, ["Léa"])
    ]
    assert [match["id"] for match in sheet["matches"]] == [host.state["match"]]
    assert {"member": 2, "name": "Léa", "seat": 2} in members
    secrets = tables.rows("SELECT digest FROM devices UNION SELECT key_digest FROM people")
    assert [secret[:16] in shown for (secret,) in secrets] == [False, False]


async def test_a_key_opens_one_member_of_a_locked_table_who_can_be_handed_the_table(tables):
    host, guest = await tables.table(GAME, start=False)
    await host.do("configure", locked=True)
    code = host.code
    async with console(tables) as admin:
        old, key = [await admin.post(f"tables/{code}/key", member=guest.me) for _ in range(2)]
        phone, arrive = admin.device(), f"tables/{code}/arrive"
        refusal = await phone.post(arrive, secret=old["url"].partition("#key=")[2])
        await phone.post(arrive, secret=key["url"].partition("#key=")[2])
        assert (refusal["code"], await phone.member_at(code)) == ("bad_link", guest.me)

        await admin.post(f"tables/{code}/owner", member=guest.me)
        for what in ("key", "owner"):
            assert (await admin.post(f"tables/{code}/{what}", member=9))["code"] == "unknown_member"

    assert await host.refusal("configure", locked=False) == "not_host"
    assert (guest.parting, host.state["table"]["owner"]) == ("signed_out", guest.me)
    assert tables.rows("SELECT action, subject FROM admin_log ORDER BY n") == [
        (action, f"{code} #1") for action in ("give_key", "give_key", "give_table")
    ]
