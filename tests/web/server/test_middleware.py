"""The limits on one request and one socket, and the headers on every answer."""

import asyncio
import json

import pytest

from tests.support.tables import InProcessTables
from tests.support.web_server import WebServer

JSON = {"Content-Type": "application/json"}


def padded(size, **fields):
    return json.dumps(fields).ljust(size)


def test_a_body_may_have_16_kib_and_no_more(server):
    def create(size):
        body = padded(size, game="arne", name="Ana")
        return server.http.post("/api/tables", content=body, headers=JSON)

    assert create(16 * 1024).status_code == 201
    assert create(16 * 1024 + 1).status_code == 413
    assert create(16 * 1024 + 1).json()["code"] == "too_large"


@pytest.mark.parametrize(
    "framing",
    [b"Content-Length: 1000000000\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n"],
)
async def test_an_endless_body_is_refused_before_it_ends(server, framing):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\n" + framing + b" " * 17_000)
    assert b" 413 " in await reader.readline()
    writer.close()


def test_a_frame_may_have_8_kib_and_a_larger_one_costs_only_its_sender(server):
    ana, ben = server.table(start=False)
    ana.socket.send(padded(8 * 1024, type="say", id="fits", text="hello"))
    ana.socket.send(padded(8 * 1024 + 1, type="say", id="over", text="hello"))
    assert ana.wait(lambda: ana.answers.get("fits"))["type"] == "ack"
    assert ana.wait(lambda: ana.answers.get("over"))["code"] == "too_large"
    ana.do("say", text="still here")

    ana.send(type="say", id="huge", text="x" * 70_000)
    assert ana.wait_closed() in (1009, 1006)
    ben.do("say", text="so am I")


def test_a_wrong_token_and_then_the_right_one(new_server):
    server = new_server(rate_limits="on")
    ticket = server.create()
    for wrong in ("wrong", ticket["token"][:-1], server.create()["token"], "", *"abcdefgh"):
        stranger = server.connect(ticket["code"], wrong)
        assert stranger.wait_closed() == 4000
        assert [frame["code"] for frame in stranger.frames] == ["bad_token"]

    assert server.connect(ticket["code"], ticket["token"]).wait_state()["you"] == 0
    path = f"/api/tables/{ticket['code']}/key"
    bearers = ({"Authorization": f"Bearer {token}"} for token in ("wrong", ticket["token"]))
    assert [server.http.post(path, headers=each).status_code for each in bearers] == [401, 201]


async def test_a_socket_must_begin_with_hello_and_soon(tables, monkeypatch):
    async with WebServer(tables) as web:
        code = (await web.create())["code"]
        rude = await web.open(code)
        await rude.send(type="start", id="1")
        assert await rude.parting() == ("hello_expected", 1012)

        monkeypatch.setattr("app.web.routes.socket.HELLO_SECONDS", 0.05)
        assert await (await web.open(code)).parting() == ("hello_expected", 1012)
        assert tables.registry.loaded == {}


async def test_a_socket_gets_a_burst_of_forty_frames_and_then_twenty_a_second(tmp_path):
    async def accepted(guest, frames):
        sent = [guest.post("react", reaction="wow") for _ in range(frames)]
        codes = [(await guest.answer(each)).get("code") for each in sent]
        assert set(codes) <= {None, "too_fast"}
        return codes.count(None)

    async with InProcessTables(tmp_path / "tablee.db", rate_limits=True) as tables:
        ana, ben = await tables.table(start=False)
        assert await accepted(ben, 50) == 40
        await tables.wait(1000)
        assert await accepted(ben, 50) == 20

        for _ in range(500):
            ben.write(type="nonsense")
        assert (ben.parting, ben.close_code) == ("too_fast", 1012)
        await ana.do("say", text="the table carries on")


@pytest.mark.parametrize("path", ["/", "/admin", "/healthz", "/nowhere", "/api/tables/nothing"])
def test_every_answer_has_the_security_headers(server, path):
    headers = server.http.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "same-origin"
    assert "server" not in headers


def test_json_is_compressed_for_a_client_that_accepts_it(server):
    host, _ = server.table()
    host.do("end")

    def replay(encoding):
        headers = {"Authorization": f"Bearer {host.token}", "Accept-Encoding": encoding}
        return server.http.get(f"/api/matches/{host.state['match']}/replay", headers=headers)

    compressed, plain = replay("gzip"), replay("identity")
    assert compressed.headers["content-encoding"] == "gzip"
    assert "content-encoding" not in plain.headers
    assert compressed.json()["record"] == plain.json()["record"]
