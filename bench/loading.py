"""How long a player waits for a long match to be read and replayed. Part of `bench.speed`."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.tables import InProcessTables, play_on


async def _measure(path: Path) -> tuple[int, float]:
    async with InProcessTables(path) as tables:
        guests = await tables.table("arne", 6, options={"rounds": 10})
        await play_on(guests)
        times = []
        for _ in range(9):
            await tables.restart()
            began = time.perf_counter()
            await guests[0].reconnect()
            times.append((time.perf_counter() - began) * 1000)
        return guests[0].state["version"], median(times)


def load_time_ms() -> tuple[int, float]:
    """A match's length, and the median time from `hello` to its state on a cold table."""
    with TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder) / "tablee.db"))
