"""What an action costs, beside boardgame.io and Colyseus: `python -m bench.speed`.

Needs Linux, two cores and the current Node LTS. The server gets one core and the load the other.
"""

import argparse
import json
import os
import resource
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.loading import load_time_ms
from tests.support.server import Server

PEERS = Path(__file__).parent / "peers"
NAMES = {"tablee": "Tablée", "boardgame": "boardgame.io", "colyseus": "Colyseus"}
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
FLAT_OUT = None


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

    def per_action_us(self, idle: "Phase | None" = None) -> float:
        return (self.cpu_us - (idle.busy * 1e6 * self.seconds if idle else 0)) / self.actions


@contextmanager
def serving(name: str) -> Iterator[tuple[int, int]]:
    """Yields a server's port and process id. It inherits the core that this process is on."""
    os.sched_setaffinity(0, {SERVER_CORE})
    if name == "tablee":
        with TemporaryDirectory() as folder, Server(Path(folder)) as server:
            yield server.port, server.process.pid
        return
    command, production = ["node", f"{name}-server.mjs"], os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, cwd=PEERS, env=production, stdout=subprocess.PIPE) as peer:
        try:
            assert peer.stdout
            port = next(int(line[5:]) for line in peer.stdout if line.startswith(b"port "))
            yield port, peer.pid
        finally:
            peer.kill()


def load(name: str, tables: int, phases: Sequence[tuple[int | None, float]]) -> list[Phase]:
    """Each phase is (actions a second, seconds)."""
    with serving(name) as (port, pid):
        os.sched_setaffinity(0, {LOAD_CORE})
        plan = {"server": name, "port": port, "pid": pid, "tables": tables, "rounds": 10}
        command = ["node", "load.mjs", json.dumps(plan | {"phases": phases})]
        lines = subprocess.check_output(command, cwd=PEERS, timeout=600).splitlines()
    return [Phase(**json.loads(line)) for line in lines]


def heading(*columns: str) -> None:
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def beside_the_peers(runs: int, seconds: float) -> None:
    heading(
        "server", "µs saturated", "ratio", "actions a second", "core used", "µs at 250 a second"
    )
    # Interleaved, so that a machine that speeds up or slows down does so for all three.
    plan = [(FLAT_OUT, 4), (FLAT_OUT, seconds), (0, 1), (250, seconds)]
    results = [{name: load(name, 250, plan) for name in NAMES} for _ in range(runs)]
    cost = {name: median(run[name][1].per_action_us() for run in results) for name in NAMES}
    for name, title in NAMES.items():
        rate = median(run[name][1].actions / run[name][1].seconds for run in results)
        busy = median(run[name][1].busy for run in results)
        calm = median(run[name][3].per_action_us() for run in results)
        ratio = cost[name] / cost["boardgame"]
        print(
            f"| {title} | {cost[name]:.0f} | {ratio:.2f} | {rate:.0f} | {busy:.0%} | {calm:.0f} |"
        )


def at_scale() -> None:
    heading(
        "server",
        "tables",
        "actions a second",
        "p50 ms",
        "p99 ms",
        "µs less idle",
        "idle core",
        "kB per socket",
    )
    for name, tables in [("tablee", 250), *((name, 2500) for name in NAMES)]:
        # The first phase deals every match. Idling lasts two whole rounds of pings.
        _, idle, busy = load(name, tables, [(500, 10), (0, 16), (500, 21)])
        print(
            f"| {NAMES[name]} | {tables} | {busy.actions / busy.seconds:.0f} | {busy.p50_ms:.1f} "
            f"| {busy.p99_ms:.1f} | {busy.per_action_us(idle):.0f} | {idle.busy:.1%} "
            f"| {busy.kb_per_socket:.0f} |",
            flush=True,
        )


def through_a_match() -> None:
    """All tables start together and keep in step, so each phase is one stretch of a match."""
    phases = load("tablee", 30, [(1000, 3)] * 15)
    first_match = phases[: max(range(len(phases)), key=lambda n: phases[n].mean_version) + 1]
    for phase in (first_match[0], first_match[len(first_match) // 2], first_match[-1]):
        print(f"Around action {phase.mean_version:.0f} of a match: {phase.per_action_us():.0f} µs")
    actions, loading_ms = load_time_ms()
    print(f"A ten-round match of six ({actions} actions) loads in {loading_ms:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["peers", "scale", "match"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=5)
    wanted = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=PEERS, check=True)
    if wanted.only in (None, "peers"):
        beside_the_peers(wanted.runs, wanted.seconds)
    if wanted.only in (None, "scale"):
        at_scale()
    if wanted.only in (None, "match"):
        through_a_match()


if __name__ == "__main__":
    main()
