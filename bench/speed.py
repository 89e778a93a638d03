"""What an action costs, beside boardgame.io and Colyseus: `python -m bench.speed`.

Needs Linux, two cores and the current Node LTS. The server gets one core and the load the other.
"""

import argparse
import resource
import subprocess
from contextlib import ExitStack
from statistics import median, quantiles

from bench.load import FLAT_OUT, PEERS, Case, Load, Phase, seated
from bench.loading import load_time_ms

CASES = {
    "boardgame.io, cards": Case("boardgame", "cards"),
    "Tablée, ARNE": Case("tablee", "arne"),
    "Tablée, ARNE, patches": Case("tablee", "arne", patches=True),
    "Tablée, cards, patches": Case("tablee", "cards", patches=True),
    "bare Python, cards": Case("bare", "cards"),
    "Colyseus, cards": Case("colyseus", "cards"),
    "Tablée, cards": Case("tablee", "cards"),
    "Tablée, cards, default limits": Case("tablee", "cards", limits=True),
    "Tablée, ARNE, patches, 50 ms away": Case("tablee", "arne", lag=50, patches=True),
}
BASELINES = "boardgame.io, cards", "Colyseus, cards", "Tablée, cards"
AT_SCALE = {
    "Tablée, ARNE, patches": CASES["Tablée, ARNE, patches"],
    "boardgame.io, toy": Case("boardgame", "toy"),
    "Colyseus, toy": Case("colyseus", "toy"),
}
TURN_SECONDS = 2


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(columns: str) -> None:
    row(*columns.split(", "))
    print("|---" * len(columns.split(", ")) + "|")


def in_turns(loads: dict[str, Load], rate: int | None, turns: int) -> dict[str, list[Phase]]:
    """Short turns, so that a machine that speeds up or slows down does so for every server."""
    laps = [{name: load(rate, TURN_SECONDS) for name, load in loads.items()} for _ in range(turns)]
    return {name: [lap[name] for lap in laps] for name in loads}


def ratio(phases: list[Phase], baseline: list[Phase]) -> str:
    """The median, then the quartiles."""
    pairs = zip(phases, baseline, strict=True)
    low, middle, high = quantiles(a.per_action_us() / b.per_action_us() for a, b in pairs)
    return f"{middle:.2f} ({low:.2f} to {high:.2f})"


def beside_the_peers(turns: int) -> None:
    with ExitStack() as stack:
        loads = {name: stack.enter_context(seated(case, 250)) for name, case in CASES.items()}
        in_turns(loads, FLAT_OUT, 4)  # Node compiles its hot code, and our matches are dealt.
        saturated, calm = in_turns(loads, FLAT_OUT, turns), in_turns(loads, 250, turns)
    ratios = "of boardgame.io, of Colyseus, of Tablée"
    heading(f"case, µs, {ratios}, a second, core used, µs at 250 a second")
    for name, phases in saturated.items():
        row(
            name,
            round(median(phase.per_action_us() for phase in phases)),
            *(ratio(phases, saturated[baseline]) for baseline in BASELINES),
            round(median(phase.rate for phase in phases)),
            f"{median(phase.busy for phase in phases):.0%}",
            round(median(phase.per_action_us() for phase in calm[name])),
        )


def at_scale() -> None:
    heading("server, a second, p50 ms, p99 ms, µs less idle, idle core, kB a socket")
    for name, case in AT_SCALE.items():
        with seated(case, 2500) as load:
            load(500, 10)  # Every match is dealt.
            idle = load(0, 16)  # Two whole rounds of pings.
            phases = [load(500, 16) for _ in range(3)]
        row(
            name,
            round(median(phase.rate for phase in phases)),
            f"{median(phase.p50_ms for phase in phases):.1f}",
            ", ".join(f"{phase.p99_ms:.0f}" for phase in phases),
            round(median(phase.per_action_us(idle) for phase in phases)),
            f"{idle.busy:.1%}",
            round(phases[-1].kb_per_socket),
        )


def through_a_match() -> None:
    """All tables start together and keep in step, so each phase is one stretch of a match."""
    with seated(CASES["Tablée, ARNE"], 30) as load:
        phases = [load(1000, 3) for _ in range(15)]
    first_match = phases[: max(range(len(phases)), key=lambda n: phases[n].mean_version) + 1]
    for phase in (first_match[0], first_match[len(first_match) // 2], first_match[-1]):
        print(f"Around action {phase.mean_version:.0f} of a match: {phase.per_action_us():.0f} µs")
    actions, loading_ms = load_time_ms()
    print(f"A ten-round match of six ({actions} actions) loads in {loading_ms:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["peers", "scale", "match"])
    parser.add_argument("--turns", type=int, default=15, choices=range(2, 51), metavar="2..50")
    wanted = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=PEERS, check=True)
    if wanted.only in (None, "peers"):
        beside_the_peers(wanted.turns)
    if wanted.only in (None, "scale"):
        at_scale()
    if wanted.only in (None, "match"):
        through_a_match()


if __name__ == "__main__":
    main()
