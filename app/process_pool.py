"""Runs long computations in other processes, at a low priority, so that they delay no table.

The standard library's pool cannot stop one job, and fails all of them when one worker dies.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

from app import pool_worker

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_WAITING = 32
_MAX_SIZE = 4


class PoolError(Exception):
    """A job gave no result, and may be tried again."""


class PoolBusy(PoolError):
    """Too many jobs are waiting."""


class WorkerLost(PoolError):
    """The job's process died, ran out of time, or could not be started."""


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class ProcessPool:
    """Urgent jobs have their own `size` workers, so they never wait behind the others.

    A worker starts when it is first needed, and ends when this process does, however that ends.
    """

    def __init__(self, size: int | None = None) -> None:
        self.size = size or max(1, min(usable_cores() - 1, _MAX_SIZE))
        self._queues = {urgent: _Queue(self.size) for urgent in (True, False)}

    async def run(
        self,
        function: Callable[..., T],
        *args: Any,
        seconds: float | None = 30,
        urgent: bool = False,
    ) -> T:
        """Returns or raises what the function does, or raises a `PoolError`.

        `seconds` counts from when a worker takes the job. Cancelling a job kills its worker.
        """
        reply = await self._queues[urgent].run(pickle.dumps((function, args)), seconds)
        result, error = pickle.loads(reply)
        if error:
            raise error
        return cast(T, result)

    def close(self) -> None:
        for queue in self._queues.values():
            queue.close()


class _Queue:
    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs = 0
        self._free = asyncio.Semaphore(size)
        self._idle: list[_Worker] = []
        self._workers: set[_Worker] = set()
        self._closed = False

    async def run(self, job: bytes, seconds: float | None) -> bytes:
        if self._jobs >= self._size + MAX_WAITING:
            raise PoolBusy
        self._jobs += 1
        try:
            async with self._free:
                return await self._run_now(job, seconds)
        finally:
            self._jobs -= 1

    async def _run_now(self, job: bytes, seconds: float | None) -> bytes:
        if self._closed:
            raise WorkerLost
        worker = self._idle.pop() if self._idle else _Worker()
        self._workers.add(worker)
        try:
            async with asyncio.timeout(seconds):
                reply = await worker.ask(job)
        except BaseException as trouble:
            self._workers.discard(worker)
            worker.stop()
            if not isinstance(trouble, OSError | EOFError):  # A `TimeoutError` is an `OSError`.
                raise
            if not self._closed:
                log.warning(
                    "A worker of the process pool was lost, and will be replaced: %r", trouble
                )
            raise WorkerLost from None
        self._idle.append(worker)
        return reply

    def close(self) -> None:
        self._closed = True
        while self._workers:
            self._workers.pop().stop()


class _Worker:
    """One process, and one thread that starts it and waits for its answers."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pool")
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    async def ask(self, job: bytes) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._ask, job)

    def _ask(self, job: bytes) -> bytes:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", pool_worker.__name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        if self._stopped:  # It was stopped while its process was starting.
            raise EOFError
        assert self._process.stdin
        assert self._process.stdout
        pool_worker.send(self._process.stdin, job)
        return pool_worker.receive(self._process.stdout)

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            if self._process:
                self._process.kill()
            self._thread.submit(self._clean_up)
            self._thread.shutdown(wait=False)

    def _clean_up(self) -> None:
        if self._process:
            # Leaving the block closes the pipes, and waits for the process.
            with suppress(OSError), self._process:
                self._process.kill()
