"""Time in milliseconds. Tables read it only from here, so tests can use a fake clock."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol

FREEZE_MS = 2000

DAY_MS = 86_400_000


def date_now() -> int:
    """Unix time in milliseconds, for dates that are stored."""
    return time.time_ns() // 1_000_000


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Monotonic time, for measuring durations.

        This uses `perf_counter`, because uvloop's clock is too coarse to decide a race. So is
        `time.monotonic` on Windows before Python 3.13.
        """
        return time.perf_counter() * 1000

    def date(self) -> int:
        return date_now()

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        """Schedules `callback`. It may be called a little early, so it must check the time."""
        delay_ms = math.ceil(when - self.now())
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)

    async def sleep(self, ms: float) -> None:
        if ms > 0:
            over = asyncio.Event()
            self.call_at(self.now() + ms, over.set)
            await over.wait()


class PausingClock(Clock):
    """A clock that skips any time in which the process was frozen, since nobody could play then.

    It takes a long gap between two readings for a freeze. So something must call `now` several
    times a second.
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
