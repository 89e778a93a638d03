"""Working out this server's address, for invitations and other links."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import urlsplit

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.tables.reasons import Why
from app.web.services import Services
from engine.refusal import Refusal

Reach = Literal["computer", "network", "internet"]

# The longest domain name, with a port. Invitations become QR codes, which have a size limit.
_LONGEST_HOST = 253 + len(":65535")
_ORIGIN = re.compile(r"https?://(?P<host>[a-z0-9._-]{1,253}|\[[0-9a-f:]{2,39}\])(:\d{1,5})?(?=/|$)")


@dataclass(frozen=True)
class Site:
    path: str
    """The prefix of every path in a page: empty, or something like `/cards`."""
    url: str
    """The base URL for invitations, with no trailing slash."""

    def table_url(self, code: str) -> str:
        return f"{self.url}/t/{code}"

    @property
    def reach(self) -> Reach:
        return reach_of(urlsplit(self.url).hostname or "")


def reach_of(host: str) -> Reach:
    """Who can reach a host by this name: only this computer, the local network, or anyone."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        at_home = "." not in host or host.endswith((".local", ".lan", ".home.arpa", ".internal"))
        return "network" if at_home else "internet"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "internet" if address.is_global else "network"


def _own_page(connection: HTTPConnection) -> str | None:
    """The origin in the browser's address bar, if the request comes from one of our pages.

    It is more reliable than the `Host` header, which a proxy may have changed.
    """
    headers, host = connection.headers, connection.url.hostname or ""
    page = _ORIGIN.match(headers.get("origin") or headers.get("referer", ""))
    if page is None:
        return None
    # Over https, browsers send `Sec-Fetch-Site`, which says whether the page is ours. Over http we
    # compare host names instead. A proxy may have dropped the port from `Host`, or replaced the
    # name with the loopback address that it forwards to.
    if site := headers.get("sec-fetch-site"):
        return page[0] if site == "same-origin" else None
    return page[0] if page["host"].strip("[]") == host or reach_of(host) == "computer" else None


def site_of(connection: HTTPConnection) -> Site:
    services: Services = connection.app.state.services
    if public := services.settings.public_url:
        return Site(urlsplit(public).path, public)
    url = connection.url
    if len(url.netloc) > _LONGEST_HOST:
        raise Refusal(Why.MALFORMED, detail="the Host header is too long")
    scheme = "https" if url.is_secure else "http"
    asked = Site("", _own_page(connection) or f"{scheme}://{url.netloc}")
    # The host's own browser may be on localhost, but a friend's phone cannot open that address.
    lan_url: str | None = connection.app.state.lan_url
    return Site("", lan_url) if lan_url and asked.reach == "computer" else asked


async def _site(connection: HTTPConnection) -> Site:
    return site_of(connection)


Here = Annotated[Site, Depends(_site)]
"""This server's address, as a dependency for routes that build a link or a page."""
