"""How often the quicker hand wins a race, on real sockets: `python -m bench.fairness`.

At each Rainbow table one player bluffs, and two challenge: one beside the server, and one who is
quicker but far away. The results are read from the races that the server itself recorded, which
also say which challenge arrived first.
"""

import argparse
import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from bench.lag import distant
from tests.support.server import INSTANT, Server

BLUFFER, NEAR, FAR = range(3)
THINK_MS = 200
JITTER_MS = 20
SECONDS_AT_MOST = 600

Json = dict[str, Any]


@dataclass
class Player:
    """It remembers the preview, so the bluffer is always right and the others never are."""

    socket: ClientConnection
    think_ms: float
    on_race: Callable[[], None]
    line: list[str] = field(default_factory=list)
    turn_played: tuple[int, str] | None = None
    ids: "count[int]" = field(default_factory=count)

    async def send(self, **frame: object) -> None:
        await self.socket.send(json.dumps({"id": str(next(self.ids)), **frame}))

    async def listen(self, tasks: asyncio.TaskGroup) -> None:
        async for text in self.socket:
            arrived, frame = time.monotonic(), json.loads(text)
            if frame["type"] == "ping":
                await self.socket.send(json.dumps({"type": "pong", "n": frame["n"]}))
            elif frame.get("code") == "beaten":
                self.on_race()
            elif frame["type"] == "state" and frame["status"] == "playing":
                public = frame["view"]["public"]
                if all(public["line"]):
                    self.line = public["line"]
                if frame["legal"] and self.turn_played != (public["turn"], public["phase"]):
                    self.turn_played = public["turn"], public["phase"]
                    tasks.create_task(self.play(frame, arrived))

    async def play(self, state: Json, arrived: float) -> None:
        action = self.choose(state)
        # The pause before a bluff lets earlier frames clear the far line, as a person's would.
        think_ms = {"challenge": self.think_ms, "bluff": 300}.get(action["kind"], 0)
        await asyncio.sleep(arrived + think_ms / 1000 - time.monotonic())
        thought_ms = (time.monotonic() - arrived) * 1000
        await self.send(type="act", action=action, seen=state["version"], think_ms=thought_ms)

    def choose(self, state: Json) -> Json:
        legal: list[Json] = state["legal"]
        public = state["view"]["public"]
        if public["phase"] == "turn":
            right = self.line.index(public["card"]["colour"])
            place = right if state["you"] == BLUFFER else (right + 1) % len(self.line)
            legal = [action for action in legal if action["place"] == place]
        liking = ["challenge", "bluff", "honest", "play_again", "decline"]
        return next(action for kind in liking for action in legal if action["kind"] == kind)


async def run_table(
    server: Server, far_port: int, gap_ms: int, on_race: Callable[[], None]
) -> None:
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
                players.append(Player(socket, THINK_MS + gap_ms * (seat == NEAR), on_race))
                await players[-1].send(type="hello", token=token)
                tasks.create_task(players[-1].listen(tasks))
            await asyncio.sleep(3)  # A short stay in the lobby.
            await players[BLUFFER].send(type="start")
    finally:
        await asyncio.gather(*(player.socket.close() for player in players))


async def race(server: Server, round_trip_ms: int, gap_ms: int, races: int, tables: int) -> None:
    enough, seen = asyncio.Event(), count(1)

    def on_race() -> None:
        if next(seen) >= races:
            enough.set()

    async with distant(server.port, round_trip_ms, JITTER_MS if round_trip_ms else 0) as far_port:
        running = []
        for _ in range(tables):
            running.append(asyncio.create_task(run_table(server, far_port, gap_ms, on_race)))
            await asyncio.sleep(0.05)
        with suppress(TimeoutError):
            await asyncio.wait_for(enough.wait(), SECONDS_AT_MOST)
        for table in running:
            table.cancel()
        await asyncio.wait(running)


def measure(round_trip_ms: int, gap_ms: int, races: int, tables: int) -> str:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        asyncio.run(race(server, round_trip_ms, gap_ms, races, tables))
        rows = server.rows(
            "SELECT winner, winner_arrival, loser_arrival, at FROM races"
            " JOIN actions USING (match_id, version) WHERE winner IS NOT NULL ORDER BY at LIMIT ?",
            races,
        )
    won = sum(winner == FAR for winner, *_ in rows) / len(rows)
    came_first = sum((mine < theirs) == (winner == FAR) for winner, mine, theirs, _ in rows)
    # From the first challenge's arrival, when arrival order would have settled it, to the ruling.
    added = median(max(ruled - min(mine, theirs), 0) for _, mine, theirs, ruled in rows)
    cells = f"{won:.1%}", f"{came_first / len(rows):.1%}", f"{added:.0f} ms"
    return f"| {round_trip_ms} ms | {gap_ms} ms | {len(rows)} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--round-trips", type=int, nargs="+", default=[0, 100, 250, 350])
    parser.add_argument("--gaps", type=int, nargs="+", default=[10, 30, 100])
    parser.add_argument("--races", type=int, default=1000)
    wanted = parser.parse_args()
    print(
        "| round trip | quicker by | races | wins | wins by arrival order | delay added (median) |"
    )
    print("|---|---|---|---|---|---|")
    for round_trip_ms in wanted.round_trips:
        # With no lag a table races so often that more of them would load the processor.
        tables = 40 if round_trip_ms else 15
        for gap_ms in wanted.gaps:
            print(measure(round_trip_ms, gap_ms, wanted.races, tables), flush=True)


if __name__ == "__main__":
    main()
