"""Past matches, for the members of their table and for admins: lists, records and replays."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.storage.queries import history
from app.storage.queries.standings import Standing, standings
from app.tables.state import credentials
from app.tables.state.settings import game_named
from app.web import replay
from app.web.admin.access import PRIVATE
from app.web.headers import Token
from app.web.history_work import answer
from app.web.match_access import Opened
from app.web.membership import require_member, require_viewer
from app.web.paging import Instant, MatchesBody, Paging, unix_ms
from app.web.refusals import REFUSALS
from app.web.routes.pages import render
from app.web.schemas import GameName
from app.web.services import ServicesDep
from app.web.site import Here
from engine.record import Record

router = APIRouter(tags=["matches"], responses=REFUSALS)


class StandingsBody(BaseModel):
    standings: list[Standing] = Field(description="Best first")


@router.get("/api/tables/{code}/matches")
async def list_table_matches(
    code: str, token: Token, paging: Paging, services: ServicesDep, response: Response
) -> MatchesBody:
    """A table's matches, for its members, those who have left included."""
    code = credentials.read_code(code)
    await require_member(services, code, token)
    response.headers.update(PRIVATE)
    return await paging.find(services, history.Search(tables=[code]))


@router.get("/api/tables/{code}/standings")
async def show_standings(
    code: str,
    token: Token,
    services: ServicesDep,
    response: Response,
    game: GameName | None = None,
    since: Instant = None,
) -> StandingsBody:
    """From the table's finished matches. `since` goes by their start."""
    me = await require_viewer(services, code, token)
    query = partial(
        standings,
        code=credentials.read_code(code),
        me=me,
        game=game_named(game).name if game else None,
        since=unix_ms(since),
    )
    response.headers.update(PRIVATE)
    return StandingsBody(standings=await services.database.read(query))


@router.get("/api/matches/{match_id}", response_model=Record)
async def show_record(opened: Opened, request: Request, services: ServicesDep) -> Response:
    """The record of a match that has ended, which `tablee verify` reads."""
    response = await answer(request, services, opened, lambda record: record)
    response.headers["Content-Disposition"] = f'attachment; filename="tablee-{opened}.json"'
    return response


@router.get("/api/matches/{match_id}/replay", response_model=replay.Outline)
async def show_outline(opened: Opened, request: Request, services: ServicesDep) -> Response:
    """The record, whether it verifies, and the events of each version."""
    return await answer(request, services, opened, replay.outline)


@router.get("/api/matches/{match_id}/views", response_model=replay.Stretch)
async def show_views(
    opened: Opened,
    request: Request,
    services: ServicesDep,
    start: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    """What each seat saw, and every hidden card, for the versions from `start` on."""
    bookmarks: replay.Bookmarks = request.app.state.bookmarks
    build = partial(bookmarks.stretch, start=start)
    return await answer(request, services, opened, build, bookmarks.record(opened, start))


@router.api_route("/replay/{match_id}", methods=["GET", "HEAD"], include_in_schema=False)
async def replay_page(request: Request, here: Here) -> Response:
    """An empty frame: its script asks for the match, with the token that the browser holds."""
    return render("console.html", request, here, folder="replay")
