"""What one address may do in a minute, and the password for creating tables."""

import asyncio
import signal
import time
from collections import Counter
from types import SimpleNamespace

import pytest
from limits.aio.storage import memory

from app.web.limits import address_of
from tests.support.redis import Redis
from tests.support.web_server import WebServer

LIMITED = {"rate_limits": "on", "trusted_proxies": "127.0.0.1"}


@pytest.fixture(autouse=True)
def minute(monkeypatch):
    """The limiter's own clock stands still, until a test moves it."""
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(memory, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def coming_from(address):
    return {"X-Forwarded-For": address}


async def outcomes(requests):
    """Sent all at once, and counted by refusal."""
    answers = await asyncio.gather(*requests)
    return Counter("ok" if "token" in answer else answer["code"] for answer in answers)


async def test_an_address_gets_thirty_tables_a_minute(tables, minute):
    async with WebServer(tables, **LIMITED) as web:
        assert await outcomes(web.create() for _ in range(33)) == {"ok": 30, "too_fast": 3}
        refused = await web.http.post("/api/tables", json={"game": "arne", "name": "Ana"})
        assert refused.status_code == 429
        assert tables.rows("SELECT count(*) FROM tables") == [(30,)]
        assert "token" in await web.create(coming_from("192.0.2.7"))

        minute.now += 60
        assert "token" in await web.create()


async def test_an_address_gets_120_joins_a_minute_over_all_tables(tables):
    async with WebServer(tables, **LIMITED) as web:
        codes = [(await web.create())["code"] for _ in range(3)]
        answers = [await web.join(codes[n % 3], f"Pupil {n}", watch=True) for n in range(121)]

    assert all("token" in answer for answer in answers[:120])
    assert answers[120]["code"] == "too_fast"


async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tables, caplog):
    async with WebServer(tables, rate_limits="on") as web:
        made = await outcomes(web.create(coming_from(f"192.0.2.{n}")) for n in range(31))
    assert made["too_fast"] == 1
    assert caplog.text.count("TABLEE_TRUSTED_PROXIES") == 1

    async with WebServer(tables, **LIMITED) as web:
        # A proxy adds the true address after whatever the client wrote itself.
        forged = (coming_from(f"192.0.2.{n}, 198.51.100.1") for n in range(31))
        assert (await outcomes(map(web.create, forged)))["too_fast"] == 1


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("fe80::1%eth0", "fe80::2", True),
        ("not an address", "nor this", True),
    ],
)
def test_an_ipv6_household_is_one_address(one, other, same):
    one, other = (SimpleNamespace(client=SimpleNamespace(host=host)) for host in (one, other))
    assert (address_of(one) == address_of(other)) == same


async def test_guesses_sent_at_once_get_no_further_than_ten(tables, minute):
    async with WebServer(tables, **LIMITED) as web:
        code, other = [(await web.create(password="sesame"))["code"] for _ in range(2)]
        spellings = [code, code.lower(), f"{code[:5]}-{code[5:]}"]
        guesses = (web.join(spellings[n % 3], "Eve", password=f"guess {n}") for n in range(25))
        assert await outcomes(guesses) == {"wrong_password": 10, "too_fast": 15}

        assert (await web.join(code, "Eve", password="sesame"))["code"] == "too_fast"
        assert "token" in await web.join(other, "Eve", password="sesame")
        assert "token" in await web.join(code, "Ben", coming_from("192.0.2.7"), password="sesame")
        minute.now += 60
        assert "token" in await web.join(code, "Eve", password="sesame")


async def test_a_class_that_knows_the_password_all_get_in_at_once(tables):
    async with WebServer(tables, **LIMITED) as web:
        code = (await web.create(password="sesame"))["code"]
        pupils = (web.join(code, f"Pupil {n}", password="sesame", watch=True) for n in range(14))
        assert await outcomes(pupils) == {"ok": 14}


async def test_with_a_server_password_only_those_who_know_it_create_tables(tables):
    async with WebServer(tables, **LIMITED, server_password="cre\u0300me") as web:
        assert (await web.create())["code"] == "server_password_needed"
        assert (await web.create(server_password="\ud800"))["code"] == "wrong_server_password"
        assert tables.rows("SELECT * FROM tables") == []

        made = await web.create(server_password="crème ")
        assert "token" in await web.join(made["code"], "Ben")
        guesses = (web.create(server_password=f"guess {n}") for n in range(12))
        assert await outcomes(guesses) == {"wrong_server_password": 9, "too_fast": 3}


async def test_nodes_count_together_through_redis_and_alone_without_it(tables, monkeypatch):
    monkeypatch.setattr("app.web.limits._REDIS_PATIENCE_SECONDS", 30)
    with Redis() as redis:
        settings = LIMITED | {"redis_url": redis.url, "server_password": "sesame"}
        async with WebServer(tables, **settings) as one, WebServer(tables, **settings) as two:
            right = {"server_password": "sesame"}
            made = await outcomes(node.create(**right) for node in (one, two) * 16)
            assert made == {"ok": 30, "too_fast": 2}
            guesses = (node.create(server_password="no") for node in (one, two) * 8)
            assert await outcomes(guesses) == {"wrong_server_password": 10, "too_fast": 6}

            stranger = coming_from("192.0.2.7")
            monkeypatch.setattr("app.web.limits._REDIS_PATIENCE_SECONDS", 0.05)
            redis.process.send_signal(signal.SIGSTOP)
            assert "token" in await one.create(stranger, **right)
            redis.stop(signal.SIGKILL)
            made = await outcomes(two.create(stranger, **right) for _ in range(31))
            assert made == {"ok": 30, "too_fast": 1}


async def test_a_refusal_names_its_cause_and_says_when_to_try_again(tables):
    async with WebServer(tables, **LIMITED) as web:
        code = (await web.create(password="sesame"))["code"]
        for _ in range(11):
            body = {"name": "Ben", "password": "barley"}
            answer = await web.http.post(f"/api/tables/{code}/join", json=body)

    seconds = answer.json()["values"]["retry_after"]
    assert (answer.status_code, answer.headers["retry-after"]) == (429, str(seconds))
    assert 0 < seconds <= 60
    assert "wrong passwords" in answer.json()["message"]


async def test_one_address_cannot_take_every_socket(tables, monkeypatch):
    monkeypatch.setattr("app.web.server.middleware.SOCKETS_AN_ADDRESS", 2)
    async with WebServer(tables, **LIMITED) as web:
        ticket = await web.create()
        held = [await web.enter(ticket) for _ in range(2)]

        assert await (await web.open(ticket["code"])).parting() == ("too_fast", 1012)
        elsewhere = {"X-Forwarded-For": "192.0.2.7"}
        other = await web.open(ticket["code"], ticket["token"], additional_headers=elsewhere)
        assert await other.command("here", "1") == await held[0].command("here", "2") == "ack"


async def test_a_wrong_method_is_told_every_right_one(tables):
    async with WebServer(tables) as web:
        answer = await web.http.put("/api/admin/session")

    assert (answer.status_code, answer.headers["allow"]) == (405, "GET, POST, DELETE")
