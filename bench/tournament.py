"""A club's evening from one address, with the default limits: refusals, waits and traffic.

python -m bench.tournament [--people 60] [--rounds 3] [--think 0.4]
"""

import asyncio
import json
import tempfile
import time
from collections import Counter
from random import Random
from statistics import mean
from typing import Any
from uuid import uuid4

import typer
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server

NEW_TABLE_SECONDS = 2
ARRIVING_SECONDS = 30
_LIMITS = {"too_fast", "too_crowded", "server_full", "unavailable"}


class Evening:
    def __init__(self, server: Server, think: float) -> None:
        self.server, self.think = server, think
        self.refused = Counter[str]()
        self.parent_bytes = Counter[str]()
        self.round_began = 0.0
        self.waits: list[float] = []

    async def frames(self, code: str, token: str, counted: bool = False) -> Any:
        """Yields the socket with each state, and answers its pings."""
        async with connect(
            f"{self.server.url.replace('http', 'ws')}/ws/{code}", proxy=None
        ) as line:
            await line.send(json.dumps({"type": "hello", "token": token}))
            async for text in line:
                self.parent_bytes[token] += len(text) * counted
                frame = json.loads(text)
                if frame["type"] == "ping":
                    await line.send(json.dumps({"type": "pong", "n": frame["n"]}))
                elif frame["type"] == "refused" and frame["code"] in _LIMITS:
                    self.refused[frame["code"]] += 1
                elif frame["type"] == "state":
                    yield line, frame

    async def attend(self, code: str, token: str, people: int, rounds: int) -> None:
        """Stays at the parent table, and goes to a side table for each round, as a page does."""
        seen, asked = 0, -1
        async with asyncio.TaskGroup() as matches:
            async for line, state in self.frames(code, token, counted=True):
                table, now = state["table"], state["table"]["tournament"] or {"round": 0}
                if now.get("status") == "over":
                    return
                if now["round"] > seen:
                    seen = now["round"]
                    (own,) = (each for each in now["tables"] if state["me"] in each["members"])
                    matches.create_task(self.play(own["code"], token))
                here = sum(each["connected"] for each in (*state["seats"], *table["spectators"]))
                ready = now.get("status") == "between" or (not seen and here == people)
                if ready and state["me"] == table["host"] and asked < seen:
                    asked, self.round_began = seen, time.monotonic()
                    await send(line, "next_round" if seen else "start_tournament", rounds=rounds)

    async def play(self, code: str, token: str) -> None:
        rng, move = Random(token), None

        async def act(line: ClientConnection, legal: list[object]) -> None:
            await asyncio.sleep(self.think)
            await send(line, "act", action=rng.choice(legal))

        async for line, state in self.frames(code, token):
            if move is None:
                self.waits.append(time.monotonic() - self.round_began)
            else:
                move.cancel()
            if state["status"] == "over":
                return
            on_turn = state["legal"] and state["timer"]["mover"] == state["you"]
            move = asyncio.create_task(act(line, state["legal"]) if on_turn else asyncio.sleep(0))

    async def run(self, people: int, rounds: int) -> None:
        quick = {"react_ms": 0, "round_ms": 0}
        made = self.server.create(options={"first_game": True}, timing=quick)
        async with asyncio.timeout(900), asyncio.TaskGroup() as guests:
            guests.create_task(self.attend(made["code"], made["token"], people, rounds))
            for n in range(1, people):
                await asyncio.sleep(ARRIVING_SECONDS / people)
                join = asyncio.to_thread(self.server.join, made["code"], f"Guest {n}", queue=True)
                guests.create_task(self.attend(made["code"], await join, people, rounds))


async def send(line: ClientConnection, kind: str, **fields: object) -> None:
    await line.send(json.dumps({"type": kind, "id": uuid4().hex, **fields}))


def main(people: int = 60, rounds: int = 3, think: float = 0.4) -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, Server(folder, rate_limits="on") as server:
        evening = Evening(server, think)
        asyncio.run(evening.run(people, rounds))
    slowest, received = max(evening.waits), list(evening.parent_bytes.values())
    print(f"{people} people played {rounds} rounds in {time.monotonic() - began:.0f} s")
    print(f"Refused by a limit: {dict(evening.refused) or 'nobody'}")
    print(f"From the host's command to the new table: {slowest:.2f} s at most")
    print(f"From the parent table: {mean(received) / 1000:.0f} kB for each person")
    if evening.refused or slowest >= NEW_TABLE_SECONDS or len(evening.waits) != people * rounds:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
