"""Time, in milliseconds. Tables get it only from here, so that tests can run without waiting."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """For measuring: it never jumps. (uvloop's own clock is too coarse for a race.)"""
        return time.monotonic() * 1000

    def date(self) -> int:
        """Unix time, for what is stored."""
        return time.time_ns() // 1_000_000

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        """The call can come a fraction of a millisecond early, so the callback checks the time."""
        delay_ms = math.ceil(when - self.now())
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)
