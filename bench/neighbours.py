"""What one visitor's load costs an ordinary table, with the default limits on.

python -m bench.neighbours [--only bots ...] [--seconds 8]
"""

import argparse
import asyncio
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx

from bench.floods import FLOODS, Probe, Visitor
from tests.support.client import Client
from tests.support.server import INSTANT, Server

MOST_SLOWDOWN, MOST_P99_MS = 3, 100
MOST_MS = {"the host is answered": 500}
MOST_MS_OTHERWISE = 1000


def time_moves(url: str, code: str, tokens: list[str], seconds: float) -> list[float]:
    """From move to `ack`, 15 times a second. It runs in a process apart from the load's."""
    clients, rng, times = [Client(url, code, token) for token in tokens], Random(0), []
    for client in clients:
        client.wait_state()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(1 / 15)
        if clients[0].state["status"] != "playing":
            clients[0].command("start")
        elif able := [client for client in clients if client.state["legal"]]:
            client, began = rng.choice(able), time.perf_counter()
            if client.command("act", action=rng.choice(client.state["legal"]))["type"] == "ack":
                times.append((time.perf_counter() - began) * 1000)
    return times


async def time_probe(probe: Probe, seconds: float) -> float:
    """The slowest of a try every second."""
    slowest, deadline = 0.0, time.monotonic() + seconds
    while time.monotonic() + 1 < deadline:
        await asyncio.sleep(1)
        began = time.perf_counter()
        await probe()
        slowest = max(slowest, (time.perf_counter() - began) * 1000)
    return slowest


async def measure(name: str, server: Server, player: ProcessPoolExecutor, seconds: float) -> bool:
    """Prints a row, and returns whether it meets the targets."""
    made = server.create("arne", timing=INSTANT | {"turn_ms": None}, options={"rounds": 10})
    tokens = [made["token"], server.join(made["code"], "Ben")]

    async def play(seconds: float) -> list[float]:
        moves = player.submit(time_moves, server.url, made["code"], tokens, seconds)
        return await asyncio.wrap_future(moves)

    alone = median(await play(3))
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=120) as http:
        visitor = Visitor(server, http)
        async with FLOODS[name](visitor) as probes:
            timing = asyncio.gather(*(time_probe(each, seconds) for each in probes.values()))
            beside, waits = await play(seconds), dict(zip(probes, await timing, strict=True))
        await visitor.stop()
    middle, p99 = median(beside), quantiles(beside, n=100, method="inclusive")[-1]
    others = "; ".join(f"{what} in {ms:.0f} ms" for what, ms in waits.items())
    print(f"| {name} | {alone:.1f} ms | {middle:.1f} ms | {p99:.0f} ms | {others} |", flush=True)
    in_time = all(ms < MOST_MS.get(what, MOST_MS_OTHERWISE) for what, ms in waits.items())
    return in_time and middle <= MOST_SLOWDOWN * alone and p99 < MOST_P99_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FLOODS, default=list(FLOODS))
    parser.add_argument("--seconds", type=int, default=8, choices=range(2, 26), metavar="2..25")
    wanted, missed = parser.parse_args(), []
    print("| load | median alone | median beside it | p99 | at worst |\n" + "|---" * 5 + "|")
    for name in wanted.only:
        with (
            TemporaryDirectory() as folder,
            Server(folder, rate_limits="on", trusted_proxies="127.0.0.1") as server,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as player,
        ):
            if not asyncio.run(measure(name, server, player, wanted.seconds)):
                missed.append(name)
    if missed:
        sys.exit(f"Missed a target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
