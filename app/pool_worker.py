"""One process of `app.process_pool`. It reads pickled jobs on its input, and writes the results."""

import os
import pickle
import signal
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import IO

NICENESS = 10
_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def _read_jobs(jobs: SimpleQueue[bytes]) -> None:
    """The input ends when the server does. That stops this process, even in the middle of a job."""
    try:
        while True:
            jobs.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _do(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def main() -> None:
    # Ctrl+C reaches every process of the terminal. Only the server should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs = SimpleQueue[bytes]()
    Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    while True:
        send(results, _do(jobs.get()))


if __name__ == "__main__":
    main()
