"""Shared links, which show one match to people who are not members. Members manage them."""

from functools import partial

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.storage.queries import shares
from app.tables import credentials
from app.tables.reasons import Why
from app.web.headers import PRIVATE
from app.web.history.access import OwnMatchId
from app.web.refusals import REFUSALS
from app.web.services import ServicesDep
from app.web.site import Here, Site
from engine.refusal import Refusal

router = APIRouter(prefix="/api/matches/{match_id}/share", tags=["matches"], responses=REFUSALS)


class ShareBody(BaseModel):
    url: str | None = Field(description="It ends in `#share=SECRET`. Null if there is no link")


def _body(here: Site, match_id: str, secret: str | None) -> ShareBody:
    return ShareBody(url=secret and f"{here.url}/replay/{match_id}#share={secret}")


@router.get("")
async def show_share(
    own: OwnMatchId, here: Here, services: ServicesDep, response: Response
) -> ShareBody:
    response.headers.update(PRIVATE)
    return _body(here, own, await services.database.read(partial(shares.secret_of, match_id=own)))


@router.post("", status_code=201)
async def share_match(own: OwnMatchId, here: Here, services: ServicesDep) -> ShareBody:
    """Create the match's shared link, or return the existing one.

    The link's secret works as a bearer token, for this match only.
    """
    secret = await services.database.write(
        partial(shares.share, match_id=own, secret=credentials.new_token())
    )
    if secret is None:
        raise Refusal(Why.MATCH_IN_PROGRESS)
    return _body(here, own, secret)


@router.delete("", status_code=204)
async def withdraw_share(own: OwnMatchId, services: ServicesDep) -> None:
    await services.database.write(partial(shares.withdraw, match_id=own))
