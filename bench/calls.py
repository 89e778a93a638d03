"""Python calls for each action: `python -m bench.calls`. A noisy machine does not change a count.

It loads a real server as `bench.speed` does. Compare counts from one version of Python only.
"""

import argparse
import os
import pstats
import signal
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.load import FLAT_OUT, Case, seated
from tests.support.server import eventually

CASES = {
    "cards": Case("tablee", "cards"),
    "cards, patches": Case("tablee", "cards", patches=True),
    "cards, default limits": Case("tablee", "cards", limits=True),
    "ARNE": Case("tablee", "arne"),
    "ARNE, patches": Case("tablee", "arne", patches=True),
}


def count(name: str, top: int) -> None:
    with TemporaryDirectory() as folder:
        report = Path(folder, "profile")
        with seated(CASES[name], 100, ("bench.profiled", str(report))) as load:
            load(FLAT_OUT, 2)
            os.kill(load.pid, signal.SIGUSR1)
            actions = load(FLAT_OUT, 4).actions
            os.kill(load.pid, signal.SIGUSR2)
            eventually(report.exists)
        profile = pstats.Stats(str(report)).stats  # type: ignore[attr-defined]
    calls = {where: figures[1] / actions for where, figures in profile.items()}
    print(f"{name}: {sum(calls.values()):.0f} calls for each action")
    for where in sorted(calls, key=calls.__getitem__, reverse=True)[:top]:
        print(f"{calls[where]:6.1f} {Path(where[0]).name}:{where[1]} {where[2]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--top", type=int, default=0, help="list this many of the most called")
    parser.add_argument("--only", choices=CASES)
    wanted = parser.parse_args()
    for name in [wanted.only] if wanted.only else CASES:
        count(name, wanted.top)


if __name__ == "__main__":
    main()
