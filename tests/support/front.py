"""The real web server, in the test's own process, in front of a `Venue` and its fake clock."""

import asyncio
import json
import os
from contextlib import suppress
from unittest.mock import patch

import httpx
import uvicorn
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from app.commands.startup import listen
from app.settings import Settings
from app.web.limits import Limits
from app.web.server import uvicorn_config
from app.web.services import Backstage
from tests.support.server import environment

ADMIN_TOKEN = "the-admin-token-of-these-tests"
AS_ADMIN = {"Authorization": f"Bearer {ADMIN_TOKEN}"}


def settings_with(**settings):
    given = environment("unused", **{"admin_token": ADMIN_TOKEN} | settings)
    with patch.dict(os.environ, given, clear=True):
        return Settings()


async def soon(condition):
    """`eventually`, for async tests, which have a deadline of their own."""
    while not (value := condition()):  # noqa: ASYNC110
        await asyncio.sleep(0.002)
    return value


class Front:
    def __init__(self, venue, **settings):
        """Keywords become `TABLEE_*` settings, for the web layer alone."""
        self._venue, self._settings = venue, settings_with(**settings)

    async def __aenter__(self):
        venue, settings = self._venue, self._settings
        services = Backstage(settings, venue.database, venue.journal, venue.hall, Limits(settings))
        self._server = uvicorn.Server(uvicorn_config(services))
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
        line = await self.open(ticket["code"], ticket["token"])
        await line.next("state")
        return line


async def open_socket(port, code, token=None, **options):
    """With a token, it has said hello."""
    address = f"ws://127.0.0.1:{port}/ws/{code}"
    line = Socket(await connect(address, proxy=None, close_timeout=1, **options))
    if token is not None:
        await line.send(type="hello", token=token)
    return line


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
