"""The server of `bench.calls`. SIGUSR1 starts a profiler, and SIGUSR2 writes its report."""

import cProfile
import signal
import sys
from pathlib import Path

from bench.cards import serve

if __name__ == "__main__":
    report, profiler = Path(sys.argv.pop(1)), cProfile.Profile(builtins=False)

    def write(*_: object) -> None:
        profiler.dump_stats(draft := report.with_suffix(".draft"))
        draft.rename(report)

    signal.signal(signal.SIGUSR1, lambda *_: profiler.enable())
    signal.signal(signal.SIGUSR2, write)
    serve()
