"""Another project's server, run on loopback from a folder that is thrown away afterwards."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pytest

from tests.support.server import eventually


def program(name, *folders):
    """Its path. Without it, the test is skipped, and says why."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))
    return Path(found or pytest.skip(f"{name} is not installed"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Daemon:
    """A subclass says how to run it: `command()`, and perhaps `prepare()` and `is_ready()`."""

    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.process: Any = None
        self.options = {}
        """For `subprocess`."""

    def __enter__(self):
        # Not under pytest's own folder, which only the user who runs the tests can enter.
        self.folder = Path(tempfile.mkdtemp(prefix="tablee-test-"))
        try:
            self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        """After a stop, it comes back on the same port with the same folder."""
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.options
            )

        def serving():
            assert self.process.poll() is None, log.read_text()
            return self.is_ready()

        eventually(serving, seconds=60)
        return self

    def stop(self, sig=None):
        if self.process:
            self.process.send_signal(sig or self.stop_signal)
            self.process.wait(30)
