"""A server on one core, and the Node process that loads it on the other."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import Server

ROOT = Path(__file__).parents[1]
PEERS = ROOT / "bench" / "peers"
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
FLAT_OUT = None
# One process stands for every player. When it pauses to collect garbage they all seem to lag, and
# the arbiter rightly waits for them. So it collects young objects in small steps, and no old ones.
STEADY_NODE = (
    "node --max-semi-space-size=2 --initial-old-space-size=4096 --max-old-space-size=4096 "
    "--no-memory-reducer --external-memory-accounted-in-global-limit"
)


@dataclass(frozen=True)
class Phase:
    seconds: float
    actions: int
    cpu_us: float
    p50_ms: float
    p99_ms: float
    mean_version: float
    kb_per_socket: float

    @property
    def busy(self) -> float:
        return self.cpu_us / self.seconds / 1e6

    @property
    def rate(self) -> float:
        return self.actions / self.seconds

    def per_action_us(self, idle: "Phase | None" = None) -> float:
        return (self.cpu_us - (idle.busy * 1e6 * self.seconds if idle else 0)) / self.actions


@dataclass(frozen=True)
class Load:
    pid: int
    """The server's."""
    driver: subprocess.Popen[str]

    def __call__(self, rate: int | None, seconds: float) -> Phase:
        """Plays so many actions a second for so many seconds."""
        assert self.driver.stdout
        print(json.dumps([rate, seconds]), file=self.driver.stdin, flush=True)
        return Phase(**json.loads(self.driver.stdout.readline()))


@dataclass(frozen=True)
class Case:
    server: str
    game: str
    lag: int = 0
    """Milliseconds for which each player holds back all that they send."""
    patches: bool = False
    limits: bool = False


@contextmanager
def serving(case: Case, module: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Yields a server's port and process id. It inherits the core that this process is on."""
    os.sched_setaffinity(0, {SERVER_CORE})
    with TemporaryDirectory() as folder:
        if case.server == "tablee":
            tablee = sys.executable, "-m", *module
            settings = {"rate_limits": case.limits, "trusted_proxies": "127.0.0.1"}
            with Server(folder, command=tablee, cwd=ROOT, **settings) as server:
                yield server.port, server.process.pid
        elif case.server == "bare":
            yield from _peer(sys.executable, "-m", "bench.bare", f"{folder}/log.db")
        else:
            yield from _peer("node", f"{PEERS / case.server}-server.mjs")


def _peer(*command: str) -> Iterator[tuple[int, int]]:
    production = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, cwd=ROOT, env=production, stdout=subprocess.PIPE) as peer:
        try:
            assert peer.stdout
            port = next(int(line[5:]) for line in peer.stdout if line.startswith(b"port "))
            yield port, peer.pid
        finally:
            peer.kill()


@contextmanager
def seated(case: Case, tables: int, module: tuple[str, ...] = ("bench.cards",)) -> Iterator[Load]:
    """A server with four players at each table. Tablée is run as `python -m MODULE`."""
    with serving(case, module) as (port, pid):
        os.sched_setaffinity(0, {LOAD_CORE})
        plan = asdict(case) | {"port": port, "pid": pid, "tables": tables}
        command = ["timeout", "900", *STEADY_NODE.split(), "load.mjs", json.dumps(plan)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=PEERS, stdin=pipe, stdout=pipe, text=True) as driver:
            load = Load(pid, driver)
            load(0, 0)
            yield load
