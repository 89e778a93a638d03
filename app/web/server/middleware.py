"""ASGI middleware, which every request passes through before it reaches a route."""

import logging
from collections import Counter

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from app import metrics
from app.tables.frames import show_out
from app.tables.reasons import Cause, TryLater, Why
from app.web.limits import address_of
from app.web.refusals import refusal_response
from app.web.server.assets import START_SCRIPT_HASH
from app.web.server.socket_link import accepted
from engine.refusal import Refusal

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 16 * 1024
SOCKETS_AN_ADDRESS = 500
MAX_PROXY_WARNINGS = 20

_POLICY = (
    f"default-src 'self'; script-src 'self' '{START_SCRIPT_HASH}'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SECURITY_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # Anyone who has a table's URL can join it, so the URL must not reach other sites as a referrer.
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=()"),
]


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_SECURITY_HEADERS]
            await send(message)

        await self._app(scope, receive, send_guarded if scope["type"] == "http" else send)


class BodyLimit:
    """Refuses a body that is too large, without reading past the limit.

    FastAPI's `max_body_size` cannot do this job. When `Content-Length` is too large, it replaces
    any answer with plain text, while the API promises the JSON refusal `too_large`.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        body, more = b"", True
        while more and len(body) <= MAX_BODY_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > MAX_BODY_BYTES:
            refuse = refusal_response(Refusal(Why.TOO_LARGE, limit=MAX_BODY_BYTES))
            refuse.headers["connection"] = "close"
            return await refuse(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_read() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_read, send)


class SocketCeiling:
    """Limits the number of open sockets, in total and for each address.

    A socket counts from its handshake, even if it never sends `hello`.
    """

    def __init__(self, app: ASGIApp, most: int, by_address: bool) -> None:
        self._app = app
        self._most = most
        self._most_for_one = SOCKETS_AN_ADDRESS if by_address else most
        self._open: Counter[str] = Counter()
        self._total = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        address = address_of(HTTPConnection(scope))
        if refusal := self._refusal(address):
            # The socket is accepted and then refused, because a page cannot read why a handshake
            # failed.
            async with accepted(WebSocket(scope, receive, send)) as link:
                return show_out(link, refusal)
        self._count(address, 1)
        try:
            return await self._app(scope, receive, send)
        finally:
            self._count(address, -1)

    def _refusal(self, address: str) -> Refusal | None:
        if self._total >= self._most:
            return Refusal(Why.SERVER_FULL)
        if self._open[address] >= self._most_for_one:
            return TryLater(Why.TOO_FAST, Cause.SOCKETS, 10_000)
        return None

    def _count(self, address: str, change: int) -> None:
        self._total += change
        self._open[address] += change
        if not self._open[address]:
            del self._open[address]
        metrics.SOCKETS.inc(change)


class ProxyWarning:
    """Logs a warning, once for each peer, when its `X-Forwarded-For` header is ignored.

    uvicorn has already followed the header back through the trusted proxies. So if the client is
    not the header's first address, then the client is a proxy that is not trusted.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._named: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("client") and len(self._named) < MAX_PROXY_WARNINGS:
            peer = scope["client"][0].removeprefix("::ffff:")
            first = HTTPConnection(scope).headers.get("x-forwarded-for", "").partition(",")[0]
            if first and peer not in first and peer not in self._named:
                self._named.add(peer)
                log.warning(
                    "%r sent X-Forwarded-For, but is not in TABLEE_TRUSTED_PROXIES. If it is your "
                    "proxy, add it there. Until then, all its visitors count as one address",
                    peer,
                    extra={"proxy": peer},
                )
        await self._app(scope, receive, send)


class SubPath:
    """Serves the app under the public URL's path, whether or not the proxy strips that path."""

    def __init__(self, app: ASGIApp, path: str) -> None:
        self._app = app
        self._path = path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if self._path and (path == self._path or path.startswith(f"{self._path}/")):
            scope["path"] = path.removeprefix(self._path) or "/"
        await self._app(scope, receive, send)
