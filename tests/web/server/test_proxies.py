"""Behind a proxy. tests/browser/test_hosting.py does the sub-path, with a browser."""

import asyncio
import json
import ssl
from itertools import pairwise

import pytest
from websockets.asyncio.client import connect

from app.web.server.middleware import MAX_PROXY_WARNINGS
from tests.support.nginx import Nginx
from tests.support.web_server import WebServer

OWN_PAGE, OTHER_PAGE = {"Sec-Fetch-Site": "same-origin"}, {"Sec-Fetch-Site": "same-site"}


async def test_a_quiet_table_outlasts_a_proxy_that_cuts_idle_connections(tables, monkeypatch):
    async def answer_pings(socket):
        async for text in socket:
            if (frame := json.loads(text))["type"] == "ping":
                await socket.send(json.dumps({"type": "pong", "n": frame["n"]}))

    monkeypatch.setattr("app.web.routes.socket.HELLO_SECONDS", 120)
    nginx = Nginx()
    async with WebServer(tables, public_url=f"{nginx.origin}/cards") as web:
        ticket = await web.create()
        with nginx.before(web.port, idle_seconds=2):
            trust = ssl.create_default_context(cafile=nginx.folder / "cert.pem")
            trust.check_hostname = False
            address = f"{nginx.origin.replace('https', 'wss')}/cards/ws/{ticket['code']}"
            options = {"ssl": trust, "proxy": None, "ping_interval": None}
            player = await connect(address, **options)
            await player.send(json.dumps({"type": "hello", "token": ticket["token"]}))
            listening = asyncio.create_task(answer_pings(player))
            await tables.wait(0)
            await asyncio.sleep(0.3)
            # It came later and is sent nothing, so once it is cut, the player would have been too.
            idle = await connect(address, **options)
            while idle.close_code is None:
                await tables.wait(2000)
                await asyncio.sleep(0.05)

            assert idle.close_code == 1006
            assert not listening.done()
            await player.close()


@pytest.mark.parametrize("commands", [[], ["start"], ["start", "pause"], ["start", "end"]])
async def test_no_socket_goes_ten_seconds_without_a_frame(tables, monkeypatch, commands):
    host, _ = await tables.table(start=False, timing={"turn_ms": None})
    for command in commands:
        await host.do(command)
    times, send = [tables.clock.time], host.send
    monkeypatch.setattr(host, "send", lambda text: (times.append(tables.clock.time), send(text)))

    await tables.wait(300_000)

    assert host.close_code is None
    assert max(b - a for a, b in pairwise([*times, tables.clock.time])) < 10_000


@pytest.mark.parametrize(("trusted", "scheme"), [("127.0.0.0/8", "https"), ("", "http")])
async def test_invites_take_their_scheme_from_a_trusted_proxy_alone(tables, trusted, scheme):
    async with WebServer(tables, trusted_proxies=trusted) as web:
        made = await web.create({"Host": "cards.example", "X-Forwarded-Proto": "https"})
    assert made["url"] == f"{scheme}://cards.example/t/{made['code']}"


@pytest.mark.parametrize(
    ("headers", "port"),
    [
        ({"Host": "cards.example", "Origin": "https://cards.example:8443"}, 8443),
        ({"Host": "cards.example", "Referer": "https://cards.example:8443/t/X"}, 8443),
        ({"Host": "127.0.0.1:8000", "Origin": "https://cards.example:8443"}, 8443),
        ({"Host": "app", "Origin": "https://cards.example:8443"} | OWN_PAGE, 8443),
        ({"Host": "cards.example", "Referer": "https://chat.example/"}, None),
        ({"Host": "cards.example", "Referer": "https://cards.example:1/"} | OTHER_PAGE, None),
        ({"Host": "cards.example", "Origin": "null"}, None),
        ({"Host": "cards.example", "Origin": "https://cards.example:8443@x.example"}, None),
    ],
)
async def test_invites_have_the_address_that_the_host_is_using(tables, headers, port):
    async with WebServer(tables) as web:
        made = await web.create(headers)
    expected = f"https://cards.example:{port}" if port else "http://cards.example"
    assert made["url"] == f"{expected}/t/{made['code']}"


def test_on_every_ipv6_address_ipv4_is_served_too_and_its_proxy_believed(new_server):
    server = new_server("--host", "::", trusted_proxies="127.0.0.1")
    code, headers = server.create()["code"], {"Host": "cards.example", "X-Forwarded-Proto": "https"}

    def invite(host):
        address = f"http://{host}:{server.port}/api/tables/{code}"
        return server.http.get(address, headers=headers).json()["url"]

    assert invite("127.0.0.1") == f"https://cards.example/t/{code}"
    assert invite("[::1]") == f"http://cards.example/t/{code}"


def proxies_named(caplog):
    warnings = [each for each in caplog.records if "TABLEE_TRUSTED_PROXIES" in each.getMessage()]
    assert all(each.proxy in each.getMessage() for each in warnings)
    return [each.proxy for each in warnings]


@pytest.mark.parametrize(
    ("trusted", "forwarded", "named"),
    [
        ("", "192.0.2.7", ["127.0.0.1"]),
        ("10.0.0.0/8", "192.0.2.7", ["127.0.0.1"]),
        ("127.0.0.1", "192.0.2.7, 10.1.2.3", ["10.1.2.3"]),
        ("127.0.0.1,10.0.0.0/8", "192.0.2.7, 10.1.2.3", []),
        ("127.0.0.1", "192.0.2.7", []),
        ("127.0.0.1", "[2001:db8::7]:4711", []),
        ("127.0.0.1", "::ffff:192.0.2.7", []),
        ("10.0.0.0/8", "", []),
    ],
)
async def test_a_proxy_that_is_not_trusted_is_named_once(tables, caplog, trusted, forwarded, named):
    async with WebServer(tables, trusted_proxies=trusted) as web:
        for path in ("/", "/api/admin/matches"):
            await web.http.get(path, headers={"X-Forwarded-For": forwarded})
    assert proxies_named(caplog) == named


async def test_many_proxies_cannot_fill_the_log(tables, caplog):
    async with WebServer(tables, trusted_proxies="127.0.0.1") as web:
        for n in range(MAX_PROXY_WARNINGS + 5):
            await web.http.get("/healthz", headers={"X-Forwarded-For": f"192.0.2.7, 10.0.0.{n}"})
    assert len(proxies_named(caplog)) == MAX_PROXY_WARNINGS
