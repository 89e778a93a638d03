"""The pages that players open. None of them changes anything."""

from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from app.storage.database import Unreachable
from app.storage.queries import access
from app.storage.queries.people import SignedIn
from app.tables import credentials
from app.tables.characters import CHARACTERS
from app.tables.reasons import Why
from app.tables.timing import PACES
from app.web.languages import LANGUAGES, catalogue, preferred_language
from app.web.people.device import PERSON_HEADER, Browser, find_browser, sent_cookie, set_cookie
from app.web.people.profile import TableBody, profile_of
from app.web.server.assets import BUILD, FILES, FOR_GOOD, START_SCRIPT
from app.web.services import Services, ServicesDep
from app.web.site import Here
from engine import games
from engine.game import AnyGame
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


async def _viewer(request: Request, services: ServicesDep) -> Browser | None:
    """A page is still drawn while the database is away, though for nobody."""
    with suppress(Unreachable):
        return await find_browser(request, services)
    return None


Viewer = Annotated[Browser | None, Depends(_viewer)]


def render(
    template: str,
    request: Request,
    here: Here,
    status: int = 200,
    *,
    person: SignedIn | None = None,
    **values: object,
) -> HTMLResponse:
    """A page that extends base.html, drawn for this person and in their language.

    It gives the browser its cookie before the first Join, so that a Join whose answer is lost can
    be repeated as the same person.
    """
    chosen = person.language if person else None
    language = chosen if chosen and chosen in LANGUAGES else language_of(request)
    html = _templates.get_template(template).render(
        here=here,
        person=person
        and {
            "id": person.id,
            "name": person.name,
            "language": chosen if chosen == language else None,
            "large_print": person.large_print,
        },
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
        bot_names={level: character.names[0] for level, character in CHARACTERS.items()},
        night=_NIGHT,
        **values,
    )
    headers = {"Cache-Control": "private, no-cache", "Vary": f"Accept-Language, {PERSON_HEADER}"}
    response = HTMLResponse(html, status, headers)
    set_cookie(request, response, here, sent_cookie(request) or credentials.new_token())
    return response


@router.api_route("/", methods=_READ)
async def home(request: Request, here: Here, services: ServicesDep, viewer: Viewer) -> Response:
    person, profile = viewer.person if viewer else None, None
    if viewer and person:
        with suppress(Unreachable):
            profile = await profile_of(services, viewer, person)
    tables = [each for each in (profile.tables if profile else ()) if each.game in games.names()]
    solo = next((each for each in tables if each.solo), None)
    return render(
        "home.html",
        request,
        here,
        person=person,
        profile=profile and profile.model_dump(mode="json"),
        # A game's own button leads to the solo table, so the list leaves it out.
        tables=[each for each in tables if each is not solo and _is_worth_listing(each)],
        solo=solo,
        lessons=[game.name for game in games.EDITIONS if game.lesson],
        bots={game.name: _bots_for(game) for game in map(games.find, games.names()) if game},
    )


def _is_worth_listing(table: TableBody) -> bool:
    return not table.solo or table.status == "playing"


def _bots_for(game: AnyGame) -> dict[str, object]:
    """The opponents that one person can choose from."""
    least, most = game.players[0] - 1, game.players[-1] - 1
    return {"levels": game.levels, "least": max(least, 1), "most": most}


@router.api_route("/learn/{game}", methods=_READ)
async def lesson(request: Request, here: Here, viewer: Viewer) -> Response:
    return render("play.html", request, here, person=viewer.person if viewer else None)


@router.api_route("/t/{code}", methods=_READ)
async def table(
    code: str, request: Request, here: Here, services: ServicesDep, viewer: Viewer
) -> Response:
    no_table = partial(
        render, "no_table.html", request, here, person=viewer.person if viewer else None, code=code
    )
    # The scripts still run: they say what is wrong, and wait out a database that is away.
    try:
        glance = await services.tables.glance(code)
        person, member = await _person_at(services, viewer, glance.code)
    except Refusal as refusal:
        return no_table(404 if refusal.reason is Why.UNKNOWN_TABLE else 503, why=refusal.reason)
    except Unreachable:
        return no_table(503, why=Why.UNAVAILABLE)
    if glance.closed:
        return no_table(why=Why.TABLE_CLOSED)
    if glance.daily and not member:
        return no_table(why=Why.DAILY_ALONE)
    return render("invitation.html", request, here, person=person, member=member, table=glance)


async def _person_at(
    services: Services, viewer: Browser | None, code: str
) -> tuple[SignedIn | None, bool]:
    """Whom a table's page is for, and whether they are or were a member of that table.

    A new tab opens as someone who has a place there, even if another person was chosen last.
    """
    if viewer is None or viewer.person is None:
        return None, False
    query = partial(access.members_on, code=code, device=viewer.device.digest)
    members = await services.database.read(query)
    if viewer.named is None and viewer.person.id not in members:
        for other in (each for each in viewer.people if each.id in members):
            place = partial(access.caller_at, code=code, digests=[other.id])
            if (caller := await services.database.read(place)) and not caller.has_left:
                return other, True
    return viewer.person, viewer.person.id in members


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
