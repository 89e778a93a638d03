"""The loads that `bench.neighbours` puts beside an ordinary table. All keep within the limits.

Each sets itself up, yields what else should be timed meanwhile, and runs until it is left.
"""

import asyncio
import json
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from tests.support.past import bearer, played, store_at
from tests.support.server import INSTANT, Server

FLAGS = "🏴󠁧󠁢󠁳󠁣󠁴󠁿" * 280
TABLES_A_MINUTE = 30
ELSEWHERE = {"X-Forwarded-For": "198.51.100.1"}

Json = dict[str, Any]
Probe = Callable[[], Awaitable[object]]
Probes = dict[str, Probe]


@dataclass
class Player:
    """It answers pings at once, and parses only what it must."""

    socket: ClientConnection
    ids: "count[int]" = field(default_factory=count)
    waiting: dict[str, asyncio.Future[Json]] = field(default_factory=dict)

    async def listen(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                if str(text[:16]).startswith('{"type":"state"'):
                    continue
                frame = json.loads(text)
                if frame["type"] == "ping":
                    await self.socket.send(json.dumps({"type": "pong", "n": frame["n"]}))
                elif answer := self.waiting.pop(frame.get("id"), None):
                    answer.set_result(frame)

    async def post(self, kind: str, **fields: object) -> asyncio.Future[Json]:
        command_id = f"{id(self)}-{next(self.ids)}"
        answer = self.waiting[command_id] = asyncio.get_running_loop().create_future()
        frame = {"type": kind, "id": command_id, **fields}
        await self.socket.send(json.dumps(frame, ensure_ascii=False))
        return answer

    async def do(self, kind: str, **fields: object) -> None:
        answer = await asyncio.shield(await self.post(kind, **fields))
        assert answer["type"] == "ack", answer


class Visitor:
    """One address, which is also the ordinary table's."""

    def __init__(self, server: Server, http: httpx.AsyncClient) -> None:
        self.server, self.http = server, http
        self._tasks: list[asyncio.Task[Any]] = []
        self._made = count()

    def meanwhile(self, work: Awaitable[object]) -> None:
        self._tasks.append(asyncio.ensure_future(work))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def post(self, path: str, **body: object) -> Json:
        # Making them from several addresses saves the minutes that one would have to wait.
        maker = {"X-Forwarded-For": f"192.0.2.{next(self._made) // TABLES_A_MINUTE}"}
        answer = await self.http.post(f"/api/tables{path}", json=body, headers=maker)
        return dict(answer.raise_for_status().json())

    async def enter(self, code: str, token: str, **options: Any) -> Player:
        address = f"ws://127.0.0.1:{self.server.port}/ws/{code}"
        line = await connect(address, proxy=None, ping_interval=None, max_size=None, **options)
        await line.send(json.dumps({"type": "hello", "token": token}))
        first = json.loads(await line.recv())
        assert first["type"] == "state", first
        self.meanwhile((player := Player(line)).listen())
        return player

    async def host(self, **body: object) -> tuple[Json, Player]:
        made = await self.post("", game="arne", name="Host", **body)
        return made, await self.enter(made["code"], made["token"])


async def _repeat(player: Player, per_second: float, *commands: Json) -> None:
    for n in count():
        await player.post(**commands[n % len(commands)])
        await asyncio.sleep(1 / per_second)


@asynccontextmanager
async def chat(visitor: Visitor) -> AsyncIterator[Probes]:
    """29 tables, each sent lines of 7,840 bytes, and a guest with a small receive buffer."""
    tables = [await visitor.host() for _ in range(29)]
    for _, host in tables:
        visitor.meanwhile(_repeat(host, 7, {"kind": "say", "text": FLAGS}))
    made = tables[0][0]
    token = (await visitor.post(f"/{made['code']}/join", name="Guest"))["token"]

    async def reconnect() -> None:
        narrow = socket.create_connection(("127.0.0.1", visitor.server.port))
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
        guest = await visitor.enter(made["code"], token, sock=narrow, additional_headers=ELSEWHERE)
        await guest.do("here")
        await guest.socket.close()

    yield {"a guest gets in": reconnect}


@asynccontextmanager
async def restarts(visitor: Visitor) -> AsyncIterator[Probes]:
    """29 tables that start and end matches."""
    # All are set up first, since the flood soon uses up this address's quota.
    tables = [await visitor.host(bots=["easy"]) for _ in range(29)]
    for _, host in tables:
        visitor.meanwhile(_repeat(host, 18, {"kind": "start"}, {"kind": "end"}))
    yield {}


@asynccontextmanager
async def bots(visitor: Visitor) -> AsyncIterator[Probes]:
    """300 tables of hard bots with no pauses."""
    for _ in range(300):
        _, host = await visitor.host(bots=["hard"] * 3, timing=INSTANT, options={"rounds": 10})
        await host.do("start")
        await host.do("hold", member=0)
        await asyncio.sleep(0.04)  # Any faster, and this address would be told to wait.
    yield {"the host is answered": lambda: host.do("here")}


@asynccontextmanager
async def masters(visitor: Visitor) -> AsyncIterator[Probes]:
    """20 tables of three masters each, which keep the process pool searching."""
    # With no pauses at all a bot would not search. A small draw pile makes it search often.
    timing = INSTANT | {"react_ms": 150}
    options = {"rounds": 10, "hand": 12, "first_game": True}
    for _ in range(20):
        _, host = await visitor.host(bots=["master"] * 3, timing=timing, options=options)
        await host.do("start")
        await host.do("hold", member=0)
        await asyncio.sleep(0.1)  # So that they are not all at the same point of a round.
    yield {"the host is answered": lambda: host.do("here")}


def _long_match(seed: int) -> list[Any]:
    names = [f"Player {n}" for n in range(10)]
    rows: list[Any] = played("rainbow", names, seed=seed, stop=6000, options={"target": 500})
    assert rows[1].length == 6000
    return rows


@asynccontextmanager
async def replays(visitor: Visitor) -> AsyncIterator[Probes]:
    """One member asks 40 times for the replay of 6,000 actions, and another watches it through."""
    long, short = _long_match(0), played("arne")
    store_at(visitor.server, long, short)

    async def get(match: str, path: str, token: str) -> None:
        answer = await visitor.http.get(f"/api/matches/{match}/{path}", headers=bearer(token))
        answer.raise_for_status()

    async def watch() -> None:
        for start in range(0, 6000, 100):
            await get(long[1].id, f"views?start={start}", "token-1")

    for _ in range(40):
        visitor.meanwhile(get(long[1].id, "replay", "token-0"))
    visitor.meanwhile(watch())
    yield {"a short replay opens": lambda: get(short[1].id, "replay", "token-2")}


@asynccontextmanager
async def spectators(visitor: Visitor) -> AsyncIterator[Probes]:
    """50 spectators, 18 commands a second each: half react, and half sit and stand."""
    made, host = await visitor.host()
    for n in range(50):
        ticket = await visitor.post(f"/{made['code']}/join", name=f"Watcher {n}", watch=True)
        commands: list[Json] = (
            [{"kind": "react", "reaction": "wow"}]
            if n % 2
            else [{"kind": "sit"}, {"kind": "stand"}]
        )
        visitor.meanwhile(
            _repeat(await visitor.enter(made["code"], ticket["token"]), 18, *commands)
        )
    yield {"the host is answered": lambda: host.do("configure", locked=bool(time.time_ns() % 2))}


@asynccontextmanager
async def cold_tables(visitor: Visitor) -> AsyncIterator[Probes]:
    """30 tables that show a finished match of 6,000 actions are opened at once."""
    tables = [_long_match(seed) for seed in range(30)]
    for table, match, *_ in tables:
        table.status, table.match_id = "over", match.id
    store_at(visitor.server, *tables)
    fresh = [await visitor.post("", game="arne", name="Host") for _ in range(30)]
    for rows in tables:
        visitor.meanwhile(visitor.enter(rows[0].code, "token-0"))

    async def open_another() -> None:
        made = fresh.pop()
        await visitor.enter(made["code"], made["token"])

    yield {"another table opens": open_another}


FLOODS = {
    each.__name__: each
    for each in (chat, restarts, bots, masters, replays, spectators, cold_tables)
}
