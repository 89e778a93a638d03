"""A person who opens a wrong or refused address in a browser gets a page, never JSON."""

import re

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.web.routes.pages import render
from app.web.site import site_of
from engine.refusal import Refusal

# A page's path in any case, followed by slashes or by the punctuation of a sentence around it.
_NEAR_MISS = re.compile(
    r"/+(?P<page>t|tv|admin|replay|learn)(?P<name>/[\w-]+)?[/.,;:!)\s]*", re.IGNORECASE | re.ASCII
)


def wants_page(request: Request) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("accept", "")


def near_miss(request: Request) -> Response | None:
    """A redirect to the page that an unknown address plainly means."""
    here, path = site_of(request), request.url.path
    if found := _NEAR_MISS.fullmatch(path := path.removeprefix(here.path)):
        meant = f"/{found['page'].lower()}{found['name'] or ''}"
        if meant != path:
            query = request.url.query
            return RedirectResponse(f"{here.path}{meant}{'?' if query else ''}{query}")
    return None


def error_page(request: Request, refusal: Refusal, status: int) -> Response:
    return render("error.html", request, site_of(request), status, refusal=refusal)
