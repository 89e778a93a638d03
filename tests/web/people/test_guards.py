"""Ways to outlast a sign-out, to read too much, or to make the server store or do too much."""

import asyncio
from functools import partial

import pytest

from app.clock import DAY_MS
from app.storage.queries import people
from app.tables import credentials
from app.tables.interface import PairTv
from app.web.people import old_tokens
from tests.support.past import bearer
from tests.support.tables import refused
from tests.support.web_server import WebServer
from tests.web.people.test_me import key_of

pytestmark = pytest.mark.both_databases


async def sign_out(device):
    (this,) = (await device.get("me"))["devices"]
    await device.call("DELETE", f"me/devices/{this['id']}")


async def test_a_token_that_was_got_with_a_devices_token_ends_with_it(tables, web, device):
    made = await (lost := device()).create()
    second = await web.join(made["code"], "Ana", bearer(made["token"]))

    await sign_out(lost)

    assert await refused(tables.connect(made["code"], second["token"])) == "bad_token"


async def test_a_request_that_crosses_a_sign_out_does_not_sign_the_device_in_again(tables, device):
    made = await (lost := device()).create()
    ((digest,),) = tables.rows("SELECT digest FROM devices")
    await sign_out(lost)

    await tables.database.write(partial(people.choose, person=made["person"], device=digest))

    assert tables.rows("SELECT * FROM devices") == []


async def test_tabs_that_open_one_key_at_once_all_succeed(tables, device):
    phone, tablet = device(), device()
    await phone.create("Ana"), await tablet.create("Ben")
    key = await key_of(phone)

    answers = await asyncio.gather(*(tablet.post("me/arrive", secret=key) for _ in range(12)))

    assert {answer["name"] for answer in answers} == {"Ana"}
    assert tables.rows("SELECT count(*) FROM devices") == [(3,)]


async def test_a_person_keeps_only_their_latest_devices(monkeypatch, device):
    monkeypatch.setattr(people, "MOST_DEVICES", 3)
    first, *others = (device() for _ in range(5))
    await first.create()
    key = await key_of(first)

    for other in others:
        await other.post("me/arrive", secret=key)

    assert len((await others[-1].get("me"))["devices"]) == 3
    assert (await first.get("me"))["code"] == "unknown_person"


async def test_a_person_with_no_table_is_deleted_after_a_month_unseen_even_with_a_key(
    tables, device
):
    await device().create("Ana")
    await (idle := device()).post("me/people", name="Ben")
    await key_of(idle)
    ((now,),) = tables.rows("SELECT max(seen_at) FROM devices")

    for days, left in (29, [("Ana",), ("Ben",)]), (31, [("Ana",)]):
        await tables.database.write(partial(people.delete_idle, now=now + days * DAY_MS))
        assert sorted(tables.rows("SELECT name FROM people")) == left


async def test_each_token_that_is_handed_over_counts_against_the_limit(tables, device, monkeypatch):
    monkeypatch.setattr(old_tokens, "TOKENS_A_MINUTE", 2)
    async with WebServer(tables, rate_limits="on") as web:
        held = [await web.create() for _ in range(3)]
        await (phone := device(web)).post("me/people", name="Ana")

        answer = await phone.post("me/tokens", tables=held)

    assert answer["codes"] == [each["code"] for each in held[:2]]


async def test_a_tvs_token_adds_nothing_to_what_someone_who_left_may_read(tables, device):
    (host,) = await tables.table(players=1, start=False, bots=("easy",))
    made = await (phone := device()).join(host.code, "Ben")
    await (await tables.connect(host.code, made["token"])).do("leave")
    await tables.registry.ask(host.code, PairTv(host.token, credentials.digest("z" * 64)))
    await tables.wait(1000)
    await host.do("start")
    await host.do("end")

    answer = await phone.call("GET", f"matches/{host.state['match']}", headers=bearer("z" * 64))

    assert answer.status_code == 403


async def test_nobody_can_be_their_own_companion(device):
    code = (await device().create(game="rainbow"))["code"]
    await (phone := device()).join(code, "Ben")

    assert (await phone.post(f"tables/{code}/companions", name="Ben"))["code"] == "name_taken"
