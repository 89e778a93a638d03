"""The console's pages, and the router that puts its API behind the admin check."""

from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from app.web.admin import erase, live, log, matches, people, server, sessions, tables
from app.web.admin.access import COOKIE, open_session, require_admin
from app.web.headers import PRIVATE
from app.web.refusals import REFUSALS
from app.web.routes.pages import render
from app.web.services import ServicesDep
from app.web.site import Here

_READ = ["GET", "HEAD"]

_api = APIRouter(prefix="/api/admin", tags=["admin"], responses=REFUSALS)
_api.include_router(sessions.router)
for _guarded in (matches, live, tables, people, erase, log, server):
    _api.include_router(_guarded.router, dependencies=[Depends(require_admin)])

router = APIRouter()
router.include_router(_api)
router.include_router(live.socket_router)


@router.api_route("/admin", methods=_READ, include_in_schema=False)
async def entrance(request: Request, here: Here) -> Response:
    """The console's only HTML page. It is empty, and its script fills it from the API."""
    return render("console.html", request, here, folder="admin")


@router.api_route("/admin/{page:path}", methods=_READ, include_in_schema=False)
async def inner_page(page: str, request: Request, here: Here, services: ServicesDep) -> Response:
    if await open_session(request.cookies.get(COOKIE), services):
        return await entrance(request, here)
    wanted = urlencode({"next": f"{page}?{request.url.query}".removesuffix("?")})
    return RedirectResponse(f"{here.path}/admin?{wanted}", 303, PRIVATE)
