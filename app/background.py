"""Starts background tasks. Always use this module for them, so that every failure is logged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

log = logging.getLogger(__name__)

# The event loop itself keeps only weak references to its tasks.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[object, object, None], name: str) -> asyncio.Task[None]:
    task = asyncio.create_task(work, name=name)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed", exc_info=error, extra={"task": task.get_name()})


def repeat(
    chore: Callable[[], Awaitable[None]],
    every_seconds: float,
    name: str,
    *,
    at_once: bool = False,
    expected: type[Exception] | tuple[type[Exception], ...] = (),
) -> asyncio.Task[None]:
    """Runs a chore again and again until its task is cancelled, even if the chore raises.

    An `expected` error, such as an unreachable database, is logged once until the chore succeeds.
    """

    async def run() -> None:
        failing = False
        await asyncio.sleep(0 if at_once else every_seconds)
        while True:
            try:
                await chore()
                failing = False
            except expected as trouble:
                if not failing:
                    log.warning("Could not %s, and will try again: %s", name, trouble)
                failing = True
            except Exception:
                log.exception("Could not %s, and will try again", name)
            await asyncio.sleep(every_seconds)

    return spawn(run(), name)
