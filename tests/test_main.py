"""It is an ordinary FastAPI application: stock uvicorn and the usual test clients all work."""

import sys

import httpx
from starlette.testclient import TestClient

from app.main import create_app
from engine import games
from tests.support.client import play_out
from tests.support.server import INSTANT, Server
from tests.support.stalling import narrow_socket, say
from tests.support.web_server import open_socket, settings_with

SHORT = {"arne": {"rounds": 1}, "rainbow": {"target": 5}}


class StockUvicorn(Server):
    READY = r"running on (http://\S+:(\d+))"

    def __init__(self, data_dir):
        super().__init__(data_dir)
        self._command = [sys.executable, "-m", "uvicorn", "app.main:create_app", "--factory"]


def test_stock_uvicorn_serves_both_games_whole_and_stops_cleanly(tmp_path):
    with StockUvicorn(tmp_path) as server:
        for game in games.names():
            clients = server.table(game, timing=INSTANT, options=SHORT[game])
            play_out(clients)
            assert clients[0].state["result"]["ending"] == "finished"
        assert "shell/main.js" in server.http.get(f"/t/{clients[0].code}").text

        server.stop()

        assert clients[0].wait_closed() == 1012
        assert "Application shutdown complete" in server.output
        assert "Traceback" not in server.output


def test_starlettes_client_creates_a_table_and_talks_to_it(tmp_path):
    with TestClient(create_app(settings_with(data_dir=tmp_path))) as client:
        made = client.post("/api/tables", json={"game": "arne", "name": "Ana"}).json()
        with client.websocket_connect(f"/ws/{made['code']}") as socket:
            socket.send_json({"type": "hello", "token": made["token"]})
            assert socket.receive_json()["seats"][0]["name"] == "Ana"
            socket.send_json({"type": "add_bot", "id": "1"})
            assert [socket.receive_json()["type"] for _ in range(3)] == ["ping", "ack", "state"]


async def test_httpx_works_too_and_the_lifespan_lets_go_of_the_database(tmp_path):
    app, codes = create_app(settings_with(data_dir=tmp_path)), []
    for _ in range(2):
        async with (
            app.router.lifespan_context(app),
            httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://test") as http,
        ):
            made = await http.post("/api/tables", json={"game": "arne", "name": "Ana"})
            codes.append(made.json()["code"])
            assert (await http.get(f"/api/tables/{codes[0]}")).json()["players"] == ["Ana"]


async def test_under_stock_uvicorn_a_client_that_stops_reading_is_dropped_too(tmp_path):
    with StockUvicorn(tmp_path) as server:
        (ana,) = server.table(players=1, start=False)
        token = server.join(ana.code, "Stalls")
        stalls = await open_socket(
            server.port, ana.code, token, sock=narrow_socket(server.port), compression=None
        )
        await stalls.next("state")
        stalls.connection.transport.pause_reading()
        ana.wait_state(lambda state: [seat["connected"] for seat in state["seats"]] == [True, True])

        for n in range(2000):
            ana.socket.send(say(n))
            ana.wait(lambda n=n: ana.answers.get(str(n)))
            if not ana.state["seats"][1]["connected"]:
                break

        assert not ana.state["seats"][1]["connected"]
        stalls.connection.transport.abort()
