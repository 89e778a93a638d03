"""`tablee serve --workers`: several nodes of a cluster on one machine, behind one port."""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from app.commands.errors import give_up

log = logging.getLogger(__name__)

Work = Callable[[Callable[[], None]], None]
"""Serves until it gets a signal, and calls its argument once it is ready. It must be picklable."""

_TICK_SECONDS = 0.1
_RESTART_PAUSE_SECONDS = 1
_STOP_SECONDS = 5

# Workers are spawned and not forked, since this process has threads and database connections.
_processes = multiprocessing.get_context("spawn")


class _Worker:
    def __init__(self, work: Work) -> None:
        self.ready, theirs = _processes.Pipe(duplex=False)
        say_ready = partial(theirs.send_bytes, b"ready")
        self.process = _processes.Process(target=_be_worker, args=(work, say_ready))
        self.process.start()
        # Keep the worker's end open. Otherwise `poll` would take its death for the ready message.
        self._theirs = theirs
        self.started_at = time.monotonic()


def run_workers(count: int, work: Work, on_ready: Callable[[], None]) -> None:
    """Keeps `count` workers running until a signal comes, and replaces any that dies."""
    signals: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _frame: signals.append(number))
    workers = [_Worker(work) for _ in range(count)]
    serving = False
    try:
        while not signals:
            if serving:
                workers = [_kept_alive(worker, work) for worker in workers]
            elif not all(worker.process.is_alive() for worker in workers):
                give_up("A worker could not start.")
            elif serving := all(worker.ready.poll() for worker in workers):
                on_ready()
            time.sleep(_TICK_SECONDS)
    finally:
        _stop([worker.process for worker in workers])


def _kept_alive(worker: _Worker, work: Work) -> _Worker:
    if worker.process.is_alive() or time.monotonic() < worker.started_at + _RESTART_PAUSE_SECONDS:
        return worker
    log.warning("A worker ended, and is replaced", extra={"status": worker.process.exitcode})
    return _Worker(work)


def _stop(processes: list[BaseProcess]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()


def _be_worker(work: Work, on_ready: Callable[[], None]) -> None:
    threading.Thread(target=_stop_with_parent, name="parent", daemon=True).start()
    work(on_ready)


def _stop_with_parent() -> None:
    """Stops this worker if its parent is killed, or it would keep the port in use."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        signal.raise_signal(signal.SIGTERM)
