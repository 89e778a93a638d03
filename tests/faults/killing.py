"""Kill a busy server again and again, and audit its database after each restart."""

import asyncio
import signal
import time
from contextlib import closing
from random import Random

from sqlalchemy import URL

from app.storage.database import Database
from tests.faults.crowd import Crowd
from tests.support.server import Server


def audit(crowd: Crowd, url: URL) -> None:
    # Not left open, or it would keep SQLite's shared memory alive, and spare the next server
    # the recovery that a real crash calls for.
    with closing(Database(url)) as database:
        crowd.ledger.audit(database)


async def kill_repeatedly(
    server: Server, url: URL, *, kills: int, tables: int, seed: int, gently: bool = False
) -> tuple[Crowd, float]:
    """Also returns the longest time that the server took to exit. `gently` is by SIGTERM."""
    rng, longest = Random(seed), 0.0
    async with Crowd(server.url, tables, seed) as crowd:
        for _ in range(kills):
            # Counted in actions, so that every kill meets play, however slow the machine.
            await crowd.progress(rng.randint(1, 30 * tables))
            await asyncio.sleep(rng.uniform(0, 0.02))
            # These block the loop, so the audit comes before any player has sent anything again.
            began = time.monotonic()
            server.stop(signal.SIGTERM if gently else signal.SIGKILL)
            longest = max(longest, time.monotonic() - began)
            server.start()
            audit(crowd, url)
    audit(crowd, url)
    assert not crowd.ledger.open, "a match never ended"
    assert "Traceback" not in server.output, server.output
    return crowd, longest
