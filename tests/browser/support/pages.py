"""Real pages in a real Chromium.

The server's Content-Security-Policy stays on. It lets `page.evaluate` through, but not
`page.wait_for_function`: use `expect`, or `until` below.
"""

import json
import os
import re
import shutil
import time
from contextlib import ExitStack
from functools import partial

from tests.browser.support.tabs import Tab
from tests.support.patches import as_state

SIZES = {
    "small phone": (360, 640),
    "phone": (390, 844),
    "phone sideways": (844, 390),
    "tablet": (820, 1180),
    "desktop": (1440, 900),
}
PATIENCE_MS = 30_000
HOME_NETWORK = "tablee.lan"
"""Another name for loopback, which Chromium does not take for a secure context."""

_FEATURES_OFF = [
    # Nobody sees the toolbar or the spare process, and they double the cost of each profile.
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton",
    # A new frame for each document adds to the cost of each load.
    "RenderDocument",
    # Only the last such flag counts, so these of Playwright's own are repeated.
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades",
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
    "PreconnectToSearch",
]
_QUIET = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1",
]
# Chromium logs every 4xx, though for the API and for an unknown table it is an ordinary answer.
_REFUSAL = re.compile(r"status of 4\d\d .* at \S+/(api/\S+|t/[^/]+)$")
# And every failed request, though a page that has lost its server expects its probes to fail.
_PROBE = "manifest.webmanifest?probe"


def find_chromium():
    """The headless shell, where there is one, does the same work for less."""
    chosen = os.environ.get("TABLEE_TEST_CHROMIUM")
    names = [chosen] if chosen else ["chromium-headless-shell", "chromium", "chromium-browser"]
    return next(filter(None, (shutil.which(name) for name in names)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*_QUIET, *flags])


def resize(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})


def until(page, condition):
    """The first true value of `condition()`, while the page's events keep arriving."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        page.wait_for_timeout(10)
    return value


def stop_clock(page):
    """From now on, timers and animation frames come only when the test moves `page.clock`."""
    now = round(time.time())
    # Playwright refuses to pause at a time that has passed, so the date is held meanwhile.
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now)
    page.clock.set_system_time(now)


def files_fetched(page):
    """The addresses that this page had from the server and not from its cache, less the API's."""
    urls = page.evaluate(
        "performance.getEntriesByType('resource').filter((e) => e.transferSize).map((e) => e.name)"
    )
    return [url for url in urls if "/api/" not in url]


class Wire:
    """The frames that a page has sent and received, over all its sockets."""

    def __init__(self, page):
        self.sent, self.received, self.sockets = [], [], []
        self.state = None
        self._page = page

    def listen(self, socket):
        self.sockets.append(socket)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", self._receive)

    def _receive(self, text):
        self.received.append(frame := as_state(self.state, json.loads(text)))
        if frame["type"] == "state":
            self.state = frame

    def wait_state(self, condition=lambda state: True):
        return until(self._page, lambda: self.state and condition(self.state) and self.state)


class Visitors:
    def __init__(self, browser, url, spare=None):
        """Pages of the server at `url` are taken from the `spare` tabs, and go back there."""
        self.errors = []
        self._browser, self._url, self._spare = browser, url, spare
        self._leaving = ExitStack()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._leaving.close()

    def page(self, size="small phone", *, url=None, memory=None, cached=True, **options):
        """A blank page, with a `wire`, on which paths are the server's.

        `memory` is what the browser remembers already, and `options` go to Playwright's context.
        Unless they say otherwise it reads English, gets no hints, and asks for reduced motion.
        With `cached` False, its profile is sure to be new, and to have no file in its cache.
        With `routed`, its sockets end in the test, which sets the page's `on_socket`.
        """
        spare = self._spare if cached and not url else None
        url = url or self._url
        options = {"base_url": url, "locale": "en-GB", "reduced_motion": "reduce"} | options
        tab = (spare and spare.take(options)) or Tab(self._browser, options)
        self._leaving.callback(partial(spare.keep, tab) if spare else tab.context.close)
        page, context = tab.page, tab.context
        resize(page, size)
        stored = {
            f"tablee.{key}": json.dumps(value)
            for key, value in ({"coach": False} | (memory or {})).items()
        }
        # Playwright's `storage_state` would open one more page, only to write these.
        page.add_init_script(
            f"if (origin === {json.dumps(url)} && !localStorage.length)"
            f" Object.assign(localStorage, {json.dumps(stored)});"
        )
        context.set_default_timeout(PATIENCE_MS)
        page.wire = Wire(page)
        tab.listen(page, "websocket", page.wire.listen)
        tab.listen(context, "console", self._note)
        tab.listen(context, "weberror", lambda error: self.errors.append(error.error.stack))
        tab.watch()
        return page

    def at_table(self, code, token, size="small phone", *, memory=None, **options):
        """A page that holds this token, once it shows the lobby or the table."""
        tables = {"tables": [{"code": code, "token": token}]}
        page = self.page(size, memory=tables | (memory or {}), **options)
        page.goto(f"/t/{code}")
        page.locator(".lobby, .table").wait_for()
        return page

    def _note(self, message):
        line = f"{message.text} at {message.location['url']}"
        if message.type == "error" and not _REFUSAL.search(line) and not line.endswith(_PROBE):
            self.errors.append(line)
