"""The coach's analysis of one seat of a past match. It is computed when first asked for."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.storage.queries import analyses
from app.tables.reasons import Why
from app.web.headers import PRIVATE
from app.web.history.access import Granted
from app.web.history.analyst import Analyst
from app.web.limits import address_of
from app.web.refusals import REFUSALS
from app.web.services import ServicesDep
from engine import games
from engine.coach import Analysis
from engine.refusal import Refusal

router = APIRouter(tags=["matches"], responses=REFUSALS)

# A whole club, at one address, may be asking for its progress every second.
_REQUESTS_A_MINUTE = 1800


class ProgressBody(BaseModel):
    progress: float = Field(description="From 0 to 1")


@router.get(
    "/api/matches/{match_id}/analysis",
    response_model=Analysis,
    responses={202: {"model": ProgressBody, "description": "Being computed. Ask again"}},
)
async def show_analysis(
    grant: Granted,
    seat: Annotated[int, Query(ge=0, le=99)],
    request: Request,
    services: ServicesDep,
) -> Response:
    """A seat's clear mistakes, the worst first, judged by what its player knew."""
    await services.limits.spend(request, "analysis", _REQUESTS_A_MINUTE)
    analyst: Analyst = request.app.state.analyst
    subject = analyses.Subject(grant.match_id, seat)
    find = partial(analyses.find, subject=subject, now=analyst.clock.date())
    stored = await services.database.read(find)
    if stored is None:
        raise Refusal(Why.UNKNOWN_MATCH)
    if stored.ended_at is None:
        raise Refusal(Why.MATCH_IN_PROGRESS)
    if seat >= stored.players:
        raise Refusal(Why.UNKNOWN_SEAT, last=stored.players - 1)
    match stored.status:
        case "done":
            return Response(stored.result, 200, PRIVATE, "application/json")
        case "failed":
            raise Refusal(Why.ANALYSIS_FAILED)
        case None:
            game = games.find(stored.game, stored.rules_version)
            if game is None or game.coach is None:
                raise Refusal(Why.NO_COACH)
            analyst.start(services, subject, address_of(request))
    body = ProgressBody(progress=(stored.percent or 0) / 100).model_dump_json()
    return Response(body, 202, PRIVATE | {"Retry-After": "1"}, "application/json")
