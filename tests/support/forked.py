"""A server that is quick to start: forked from a process that has only done the imports.

From there it is `tablee serve`, in a process of its own, with its own files and sockets.
"""

import gc
import multiprocessing
import os
import sys
from hashlib import sha256
from multiprocessing.reduction import DupFd

from app.cli import main
from app.tables import credentials
from tests.support.server import Server

# A new process imports the main module again, which is pytest. A server imports the rest late.
_IMPORTED_ONCE = [
    "pytest",
    "app.cluster.node",
    "psycopg",
    "sqlalchemy.dialects.postgresql.psycopg",
    "uvloop",
]

processes = multiprocessing.get_context("forkserver")
"""Also for a test that needs any other process of the application's code."""
processes.set_forkserver_preload([__name__, *_IMPORTED_ONCE])


def _serve(command, environment, output, same_deal, prepare):
    # A collection would write to every imported object, and so copy all the shared memory.
    gc.freeze()
    handle = output[0].detach()
    for stream in (1, 2):
        os.dup2(handle, stream)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    if same_deal:
        credentials.new_seed = sha256(b"1").digest
    prepare()
    main()


class _Output:
    """Becomes a descriptor of the same file in the new process."""

    def __init__(self, file):
        self._file = file

    def __reduce__(self):
        return list, ([DupFd(self._file.fileno())],)


class _Process(processes.Process):
    """As much of `Popen` as a `Server` uses."""

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        if self.exitcode is None:
            os.kill(self.pid, number)

    def wait(self, seconds):
        self.join(seconds)
        assert self.exitcode is not None, "it did not exit"
        return self.exitcode


class ForkedServer(Server):
    def __init__(self, data_dir, *arguments, same_deal=False, **settings):
        """With `same_deal`, every match has one seed, so that a test never turns on luck."""
        super().__init__(data_dir, *arguments, **settings)
        self._same_deal = same_deal

    @staticmethod
    def prepare():
        """For a subclass: called in the new process, before it serves."""

    def _spawn(self, command):
        arguments = command, self._environment, _Output(self._output), self._same_deal, self.prepare
        process = _Process(target=_serve, args=arguments)
        process.start()
        return process
