"""Time, in milliseconds. Tables get it only from here, so that tests can run without waiting."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol

FREEZE_MS = 2000


def date_now() -> int:
    """Unix time, for what is stored."""
    return time.time_ns() // 1_000_000


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """For measuring: it never jumps.

        uvloop's own clock is too coarse for a race, as is `monotonic` on Windows before 3.13.
        """
        return time.perf_counter() * 1000

    def date(self) -> int:
        return date_now()

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        """The call can come early, so the callback checks the time."""
        delay_ms = math.ceil(when - self.now())
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)

    async def sleep(self, ms: float) -> None:
        if ms > 0:
            over = asyncio.Event()
            self.call_at(self.now() + ms, over.set)
            await over.wait()


class PausingClock(Clock):
    """It leaves out time in which the process was frozen, since nobody could play in it.

    Something must read it several times a second, so that only a freeze makes a long gap.
    """

    def __init__(self) -> None:
        self._last_read = super().now()
        self._frozen_ms = 0.0

    def now(self) -> float:
        real = time.perf_counter() * 1000
        if real - self._last_read > FREEZE_MS:
            self._frozen_ms += real - self._last_read
        self._last_read = real
        return real - self._frozen_ms
