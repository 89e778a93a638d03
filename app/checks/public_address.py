"""Whether a page and a WebSocket reach the running server through its public address."""

import json
from collections.abc import Iterator
from http.client import HTTPException
from urllib.request import ProxyHandler, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from app.checks.finding import Finding

_PATIENCE_SECONDS = 10
_PAGE_BYTES = 64 * 1024
_NO_TABLE = "0" * 10


def check_public_address(url: str) -> Iterator[Finding]:
    yield (page := _check_page(url))
    if page.level == "ok":
        yield _check_socket(url)


def _check_page(url: str) -> Finding:
    # Players do not come through this machine's own outgoing proxy, so neither does the check.
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = [("User-Agent", "tablee doctor")]
    try:
        with opener.open(f"{url}/", timeout=_PATIENCE_SECONDS) as answer:
            page = answer.read(_PAGE_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        return Finding(
            "problem",
            f"No page comes from {url}: {getattr(error, 'reason', error)}. Start the server and "
            "its proxy or tunnel, or correct TABLEE_PUBLIC_URL.",
        )
    if b"/shell/main.js" not in page:
        advice = "Point the proxy at Tablée's port, or correct TABLEE_PUBLIC_URL."
        return Finding("problem", f"The page at {url} is not Tablée's. {advice}")
    return Finding("ok", f"A page gets through {url}.")


def _check_socket(url: str) -> Finding:
    """Sends a hello with no token. The server's refusal shows that frames pass both ways."""
    address = f"{url.replace('http', 'ws', 1)}/ws/{_NO_TABLE}"
    try:
        with connect(address, proxy=None, open_timeout=_PATIENCE_SECONDS) as socket:
            socket.send(json.dumps({"type": "hello", "token": ""}))
            socket.recv(_PATIENCE_SECONDS)
    except (OSError, WebSocketException) as error:
        return Finding(
            "problem",
            f"No WebSocket gets through {url}, so nobody can play: {error}. "
            "Have the proxy pass on the Upgrade and Connection headers, over HTTP/1.1.",
        )
    return Finding("ok", f"A WebSocket gets through {url}.")
