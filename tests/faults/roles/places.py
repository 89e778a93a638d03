"""Where the people of the roles test play: in one process on a fake clock, or on two nodes."""

import asyncio
import json
from contextlib import suppress
from itertools import count

from websockets.exceptions import ConnectionClosed

from app.web.services import Services
from tests.support.web_server import soon

DAY_MS = 86_400_000


class OneProcess:
    patience_seconds = 2

    def __init__(self, tables, web):
        self._tables, self._web = tables, web
        self.database, self.ports, self.clock = tables.database, [web.port], tables.clock

    async def wait(self, ms, tabs=()):
        """In steps that are short enough for each tab to answer its pings in time."""
        while ms > 0:
            await self._tables.wait(step := min(ms, 2900) if tabs else ms)
            await asyncio.gather(*(tab.catch_up() for tab in tabs))
            ms -= step

    async def restart(self, _which):
        tables, state = self._tables, self._web.app.state
        await tables.restart()
        settings, limits, registry = state.services.settings, state.services.limits, tables.registry
        parts = tables.database, tables.journal, registry, limits, registry.close
        state.services = Services(settings, *parts)


class TwoNodes:
    """Their clocks are real, so the steps that need time to pass are left out."""

    patience_seconds = 10
    clock = None

    def __init__(self, cluster, database):
        self._cluster, self.database = cluster, database
        self.ports = [node.port for node in cluster.nodes]

    async def wait(self, _ms, _tabs=()):
        await asyncio.sleep(0.002)

    async def restart(self, which):
        await asyncio.to_thread(self._cluster.nodes[which % 2].stop)
        await asyncio.to_thread(self._cluster.start)


class Tab:
    """A real socket that keeps its frames, and answers pings unless it is asleep."""

    _ids = count()

    def __init__(self, socket, table, caller):
        self.table, self.caller, self._socket = table, caller, socket
        self.frames, self.state, self.answers, self.asleep = [], None, {}, False
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self._socket.connection:
                frame = json.loads(text)
                self.frames.append(frame)
                if frame["type"] == "ping" and not self.asleep:
                    await self._socket.send(type="pong", n=frame["n"])
                elif frame["type"] == "state":
                    self.state = frame
                elif frame["type"] in ("ack", "refused"):
                    self.answers[frame["id"]] = frame.get("code", "ack")

    @property
    def closed(self):
        return self._reading.done()

    @property
    def parting(self):
        return self.answers.get(None)

    @property
    def member(self):
        return self.table.member_of(self.caller.key)

    async def command(self, kind, **fields):
        """`ack`, or the code of the refusal."""
        command_id = f"c{next(self._ids)}"
        await self._socket.send(type=kind, id=command_id, **fields)
        await soon(lambda: command_id in self.answers or self.closed)
        return self.answers.get(command_id, self.parting)

    async def catch_up(self):
        """The first round trip brings the server's frames, and the second follows our answers."""
        with suppress(ConnectionClosed):
            for _ in range(2):
                await (await self._socket.connection.ping())

    async def close(self):
        await self._socket.connection.close()
        await self._reading
