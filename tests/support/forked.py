"""A server for those who start very many: forked from a process that has only done the imports.

From there it is `tablee serve`, in a process of its own, with its own files and sockets.
"""

import multiprocessing
import os
import sys
from multiprocessing.reduction import DupFd

from app.cli import main
from tests.support.seeded import fix_the_deal
from tests.support.server import Server

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload([__name__, "pytest", "psycopg", "uvloop"])


def _serve(command, environment, output):
    handle = output[0].detach()
    for stream in (1, 2):
        os.dup2(handle, stream)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    fix_the_deal()
    main()


class _Output:
    """Becomes a descriptor of the same file in the new process."""

    def __init__(self, file):
        self._file = file

    def __reduce__(self):
        return list, ([DupFd(self._file.fileno())],)


class _Process(_context.Process):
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
    def _launch(self, command):
        process = _Process(target=_serve, args=(command, self._environment, _Output(self._output)))
        process.start()
        return process
