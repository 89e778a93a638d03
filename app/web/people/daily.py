"""`/api/daily`: the deal of the day. These routes take the cookie, since a try is a person's."""

from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from app import clock
from app.days import open_days
from app.storage.queries import daily
from app.storage.queries.history import MatchStatus
from app.tables.interface import NewDaily
from app.tables.reasons import Why
from app.tables.settings import game_named
from app.web.limits import NEW_TABLES, origin_of
from app.web.people.callers import AnyBrowser, Me
from app.web.refusals import REFUSALS
from app.web.routes.tables import check_server_password
from app.web.schemas import GameName
from app.web.services import ServicesDep
from app.web.site import Here
from engine import games
from engine.game import Level
from engine.refusal import Refusal

router = APIRouter(prefix="/api/daily", tags=["people"], responses=REFUSALS)


class ResultBody(BaseModel):
    status: MatchStatus
    scores: list[int] = Field(description="The person's, then the bots'. Empty unless finished")
    winners: list[int] = Field(description="Places in `scores`")

    @classmethod
    def of(cls, found: daily.Try) -> "ResultBody":
        match = found.match
        if match and match.status == "finished":
            return cls(status=match.status, scores=match.scores, winners=match.winners)
        return cls(status=match.status if match else "ended", scores=[], winners=[])


class DealBody(BaseModel):
    day: str
    game: str
    code: str | None = Field(description="The table of this person's try, if they have begun it")
    result: ResultBody | None


class DealsBody(BaseModel):
    deals: list[DealBody] = Field(description="The newest first")


class FriendBody(ResultBody):
    name: str


class ResultsBody(BaseModel):
    result: ResultBody
    match: str | None = Field(description="Null once it has been deleted")
    bots: list[Level]
    friends: list[FriendBody]
    url: str = Field(description="Where someone else can play this deal")


class StartBody(BaseModel):
    server_password: str | None = Field(None, description="If this server asks for one")


class StartedBody(BaseModel):
    code: str


async def _deal(day: date, game: GameName) -> tuple[str, str]:
    return day.isoformat(), game_named(game).name


Deal = Annotated[tuple[str, str], Depends(_deal)]


@router.get("")
async def list_deals(browser: AnyBrowser, services: ServicesDep) -> DealsBody:
    """The deals that can be started, and any older one that this person is still playing."""
    now, person = clock.date_now(), browser.person.id if browser.person else ""
    deals = {
        (day, game): DealBody(day=day, game=game, code=None, result=None)
        for day in open_days(now)
        for game in games.names()
    }
    for each in await services.database.read(partial(daily.recent_tries, person=person, now=now)):
        result = ResultBody.of(each)
        deals[each.day, each.game] = DealBody(
            day=each.day, game=each.game, code=each.code, result=result
        )
    return DealsBody(deals=sorted(deals.values(), key=lambda deal: deal.day, reverse=True))


@router.post("/{day}/{game}", status_code=201)
async def start_try(
    deal: Deal, me: Me, request: Request, services: ServicesDep, body: StartBody | None = None
) -> StartedBody:
    """Deal this person in. Asking again, from any of their devices, gives the same table."""
    day, game = deal
    query = partial(daily.try_of, person=me.person.id, day=day, game=game)
    if begun := await services.database.read(query):
        return StartedBody(code=begun.code)
    if day not in open_days(clock.date_now()):
        raise Refusal(Why.DAILY_CLOSED)
    await check_server_password(body.server_password if body else None, request, services)
    await services.limits.spend(request, "tables", NEW_TABLES)
    visitor = me.browser.visitor(me.person.id)
    wanted = NewDaily(day, game, me.person.name, visitor, origin_of(request))
    return StartedBody(code=await services.tables.start_daily(wanted))


@router.get("/{day}/{game}")
async def show_results(deal: Deal, me: Me, services: ServicesDep, here: Here) -> ResultsBody:
    """How this person and the people at their tables did. Their own try must have ended."""
    (day, game), person, read = deal, me.person.id, services.database.read
    own = await read(partial(daily.try_of, person=person, day=day, game=game))
    if own is None or own.playing:
        raise Refusal(Why.DAILY_UNPLAYED)
    theirs = await read(partial(daily.tries_of_friends, person=person, day=day, game=game))
    friends = [FriendBody(name=name, **vars(ResultBody.of(each))) for name, each in theirs]
    return ResultsBody(
        result=ResultBody.of(own),
        match=own.match.id if own.match else None,
        bots=list(filter(None, own.match.bots if own.match else ())),
        friends=friends,
        url=f"{here.url}/#daily={own.day}",
    )
