"""How soon a guest with an empty cache joins, on a slow phone line: `python -m bench.opening`."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.support.pages import files_fetched, launch
from tests.support.server import Server

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
TRIES = 3
JOIN = "[name=join]"

Figures = Iterator[tuple[str, float]]
Visit = Callable[[Browser, Server], Figures]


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


def seconds_to_open(page: Page, url: str, selector: str) -> float:
    return seconds_until(page, selector, partial(page.goto, url, wait_until="commit"))


def type_name(page: Page, seconds: int) -> None:
    page.get_by_label("Your name").fill("Ben")
    page.wait_for_timeout(seconds * 1000)


def seconds_to_join(page: Page, typing_s: int, selector: str) -> float:
    type_name(page, typing_s)
    return seconds_until(page, selector, partial(page.keyboard.press, "Enter"))


def home(browser: Browser, server: Server) -> Figures:
    with on_a_slow_line(browser) as page:
        yield "the home page, s", seconds_to_open(page, server.url, "[name=create]")
        type_name(page, 2)
        create = partial(page.press, "[name=create]", "Enter")
        yield "Create to the lobby after 2 s of typing, s", seconds_until(page, ".lobby", create)


def guest(browser: Browser, server: Server, typing_s: int) -> Figures:
    table, typing = server.create(), f"after {typing_s} s of typing"
    host = server.connect(table["code"], table["token"])
    with on_a_slow_line(browser) as page:
        requests: list[object] = []
        page.on("request", lambda request: requests.append(request))
        yield "an invitation to an open table, s", seconds_to_open(page, table["url"], JOIN)
        yield f"Join to the lobby {typing}, s", seconds_to_join(page, typing_s, ".lobby")
        start = partial(host.do, "start")
        yield f"Start at once to the board {typing}, s", seconds_until(page, ".table", start)
        yield "requests from the invitation to the board", len(requests)
        page.goto("about:blank")
        yield "a return visit to the board, s", seconds_to_open(page, table["url"], ".table")
        yield "files that a return visit asks for", len(files_fetched(page))


def latecomer(browser: Browser, server: Server) -> Figures:
    host, _ = server.table()
    with on_a_slow_line(browser) as page:
        url = f"{server.url}/t/{host.code}"
        yield "an invitation to a playing table, s", seconds_to_open(page, url, JOIN)
        yield "Join to its board after 2 s of typing, s", seconds_to_join(page, 2, ".table")


def other_invitations(browser: Browser, server: Server) -> Figures:
    tables = {
        "a full table": server.create(bots=["easy"] * 5),
        "a table with a password": server.create(password="sesame"),
    }
    for kind, setting in {"a locked table": "locked", "a table with a door": "knock"}.items():
        table = tables[kind] = server.create()
        server.connect(table["code"], table["token"]).do("configure", **{setting: True})
    for kind, table in tables.items():
        with on_a_slow_line(browser) as page:
            yield f"an invitation to {kind}, s", seconds_to_open(page, table["url"], JOIN)


def main() -> None:
    guests = [partial(guest, typing_s=seconds) for seconds in (5, 2, 0)]
    visits: list[Visit] = [home, *guests, latecomer, other_invitations]
    figures = defaultdict(list)
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for visit in visits * TRIES:
            for what, figure in visit(browser, server):
                figures[what].append(figure)
    for what, each in figures.items():
        print(f"| {what} | {round(median(each), 2)} |")


if __name__ == "__main__":
    main()
