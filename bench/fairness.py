"""How often the quicker hand wins a race, on real sockets: `python -m bench.fairness`.

At each Rainbow table one player bluffs, and two challenge: one beside the server, and one who is
quicker but far away. The winners are read from the races that the server itself recorded. The far
player lets one bluff in five go by, and then the near one's wait for an `ack` is timed.
"""

import argparse
import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from bench.lag import Line, distant
from tests.support.server import INSTANT, Server

BLUFFER, NEAR, FAR = range(3)
THINK_MS = 200
SECONDS_AT_MOST = 600
LINES = {
    "0": Line(0),
    "wifi": Line(10, late_share=0.05),
    **{str(round_trip_ms): Line(round_trip_ms, 20) for round_trip_ms in (100, 250, 350, 450)},
}

Json = dict[str, Any]


@dataclass
class Tally:
    wanted: int
    races: int = 0
    enough: asyncio.Event = field(default_factory=asyncio.Event)
    holds_ms: list[float] = field(default_factory=list)
    round_trips_ms: list[float] = field(default_factory=list)


@dataclass
class Player:
    """It remembers the preview, so the bluffer is always right and the others never are."""

    socket: ClientConnection
    seat: int
    think_ms: float
    tally: Tally
    line: list[str] = field(default_factory=list)
    turn_played: tuple[int, str] | None = None
    ids: "count[int]" = field(default_factory=count)
    arrivals: dict[int, float] = field(default_factory=dict)
    """When each version first came."""
    timed: dict[str, float] = field(default_factory=dict)
    """When each uncontested challenge was sent, by its id."""
    tap: tuple[float, asyncio.Task[None]] | None = None

    async def send(self, **frame: object) -> str:
        await self.socket.send(json.dumps({"id": (sent := str(next(self.ids))), **frame}))
        return sent

    async def listen(self, tasks: asyncio.TaskGroup) -> None:
        async for text in self.socket:
            arrived, frame = time.monotonic(), json.loads(text)
            if frame["type"] == "ping":
                tasks.create_task(self.pong(frame))
            elif frame.get("code") == "beaten" and {frame["by"], self.seat} == {NEAR, FAR}:
                self.tally.races += 1
                if self.tally.races >= self.tally.wanted:
                    self.tally.enough.set()
            elif frame.get("id") in self.timed:
                self.tally.holds_ms.append((arrived - self.timed.pop(frame["id"])) * 1000)
            elif frame["type"] == "state" and frame["status"] == "playing":
                self.arrivals.setdefault(frame["version"], arrived)
                public = frame["view"]["public"]
                if all(public["line"]):
                    self.line = public["line"]
                if frame["legal"] and self.turn_played != (public["turn"], public["phase"]):
                    self.turn_played = public["turn"], public["phase"]
                    action = self.choose(frame)
                    alone = (
                        action["kind"] == "challenge"
                        and public["turn"] % 5 == 0
                        and public["active"] == BLUFFER
                    )
                    if alone and self.seat == FAR:
                        continue
                    # The pause before a bluff lets earlier frames clear the far line.
                    think_ms = {"challenge": self.think_ms, "bluff": 300}.get(action["kind"], 0)
                    when = arrived + think_ms / 1000
                    self.tap = (
                        when,
                        tasks.create_task(self.play(action, frame["version"], when, alone)),
                    )

    async def pong(self, ping: Json) -> None:
        """As the page does: once it has had the version that long, and after any earlier tap."""
        if "seen" in ping:
            when = self.arrivals[ping["seen"]] + ping["think_ms"] / 1000
            await asyncio.sleep(when - time.monotonic())
            if self.tap and self.tap[0] <= when:
                await self.tap[1]
        await self.send(type="pong", n=ping["n"])

    async def play(self, action: Json, seen: int, when: float, timed: bool) -> None:
        await asyncio.sleep(when - time.monotonic())
        # A page times the finger by its event, however late the script then runs.
        think_ms, began = (when - self.arrivals[seen]) * 1000, time.monotonic()
        sent = await self.send(type="act", action=action, seen=seen, think_ms=think_ms)
        if timed:
            self.timed[sent] = began

    def choose(self, state: Json) -> Json:
        legal: list[Json] = state["legal"]
        public = state["view"]["public"]
        if public["phase"] == "turn":
            right = self.line.index(public["card"]["colour"])
            place = right if self.seat == BLUFFER else (right + 1) % len(self.line)
            legal = [action for action in legal if action["place"] == place]
        liking = ["challenge", "bluff", "honest", "play_again", "decline"]
        return next(action for kind in liking for action in legal if action["kind"] == kind)


