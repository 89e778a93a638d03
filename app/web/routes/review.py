"""The story of a past match: its running scores and its turning points."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.web.history_work import answer
from app.web.match_access import Opened
from app.web.refusals import REFUSALS
from app.web.replay import give_way
from app.web.services import ServicesDep
from engine.review import Review, review

router = APIRouter(tags=["matches"], responses=REFUSALS)


@router.get("/api/matches/{match_id}/review", response_model=Review)
async def show_review(opened: Opened, request: Request, services: ServicesDep) -> Response:
    """The scores after each move that changed them, and the few moves that mattered most."""
    return await answer(request, services, opened, partial(review, each_step=give_way))
