"""The cookie by which the server knows a browser, and the people who use that browser.

The cookie is a random secret, of which only the hash is stored. The server never clears or replaces
one that it does not know. It may belong to another server on the same host, or to this one's
database before a restore.
"""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Response
from starlette.requests import HTTPConnection, cookie_parser

from app.clock import DAY_MS, date_now
from app.storage.queries import people
from app.storage.queries.people import Sighting, SignedIn
from app.tables import credentials
from app.tables.interface import Visitor
from app.tables.reasons import Why
from app.web.services import Services, ServicesDep
from app.web.site import Site
from engine.refusal import Refusal

COOKIE = "tablee_device"
COOKIE_DAYS = 400
"""The longest that browsers allow."""
PERSON_HEADER = "X-Tablee-Person"

# In each list, the first mark that the User-Agent holds gives the name.
_BROWSERS = {"Edg": "Edge", "Firefox|FxiOS": "Firefox", "Chrom|CriOS": "Chrome", "Safari": "Safari"}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class Browser:
    secret: str
    """The cookie, or a new one if the request had none."""
    device: Sighting
    people: list[SignedIn]
    """The one who was chosen last comes first."""
    named: str | None
    """The id of the person that this tab says it is."""

    @property
    def person(self) -> SignedIn | None:
        """A tab whose own person was signed out is nobody. It never becomes someone else."""
        return next((each for each in self.people if self.named in (None, each.id)), None)

    def visitor(self, person: str, *, reclaim: bool = False) -> Visitor:
        return Visitor(person, self.device.digest, reclaim)


def sent_cookie(connection: HTTPConnection) -> str | None:
    """Of two cookies with our name, the first has the longer path, and so is this server's own."""
    cookies = ";".join(connection.headers.getlist("cookie")).split(";")
    return cookie_parser(";".join(reversed(cookies))).get(COOKIE) or None


def set_cookie(connection: HTTPConnection, response: Response, here: Site, secret: str) -> None:
    """Sets the cookie, or renews it."""
    headers = connection.headers
    behind_tls = headers.get("x-forwarded-proto") == "https" or headers.get(
        "origin", here.url
    ).startswith(f"https://{connection.url.hostname}")
    response.set_cookie(
        COOKIE,
        secret,
        max_age=COOKIE_DAYS * 86_400,
        path=here.path or "/",
        secure=connection.url.is_secure or behind_tls,
        httponly=True,
        samesite="lax",
    )


async def find_browser(
    connection: HTTPConnection, services: Services, named: str | None = None
) -> Browser | None:
    """None for a program. A browser is recognised by the headers that it sends with a change.

    A socket or a change that another site started is refused.
    """
    headers, secret = connection.headers, sent_cookie(connection)
    changes = connection.scope.get("method") not in ("GET", "HEAD")
    if changes and "origin" not in headers and "sec-fetch-site" not in headers:
        return None
    query = partial(people.people_on, device=credentials.digest(secret or ""))
    known = await services.database.read(query) if secret else []
    site = headers.get("origin", "").partition("://")[2][:300] if changes else ""
    if changes and not _from_own_page(connection, services, site, known):
        if known:
            raise Refusal(Why.CROSS_SITE)
        return None
    secret, now = secret or credentials.new_token(), date_now()
    site = site or next((each.site for each in known), "")
    device = Sighting(credentials.digest(secret), _label(headers.get("user-agent", "")), site, now)
    if any(each.seen_at < now - DAY_MS or each.site != site for each in known):
        await services.database.write(partial(people.note_use, device=device))
    return Browser(secret, device, known, named or headers.get(PERSON_HEADER) or None)


def _from_own_page(
    connection: HTTPConnection, services: Services, site: str, known: list[SignedIn]
) -> bool:
    """Browsers say so only over https, and not for every socket. Otherwise `Origin` must fit.

    A proxy may have changed `Host`, so the address at which this device signed in also counts. A
    device with nobody on it can sign in from any address. Another site cannot do that for it,
    because a browser sends JSON to us only from our own pages.
    """
    if said := connection.headers.get("sec-fetch-site"):
        return said == "same-origin"
    own = {connection.url.netloc, urlsplit(services.settings.public_url or "").netloc}
    return bool(site) and (not known or site in own | {each.site for each in known})


def _label(user_agent: str) -> str:
    """Such as `Safari · iPhone`, by which a person can tell their devices apart."""
    found = (
        next((name for mark, name in names.items() if re.search(mark, user_agent)), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))


async def _browser(connection: HTTPConnection, services: ServicesDep) -> Browser | None:
    return await find_browser(connection, services)


MaybeBrowser = Annotated[Browser | None, Depends(_browser)]