async def measure_round_trips(socket: ClientConnection, tally: Tally) -> None:
    """With the protocol's own pings, which the application never sees."""
    while True:
        await asyncio.sleep(3)
        tally.round_trips_ms.append(await (await socket.ping()) * 1000)


async def run_table(server: Server, far_port: int, gap_ms: int, tally: Tally) -> None:
    options = {"preview": True, "cards": 10, "target": 500}
    made = await asyncio.to_thread(server.create, "rainbow", options=options, timing=INSTANT)
    code, tokens = made["code"], [made["token"]]
    tokens += [await asyncio.to_thread(server.join, code, name) for name in ("Near", "Far")]
    players = []
    try:
        async with asyncio.TaskGroup() as tasks:
            for seat, token in enumerate(tokens):
                port = far_port if seat == FAR else server.port
                socket = await connect(
                    f"ws://127.0.0.1:{port}/ws/{code}", proxy=None, close_timeout=1
                )
                players.append(Player(socket, seat, THINK_MS + gap_ms * (seat == NEAR), tally))
                await players[-1].send(type="hello", token=token)
                tasks.create_task(players[-1].listen(tasks))
            tasks.create_task(measure_round_trips(players[FAR].socket, tally))
            await asyncio.sleep(2)  # A short stay in the lobby.
            await players[BLUFFER].send(type="start")
    finally:
        await asyncio.gather(*(player.socket.close() for player in players))


async def race(server: Server, line: Line, gap_ms: int, races: int) -> Tally:
    tally, running = Tally(races), []
    async with distant(server.port, line) as far_port:
        # With little lag a table races so often that more of them would crowd the processor.
        for _ in range(15 + int(line.round_trip_ms) // 4):
            running.append(asyncio.create_task(run_table(server, far_port, gap_ms, tally)))
            await asyncio.sleep(0.05)
        with suppress(TimeoutError):
            await asyncio.wait_for(tally.enough.wait(), SECONDS_AT_MOST)
        for table in running:
            table.cancel()
        await asyncio.wait(running)
    return tally


def measure(name: str, gap_ms: int, races: int) -> str:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        tally = asyncio.run(race(server, LINES[name], gap_ms, races))
        rows = server.rows(
            "SELECT winner, winner_arrival, loser_arrival FROM races"
            " JOIN actions USING (match_id, version) WHERE ? IN (winner, loser)"
            " AND ? IN (winner, loser) ORDER BY at LIMIT ?",
            *(NEAR, FAR, races),
        )
    won = sum(winner == FAR for winner, *_ in rows) / len(rows)
    came_first = sum((mine < theirs) == (winner == FAR) for winner, mine, theirs in rows)
    times = (f"{median(each):.0f} ms" for each in (tally.round_trips_ms, tally.holds_ms))
    cells = name, f"{gap_ms} ms", len(rows), f"{won:.1%}", f"{came_first / len(rows):.1%}", *times
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", nargs="+", choices=LINES, default=list(LINES))
    parser.add_argument("--gaps", type=int, nargs="+", default=[10])
    parser.add_argument("--races", type=int, default=1000)
    wanted = parser.parse_args()
    print("| line | quicker by | races | wins | by arrival | real round trip | uncontested move |")
    print("|---" * 7 + "|")
    for name in wanted.lines:
        for gap_ms in wanted.gaps:
            print(measure(name, gap_ms, wanted.races), flush=True)


if __name__ == "__main__":
    main()
