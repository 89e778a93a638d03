"""Past matches, for their table's members and for admins: lists, records, replays, reviews."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.storage.queries import history
from app.tables.interface import digest_of
from app.web.headers import PRIVATE
from app.web.history import replay
from app.web.history.access import Granted
from app.web.history.paging import MatchesBody, Paging
from app.web.history.work import answer_from_record, give_way
from app.web.people.callers import Asker, MemberOrFormer
from app.web.refusals import REFUSALS
from app.web.routes.pages import Viewer, render
from app.web.services import ServicesDep
from app.web.site import Here
from engine.record import Record
from engine.review import Review, review

router = APIRouter(tags=["matches"], responses=REFUSALS)


@router.get("/api/tables/{code}/matches")
async def list_table_matches(
    caller: MemberOrFormer, who: Asker, paging: Paging, services: ServicesDep, response: Response
) -> MatchesBody:
    """A table's matches. Someone who has left gets those that ended while they were a member."""
    response.headers.update(PRIVATE)
    search = history.Search(tables=[caller.code], opened_by=[digest_of(who)])
    return await paging.find(services, search)


@router.get("/api/matches/{match_id}", response_model=Record)
async def show_record(grant: Granted, request: Request, services: ServicesDep) -> Response:
    """The record of a match that has ended, which `tablee verify` reads."""
    response = await answer_from_record(request, services, grant, lambda record: record)
    response.headers["Content-Disposition"] = f'attachment; filename="tablee-{grant.match_id}.json"'
    return response


@router.get("/api/matches/{match_id}/replay", response_model=replay.Outline)
async def show_outline(grant: Granted, request: Request, services: ServicesDep) -> Response:
    """The record, whether it verifies, and the events of each version."""
    return await answer_from_record(request, services, grant, replay.outline)


@router.get("/api/matches/{match_id}/views", response_model=replay.ViewsPage)
async def show_views(
    grant: Granted,
    request: Request,
    services: ServicesDep,
    start: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    """What each seat saw, and every hidden card, for the versions from `start` on."""
    playbacks: replay.PlaybackCache = request.app.state.playbacks
    build = partial(playbacks.page, start=start)
    at_hand = playbacks.record(grant.match_id, start)
    return await answer_from_record(request, services, grant, build, at_hand)


@router.get("/api/matches/{match_id}/review", response_model=Review)
async def show_review(grant: Granted, request: Request, services: ServicesDep) -> Response:
    """The scores after each move that changed them, and the few moves that mattered most."""
    build = partial(review, each_step=give_way)
    return await answer_from_record(request, services, grant, build)


@router.api_route("/replay/{match_id}", methods=["GET", "HEAD"], include_in_schema=False)
async def replay_page(request: Request, here: Here, viewer: Viewer) -> Response:
    """An empty page. Its script fetches the match."""
    return render(
        "console.html", request, here, person=viewer.person if viewer else None, folder="replay"
    )
