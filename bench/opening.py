"""How soon a guest with an empty cache joins, on a slow phone line: `python -m bench.opening`."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.support.pages import launch
from tests.support.server import Server

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
TYPING_MS = 5000
TRIES = 3


def on_a_slow_line(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 640}, locale="en-GB")
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", LINE)
    return page


def seconds_until(page: Page, selector: str, deed: Callable[[], object]) -> float:
    began = time.perf_counter()
    deed()
    page.wait_for_function("s => document.querySelector(s)?.checkVisibility()", arg=selector)
    return time.perf_counter() - began


def visit(browser: Browser, server: Server) -> dict[str, float]:
    table, times = server.create(), {}
    host = server.connect(table["code"], table["token"])
    with on_a_slow_line(browser) as page:
        go = partial(page.goto, wait_until="commit")
        times["the home page"] = seconds_until(page, ".box .primary", partial(go, server.url))
    with on_a_slow_line(browser) as page:
        go = partial(page.goto, wait_until="commit")
        times["Join is on screen"] = seconds_until(page, "form .primary", partial(go, table["url"]))
        page.get_by_label("Your name").fill("Ben")
        page.wait_for_timeout(TYPING_MS)
        times["Join to the lobby"] = seconds_until(
            page, ".lobby", lambda: page.keyboard.press("Enter")
        )
        times["Start to the board"] = seconds_until(page, ".table", lambda: host.do("start"))
    return times


def main() -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        visits = [visit(browser, server) for _ in range(TRIES)]
    for what in visits[0]:
        print(f"| {what} | {median(each[what] for each in visits):.2f} s |")


if __name__ == "__main__":
    main()
