"""Collecting cycles when there are some to find, since every table waits while it is done.

Left to itself, Python walks the whole heap whenever enough objects have lived a few seconds, which
is just what cards and views do. With 10,000 sockets that takes over a second and frees nothing, and
the pause is then mistaken for the players' lag. Moves make no cycles; sockets and tables that close
do. So young objects are checked often, and the whole heap only once it has grown.
"""

import asyncio
import gc
import sys

GROWTH = 1.5
"""What the heap may grow to, as a multiple of what was left after the last full collection."""

_EVERY_SECONDS = 0.1
_WEIGH_EVERY = 20


class Collector:
    def __init__(self) -> None:
        self._rounds = 0
        self._live = sys.getallocatedblocks()

    def collect(self) -> None:
        self._rounds += 1
        if self._rounds % _WEIGH_EVERY == 0 and sys.getallocatedblocks() > self._live * GROWTH:
            gc.collect()
            self._live = sys.getallocatedblocks()
        else:
            gc.collect(0)


async def keep_collecting() -> None:
    gc.collect()
    gc.freeze()  # What start-up made lives for good.
    gc.disable()
    collector = Collector()
    try:
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            collector.collect()
    finally:
        gc.enable()
