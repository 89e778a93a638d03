"""The frames that a beat drops on a phone with a slow CPU: `python -m bench.beats`.

Each beat is played on ARNE's most crowded table, in Chromium with its CPU throttled four times. The
frames are counted from the last one before the move arrives until the beat has gone, and compared
with how many the same page draws in that time at rest.
"""

from itertools import pairwise
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.browser.support.pages import Visitors, launch
from tests.browser.support.stacked_server import CROWDED, StackedServer, play

THROTTLE = 4
TRIES = 5
MOVES = ("steal_stack", "crash", "lock", "change_chairs")

_RECORD = """() => {
    window.recorded = new Promise((done) => {
        const times = [];
        let first;
        requestAnimationFrame(function frame(now) {
            times.push(now);
            if (document.querySelector(".beat")) first ??= times.length - 2;
            else if (first !== undefined) return done([times.slice(0, first), times.slice(first)]);
            requestAnimationFrame(frame);
        });
    });
}"""


def dropped(browser: Browser, server: StackedServer, move: str) -> float:
    """The share of one beat's frames that were not drawn."""
    mover, viewer, *_ = server.deal(**CROWDED)
    with Visitors(browser, server.url) as visitors:
        page = visitors.at_table(viewer.code, viewer.token, "phone", reduced_motion="no-preference")
        page.locator(".status").click()  # A tap allows sound, which has its cost too.
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        page.evaluate(_RECORD)
        page.wait_for_timeout(1000)
        play(mover, move)
        rest, beat = page.evaluate("recorded")
    interval = median(later - earlier for earlier, later in pairwise(rest))
    due = round((beat[-1] - beat[0]) / interval)
    return float(max(0, 1 - (len(beat) - 1) / due))


def main() -> None:
    print("| beat | frames dropped, median | worst |\n|---|---|---|")
    with (
        TemporaryDirectory() as folder,
        StackedServer(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for move in MOVES:
            shares = [dropped(browser, server, move) for _ in range(TRIES)]
            print(f"| {move} | {median(shares):.0%} | {max(shares):.0%} |", flush=True)


if __name__ == "__main__":
    main()
