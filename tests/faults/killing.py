"""Kill a busy server again and again, and audit its database after each restart."""

import asyncio
import signal
import time
from contextlib import closing
from random import Random

from sqlalchemy import URL

from app.storage.database import Database
from tests.faults.simulated_players import SimulatedPlayers
from tests.support.server import Server


def audit(load: SimulatedPlayers, url: URL) -> None:
    # Not left open, or it would keep SQLite's shared memory alive, and spare the next server
    # the recovery that a real crash calls for.
    with closing(Database(url)) as database:
        load.trail.audit(database)


async def kill_repeatedly(
    server: Server, url: URL, *, kills: int, tables: int, seed: int, gently: bool = False
) -> tuple[SimulatedPlayers, float]:
    """Also returns the longest time that the server took to exit. `gently` is by SIGTERM."""
    rng, longest = Random(seed), 0.0
    async with SimulatedPlayers(server.url, tables, seed) as load:
        for _ in range(kills):
            # Counted in actions, so that every kill meets play, however slow the machine.
            await load.progress(rng.randint(1, 30 * tables))
            await asyncio.sleep(rng.uniform(0, 0.02))
            # These block the loop, so the audit comes before any player has sent anything again.
            began = time.monotonic()
            server.stop(signal.SIGTERM if gently else signal.SIGKILL)
            longest = max(longest, time.monotonic() - began)
            server.start()
            audit(load, url)
    audit(load, url)
    assert not load.trail.open, "a match never ended"
    assert "Traceback" not in server.output, server.output
    return load, longest
