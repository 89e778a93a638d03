"""The pages that players open. Each is a frame for the scripts, and changes nothing."""

from io import BytesIO

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from app.tables.reasons import Why
from app.web.languages import LANGUAGES, catalogue, preferred_language
from app.web.server.assets import BUILD, FILES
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
        static=f"/static/{BUILD}",
        build=BUILD,
        files=FILES,
        games=games.names(),
        night=_NIGHT,
        **values,
    )
    return HTMLResponse(html, status, {"Cache-Control": "no-cache", "Vary": "Accept-Language"})


@router.api_route("/", methods=_READ)
async def home(request: Request, here: Here) -> Response:
    shelf = {name: catalogue(name, language_of(request)) for name in games.names()}
    lessons = [game.name for game in games.EDITIONS if game.lesson]
    values = {"invite": None, "early": "home", "shelf": shelf, "lessons": lessons}
    return render("play.html", request, here, 200, **values)


@router.api_route("/learn/{game}", methods=_READ)
async def lesson(request: Request, here: Here) -> Response:
    return render("play.html", request, here, invite=None)


@router.api_route("/t/{code}", methods=_READ)
async def table(code: str, request: Request, here: Here, services: ServicesDep) -> Response:
    try:
        glance = await services.tables.glance(code)
    except Refusal as refusal:
        # The scripts still run: they say what is wrong, and wait out a database that is away.
        status = 404 if refusal.reason is Why.UNKNOWN_TABLE else 503
        return render("play.html", request, here, status, invite=None)
    language = language_of(request)
    game = catalogue(glance.game, language)
    invitation = catalogue("shell", language)["invite.title"].format(game=game["name"])
    guarded = glance.password or glance.knock or glance.locked
    is_open = glance.status == "lobby" and glance.free_seats and glance.players and not guarded
    invite = {
        "title": glance.title or invitation,
        "tagline": invitation if glance.title else game["tagline"],
        "players": glance.players,
        "game": glance.game,
        "game_name": game["name"],
        "url": here.table_url(glance.code),
    }
    return render("play.html", request, here, invite=invite, early=is_open and "invite")


@router.api_route("/t/{code}/qr.svg", methods=_READ)
async def table_qr(code: str, here: Here, services: ServicesDep) -> Response:
    glance = await services.tables.glance(code)
    picture = BytesIO()
    qr = segno.make_qr(here.table_url(glance.code), error="m")
    qr.save(picture, kind="svg", light="#fff", border=3, omitsize=True)
    headers = {"Cache-Control": "no-cache"}
    return Response(picture.getvalue(), media_type="image/svg+xml", headers=headers)


@router.api_route("/manifest.webmanifest", methods=_READ)
async def manifest(request: Request, here: Here) -> Response:
    language = language_of(request)
    static = f"{here.path}/static/{BUILD}"
    content = {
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
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Language"}
    return JSONResponse(content, media_type="application/manifest+json", headers=headers)
