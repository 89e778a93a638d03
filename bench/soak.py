"""Ten minutes of tables coming and going. Memory and tasks must level off.

python -m bench.soak [--minutes 10] [--tables 20] [--seed 0]
"""

import asyncio
import secrets
import tempfile
import time
from statistics import mean
from typing import NamedTuple

import psutil
import typer

from app.tables.runtime.connection import PING_EVERY_MS
from app.tables.runtime.table import UNLOAD_AFTER_MS
from tests.faults.simulated_players import SimulatedPlayers
from tests.support.metrics import scrape
from tests.support.server import Server

_SAMPLE_SECONDS = 5
_MOST_GROWTH = 0.05


class Sample(NamedTuple):
    memory_mb: float
    tasks: float
    tables: float
    sockets: float
    files: float

    def row(self, label: str) -> str:
        return f"{label:>8}" + "".join(f"{value:>11.1f}" for value in self)


def _sample(server: Server, token: str) -> Sample:
    assert server.process
    found, process = scrape(server, token), psutil.Process(server.process.pid)
    tasks, tables, sockets = (found[f"tablee_{name}"] for name in ("tasks", "tables", "sockets"))
    return Sample(process.memory_info().rss / 1e6, tasks, tables, sockets, process.num_fds())


def _mean(samples: list[Sample]) -> Sample:
    return Sample(*map(mean, zip(*samples, strict=True)))


async def _soak(server: Server, token: str, minutes: int, tables: int, seed: int) -> list[Sample]:
    """The mean of each minute."""
    means, began = [], time.monotonic()
    async with SimulatedPlayers(server.url, tables, seed, think_seconds=0.1, leaving=0.5) as load:
        for minute in range(1, minutes + 1):
            samples = []
            while time.monotonic() < began + 60 * minute:
                await asyncio.sleep(_SAMPLE_SECONDS)
                samples.append(await asyncio.to_thread(_sample, server, token))
            means.append(_mean(samples))
            print(means[-1].row(str(minute)), flush=True)
    actions = scrape(server, token)["tablee_actions_total"]
    print(f"{load.tables_made:,} tables came and went, with {actions:,.0f} actions")
    return means


def main(minutes: int = typer.Option(10, min=4), tables: int = 20, seed: int = 0) -> None:
    token = secrets.token_urlsafe(32)
    with tempfile.TemporaryDirectory() as folder, Server(folder, admin_token=token) as server:
        print(f"{'minute':>8}" + "".join(f"{name:>11}" for name in Sample._fields))
        before = _sample(server, token)
        print(before.row("before"), flush=True)
        means = asyncio.run(_soak(server, token, minutes, tables, seed))
        time.sleep((UNLOAD_AFTER_MS + 2 * PING_EVERY_MS) / 1000)
        after = _sample(server, token)
        print(after.row("after"))
        clean = "Traceback" not in server.output
    # Tables stay loaded for a minute after they empty, so the first two minutes are the climb.
    half = (minutes - 2) // 2
    growth = _mean(means[-half:]).memory_mb / _mean(means[2 : 2 + half]).memory_mb - 1
    print(f"Memory, second half against first, after the first two minutes: {growth:+.1%}")
    if not (clean and growth < _MOST_GROWTH and after.tasks <= before.tasks):
        raise SystemExit("Not flat, or the server logged an error.")


if __name__ == "__main__":
    typer.run(main)
