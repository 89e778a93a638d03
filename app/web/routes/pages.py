"""The pages that players open. None of them changes anything."""

from functools import partial
from io import BytesIO

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from app.tables.reasons import Why
from app.tables.timing import PACES
from app.web.languages import LANGUAGES, catalogue, preferred_language
from app.web.server.assets import BUILD, FILES, FOR_GOOD, START_SCRIPT
from app.web.services import ServicesDep
from app.web.site import Here
from engine import games
from engine.refusal import Refusal

_NIGHT = "#170e0c"
_READ = ["GET", "HEAD"]

router = APIRouter(include_in_schema=False)

_templates = Environment(
    loader=PackageLoader("app.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Pages list the paces and the languages in the order that they are given.
_templates.policies["json.dumps_kwargs"] = {"sort_keys": False}


def language_of(request: Request) -> str:
    return preferred_language(request.headers.get("accept-language", ""))


def render(
    template: str, request: Request, here: Here, status: int = 200, **values: object
) -> HTMLResponse:
    """A page that extends base.html, in the visitor's language."""
    language = language_of(request)
    html = _templates.get_template(template).render(
        here=here,
        language=language,
        languages={each: catalogue("shell", each)["language"] for each in LANGUAGES},
        words=catalogue("shell", language),
        words_of=partial(catalogue, language=language),
        static=f"/static/{BUILD}",
        build=BUILD,
        files=FILES,
        start_script=START_SCRIPT,
        games=games.names(),
        turn_limits={pace: timing.turn_ms for pace, timing in PACES.items()},
        night=_NIGHT,
        **values,
    )
    return HTMLResponse(html, status, {"Cache-Control": "no-cache", "Vary": "Accept-Language"})


@router.api_route("/", methods=_READ)
async def home(request: Request, here: Here) -> Response:
    lessons = [game.name for game in games.EDITIONS if game.lesson]
    return render("home.html", request, here, lessons=lessons)


@router.api_route("/learn/{game}", methods=_READ)
async def lesson(request: Request, here: Here) -> Response:
    return render("play.html", request, here)


@router.api_route("/t/{code}", methods=_READ)
async def table(code: str, request: Request, here: Here, services: ServicesDep) -> Response:
    try:
        glance = await services.tables.glance(code)
    except Refusal as refusal:
        # The scripts still run: they say what is wrong, and wait out a database that is away.
        status = 404 if refusal.reason is Why.UNKNOWN_TABLE else 503
        return render("no_table.html", request, here, status, code=code, why=refusal.reason)
    if glance.closed:
        return render("no_table.html", request, here, code=code, why=Why.TABLE_CLOSED)
    return render("invitation.html", request, here, table=glance)


@router.api_route("/t/{code}/qr.svg", methods=_READ)
async def table_qr(code: str, here: Here, services: ServicesDep, of: str = "") -> Response:
    """A table's address can change with the server's. A page that names it in `of` may cache it."""
    url = here.table_url((await services.tables.glance(code)).code)
    picture = BytesIO()
    qr = segno.make_qr(url, error="m")
    qr.save(picture, kind="svg", light="#fff", border=3, omitsize=True)
    headers = {"Cache-Control": f"private, {FOR_GOOD}" if of == url else "no-cache"}
    return Response(picture.getvalue(), media_type="image/svg+xml", headers=headers)


@router.api_route("/manifest.webmanifest", methods=_READ)
async def manifest(request: Request, here: Here, build: str = "") -> Response:
    language = language_of(request)
    static = f"{here.path}/static/{BUILD}"
    content = {
        "id": f"{here.path}/",
        "name": "Tablée",
        "description": catalogue("shell", language)["tagline"],
        "lang": language,
        "start_url": f"{here.path}/",
        "scope": f"{here.path}/",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": [
            {"src": f"{static}/icon.svg", "sizes": "any", "type": "image/svg+xml"},
            {"src": f"{static}/icon.png", "sizes": "192x192", "type": "image/png"},
        ],
    }
    caching = FOR_GOOD if build == BUILD else "no-cache"
    headers = {"Cache-Control": caching, "Vary": "Accept-Language"}
    return JSONResponse(content, media_type="application/manifest+json", headers=headers)
