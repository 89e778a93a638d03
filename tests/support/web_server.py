"""The real web server, in the test's own process, serving tables that run on a fake clock."""

import asyncio
import json
import os
from contextlib import suppress
from unittest.mock import patch

import httpx
import uvicorn
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from app.commands.sockets import listen
from app.main import create_app
from app.settings import Settings
from app.web.limits import Limits
from app.web.server.uvicorn_server import uvicorn_config
from app.web.services import Services
from tests.support.server import environment

ADMIN_TOKEN = "the-admin-token-of-these-tests"
AS_ADMIN = {"Authorization": f"Bearer {ADMIN_TOKEN}"}


def settings_with(**settings):
    given = environment(**{"data_dir": "unused", "admin_token": ADMIN_TOKEN} | settings)
    with patch.dict(os.environ, given, clear=True):
        return Settings()


async def soon(condition):
    """`eventually`, for async tests."""
    async with asyncio.timeout(60):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return value


class WebServer:
    def __init__(self, tables, **settings):
        """Keywords become `TABLEE_*` settings, for the web layer alone."""
        self._tables, self._settings = tables, settings_with(**settings)

    async def __aenter__(self):
        tables, settings = self._tables, self._settings
        app, registry = create_app(settings), tables.registry
        self.app = app
        parts = tables.database, tables.journal, registry, Limits(settings), registry.close
        app.state.services = Services(settings, *parts)
        self._server = uvicorn.Server(uvicorn_config(app, settings))
        listener = listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self._serving = asyncio.create_task(self._server.serve([listener]))
        await soon(
            lambda: self._server.started or (self._serving.done() and self._serving.result())
        )
        url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=30)
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()
        self._server.should_exit = True
        await self._serving

    @property
    def connections(self):
        return self._server.server_state.connections

    async def post(self, path, headers=None, **body):
        """The answer's JSON. The body can hold what httpx would not encode: a lone surrogate."""
        headers = {"Content-Type": "application/json"} | (headers or {})
        return (await self.http.post(path, content=json.dumps(body), headers=headers)).json()

    async def create(self, headers=None, **body):
        return await self.post("/api/tables", headers, **{"game": "arne", "name": "Ana"} | body)

    async def join(self, code, name, headers=None, **body):
        return await self.post(f"/api/tables/{code}/join", headers, name=name, **body)

    async def open(self, code, token=None, **options):
        return await open_socket(self.port, code, token, **options)

    async def enter(self, ticket):
        """A socket that has had its first state."""
        socket = await self.open(ticket["code"], ticket["token"])
        await socket.next("state")
        return socket


class Device:
    """A browser on plain http: it keeps cookies, and says which site it is on."""

    def __init__(self, server):
        self.port, self.origin = server.port, f"http://127.0.0.1:{server.port}"
        options = {"trust_env": False, "verify": False, "timeout": 30}
        self.http = httpx.AsyncClient(base_url=self.origin, **options)

    async def call(self, method, path, person=None, headers=None, **body):
        own = {"X-Tablee-Person": person or ""} | (
            {} if method == "GET" else {"Origin": self.origin}
        )
        fields = {"headers": own | (headers or {}), "json": body or None}
        return await self.http.request(method, f"/api/{path}", **fields)

    async def get(self, path, person=None):
        return (await self.call("GET", path, person)).json()

    async def post(self, path, person=None, **body):
        answer = await self.call("POST", path, person, **body)
        return answer.json() if answer.content else None

    async def create(self, name="Ana", **body):
        return await self.post("tables", **{"game": "arne", "name": name} | body)

    async def join(self, code, name, **body):
        return await self.post(f"tables/{code}/join", name=name, **body)

    async def open(self, code, origin=None, **hello):
        """A socket that has said hello with no token."""
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"origin": origin or self.origin, "additional_headers": {"Cookie": cookie}}
        socket = await open_socket(self.port, code, **options)
        await socket.send(type="hello", **hello)
        return socket

    async def member_at(self, code, **hello):
        """Its member's id, or the code of the refusal."""
        socket = await self.open(code, **hello)
        frame = await socket.next("state", "refused")
        await socket.connection.close()
        return frame.get("code") or frame["me"]


async def open_socket(port, code, token=None, **options):
    """With a token, it has said hello."""
    address = f"ws://127.0.0.1:{port}/ws/{code}"
    socket = Socket(await connect(address, proxy=None, close_timeout=1, **options))
    if token is not None:
        await socket.send(type="hello", token=token)
    return socket


class Socket:
    """Reads only when asked to, and answers no ping."""

    def __init__(self, connection):
        self.connection = connection

    async def send(self, **frame):
        with suppress(ConnectionClosed):
            await self.connection.send(json.dumps(frame))

    async def next(self, *kinds):
        while (frame := json.loads(await self.connection.recv()))["type"] not in kinds:
            pass
        return frame

    async def answer(self):
        """`ack`, or the code of the refusal."""
        return (await self.next("ack", "refused")).get("code", "ack")

    async def command(self, kind, command_id, **fields):
        await self.send(type=kind, id=command_id, **fields)
        return await self.answer()

    async def parting(self):
        """Why it was shown out, and the close code."""
        why = await self.answer()
        await self.connection.wait_closed()
        return why, self.connection.close_code
