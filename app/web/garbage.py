"""Collecting cycles when there are some to find, since every table waits while it is done.

Left to itself, Python walks the whole heap whenever enough objects have lived a few seconds, which
is just what cards and views do. With 10,000 sockets that takes over a second and frees nothing, and
the pause is then mistaken for the players' lag. Moves, closed sockets and unloaded tables leave no
cycles. So young objects are checked often, and the whole heap only if it grows without a reason.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

GROWTH = 1.5
"""What the heap may grow to, as a multiple of what was left after the last full collection. What
start-up made is left out of both, or a small server would keep mostly garbage."""

BLOCKS_A_SOCKET = 800
"""About twice what a socket and its share of a table in play hold."""

_EVERY_SECONDS = 0.25
_WEIGH_EVERY = 40
_LEAST_BLOCKS = 50_000


class Collector:
    def __init__(self) -> None:
        self._rounds = 0
        self._at_start = sys.getallocatedblocks()
        self._live = _LEAST_BLOCKS

    def collect(self, sockets: int) -> None:
        self._rounds += 1
        explained = max(self._live * GROWTH, sockets * BLOCKS_A_SOCKET)
        if self._rounds % _WEIGH_EVERY == 0 and self._blocks() > explained:
            gc.collect()
            self._live = max(self._blocks(), _LEAST_BLOCKS)
        else:
            gc.collect(0)

    def _blocks(self) -> int:
        return sys.getallocatedblocks() - self._at_start


async def keep_collecting(count_sockets: Callable[[], int]) -> None:
    gc.collect()
    gc.freeze()  # What start-up made lives for good.
    gc.disable()
    collector = Collector()
    try:
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            collector.collect(count_sockets())
    finally:
        gc.enable()
