"""A real server process on loopback."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx

from tests.support.client import Client

TABLEE = Path(sys.executable).with_name("tablee")
INSTANT = {"react_ms": 0, "reveal_ms": 0, "round_ms": 0}
"""Timing with no pauses, for playing whole matches."""


def environment(data_dir, **settings):
    """Keywords become `TABLEE_*` settings. Any that the developer has set are left out."""
    own = {key: value for key, value in os.environ.items() if not key.startswith("TABLEE_")}
    settings = {"data_dir": data_dir, "rate_limits": "off"} | settings
    return own | {f"TABLEE_{key.upper()}": str(value) for key, value in settings.items()}


def eventually(condition, seconds=30):
    """Poll something that gives no signal of its own, and return its first true value."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "it never happened"
        # Asking a database costs a connection, so a long wait asks less and less often.
        time.sleep(min(0.02 + waited / 10, 0.2))
    return value


class Server:
    READY = r"serving at (http://\S+:(\d+))"

    def __init__(self, data_dir, *arguments, command=TABLEE, cwd=None, **settings) -> None:
        self.data_dir = Path(data_dir)
        self.port = 0
        self.process: Any = None
        self._command = [
            *(command if isinstance(command, tuple) else [command]),
            "serve",
            *arguments,
        ]
        self._cwd = cwd
        self._environment = environment(data_dir, **settings)
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._clients = []

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """After a stop or a kill, it comes back on the same port with the same data."""
        earlier = len(self.output)
        self.launch()

        def address():
            assert self.process.poll() is None, self.output
            return re.search(self.READY, self.output[earlier:])

        found = eventually(address, seconds=60)
        self.url, self.port = found[1], int(found[2])
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=30)
        return self

    def launch(self):
        """Without waiting for it to serve."""
        self.process = self._spawn([*self._command, "--port", str(self.port)])

    def _spawn(self, command):
        streams = {"stdout": self._output, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, env=self._environment, cwd=self._cwd, **streams)

    def stop(self, sig=signal.SIGTERM):
        self.process.send_signal(sig)
        return self.process.wait(30)

    def kill(self):
        if self.process:
            self.stop(signal.SIGKILL)
        self.hang_up()

    def hang_up(self):
        """Closes the clients that `connect` made."""
        while self._clients:
            self._clients.pop().close()

    @property
    def output(self):
        """All that it has printed and logged."""
        handle = self._output.fileno()
        return os.pread(handle, os.fstat(handle).st_size, 0).decode(errors="replace")

    def rows(self, query, *parameters):
        with closing(sqlite3.connect(self.data_dir / "tablee.db")) as database:
            return database.execute(query, parameters).fetchall()

    def create(self, game="arne", name="Ana", **body):
        """Returns the answer: `code`, `url` and `token`."""
        answer = self.http.post("/api/tables", json={"game": game, "name": name, **body})
        assert answer.status_code == 201, answer.text
        return answer.json()

    def join(self, code, name, **body):
        answer = self.http.post(f"/api/tables/{code}/join", json={"name": name, **body})
        assert answer.status_code == 201, answer.text
        return answer.json()["token"]

    def connect(self, code, token):
        self._clients.append(Client(self.url, code, token))
        return self._clients[-1]

    def table(self, game="arne", players=2, *, start=True, **body):
        """Connected clients in seat order, the host first."""
        made = self.create(game, "Player 0", **body)
        code = made["code"]
        tokens = [made["token"], *(self.join(code, f"Player {n}") for n in range(1, players))]
        clients = [self.connect(code, token) for token in tokens]
        for client in clients:
            client.wait_state(lambda state: all(seat["connected"] for seat in state["seats"]))
        if start:
            clients[0].do("start")
            for client in clients:
                client.wait_state(lambda state: state["status"] != "lobby")
        return clients
