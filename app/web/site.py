"""Where this server is, as the people who are invited will reach it."""

import ipaddress
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import urlsplit

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.tables.reasons import Why
from app.web.services import ServicesDep
from engine.refusal import Refusal

Reach = Literal["computer", "network", "internet"]

# The longest domain name, with a port. Invites become QR codes, which hold only so much.
_LONGEST_HOST = 253 + len(":65535")


@dataclass(frozen=True)
class Site:
    path: str
    """What every path in a page starts with: empty, or like `/cards`."""
    url: str
    """The address for invites, with no slash at its end."""

    def table_url(self, code: str) -> str:
        return f"{self.url}/t/{code}"

    @property
    def reach(self) -> Reach:
        return reach_of(urlsplit(self.url).hostname or "")


def reach_of(host: str) -> Reach:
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


async def _site(connection: HTTPConnection, services: ServicesDep) -> Site:
    if public := services.settings.public_url:
        return Site(urlsplit(public).path, public)
    url = connection.url
    if len(url.netloc) > _LONGEST_HOST:
        raise Refusal(Why.MALFORMED, detail="the Host header is too long")
    scheme = "https" if url.is_secure else "http"
    asked = Site("", f"{scheme}://{url.netloc}")
    # The host's own browser may be on localhost, which means nothing to a friend's phone.
    lan_url: str | None = connection.app.state.lan_url
    return Site("", lan_url) if lan_url and asked.reach == "computer" else asked


Here = Annotated[Site, Depends(_site)]
