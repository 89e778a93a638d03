"""What a move costs in a cluster, and how long a takeover takes. The figures of docs/cluster.md.

python -m bench.cluster [--tables 100]
"""

import asyncio
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer

from app.storage.database import Database
from tests.cluster.two_nodes import Cluster
from tests.faults.simulated_players import SimulatedPlayers
from tests.support.daemon import Daemon
from tests.support.postgres import Postgres
from tests.support.redis import Redis
from tests.support.server import Server

THINK_SECONDS = 0.5
NOT_YET_TAKEN = """
    SELECT count(*) FROM leases JOIN tables ON code = table_code
    WHERE status = 'playing' AND (node IS NULL OR node = %s)
"""


@asynccontextmanager
async def playing(
    cluster: Cluster, tables: int, sockets_at: Server
) -> AsyncIterator[SimulatedPlayers]:
    """Node a owns every table. Afterwards, all that was shown is checked against the log."""
    load = SimulatedPlayers(cluster.start().a.url, tables, seed=0, think_seconds=THINK_SECONDS)

    async def play() -> None:
        async with load:
            load.url = sockets_at.url
            await asyncio.Future()

    task = asyncio.create_task(play())
    await load.progress(5 * tables)
    yield load
    assert not task.done(), task.exception()
    task.cancel()
    await asyncio.wait([task])
    with closing(Database(cluster.url)) as database:
        load.trail.audit(database)
    cluster.rows("UPDATE tables SET status = 'over'")


def cpu_seconds(service: Server | Daemon) -> float:
    parent = psutil.Process(service.process.pid)
    return sum(sum(each.cpu_times()[:4]) for each in (parent, *parent.children()))


async def cost(cluster: Cluster, redis: Redis, tables: int, sockets_at: Server) -> str:
    parts = {"owner": cluster.a, "other": cluster.b, "PostgreSQL": cluster.postgres, "Redis": redis}

    def reading() -> tuple[float, ...]:
        ((actions,),) = cluster.rows("SELECT count(*) FROM actions")
        return time.monotonic(), actions, *map(cpu_seconds, parts.values())

    async with playing(cluster, tables, sockets_at) as load:
        before = reading()
        await load.progress(30 * tables)
        seconds, actions, *spent = (now - then for now, then in zip(reading(), before, strict=True))
    each = (f"{name} {cpu / actions * 1000:.2f}" for name, cpu in zip(parts, spent, strict=True))
    return f"{actions / seconds:.0f} actions a second; CPU ms an action: {', '.join(each)}"


async def takeover(cluster: Cluster, tables: int, stop: signal.Signals) -> str:
    async with playing(cluster, tables, cluster.b) as load:
        newest = "SELECT node FROM leases JOIN tables ON code = table_code ORDER BY created_at DESC"
        (owner,) = cluster.rows(newest)[0]
        with cluster.postgres.connect(cluster.url.database) as watch:
            began = time.monotonic()
            cluster.a.process.send_signal(stop)
            while watch.execute(NOT_YET_TAKEN, [owner]).fetchone()[0]:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        took = time.monotonic() - began
        await load.progress(3 * tables)
        cluster.a.process.send_signal(signal.SIGCONT)
        await load.progress(3 * tables)
    return f"the last table was taken over after {took:.2f} s"


def main(tables: int = 100) -> None:
    with (
        TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        Cluster(Path(folder), postgres, [redis.url] * 2) as cluster,
    ):
        print("Sockets on the owner:", asyncio.run(cost(cluster, redis, tables, cluster.a)))
        print("Sockets on the other:", asyncio.run(cost(cluster, redis, tables, cluster.b)))
        for stop in (signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP):
            print(f"{stop.name}:", asyncio.run(takeover(cluster, tables, stop)))
        ((size,),) = cluster.rows(
            "SELECT pg_total_relation_size('actions') / count(*) FROM actions"
        )
        print(f"The log takes {size} bytes an action")


if __name__ == "__main__":
    typer.run(main)
