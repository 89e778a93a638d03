"""A table's standings, its past seasons and tournaments, and its next meeting."""

from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from icalendar import Calendar, Event
from pydantic import BaseModel, Field

from app.clock import date_now
from app.storage.queries import competitions
from app.storage.queries.competitions import Competition
from app.storage.queries.standings import Standing, standings
from app.tables.interface import digest_of
from app.tables.reasons import Why
from app.tables.settings import game_named
from app.web import spreadsheet
from app.web.headers import PRIVATE
from app.web.history.paging import Instant, unix_ms
from app.web.history.work import turn
from app.web.people.callers import Asker, Code, MemberOrTv, Reader
from app.web.refusals import REFUSALS
from app.web.schemas import GameName
from app.web.services import ServicesDep
from app.web.site import Here
from engine.refusal import Refusal

_MEETING_LENGTH = timedelta(hours=2)

router = APIRouter(prefix="/api/tables/{code}", tags=["clubs"], responses=REFUSALS)

_Number = Annotated[int | None, Query(ge=1, le=10**9, description="Its `n`")]


class StandingsBody(BaseModel):
    standings: list[Standing] = Field(description="Best first")


class CompetitionsBody(BaseModel):
    seasons: list[Competition] = Field(description="The latest first")
    tournaments: list[Competition] = Field(description="The latest first")


async def _standings(
    caller: Reader,
    who: Asker,
    request: Request,
    services: ServicesDep,
    game: GameName | None = None,
    since: Instant = None,
    season: _Number = None,
    tournament: _Number = None,
) -> list[Standing]:
    query = partial(
        standings,
        code=caller.code,
        me=caller.member,
        game=game_named(game).name if game else None,
        since=unix_ms(since) if since else None,
        opened_by=[digest_of(who)] if caller.has_left else None,
        season=season,
        tournament=tournament,
    )
    async with turn(request, caller):
        return await services.database.read(query)


_Standings = Annotated[list[Standing], Depends(_standings)]


@router.get("/standings")
async def show_standings(lines: _Standings, response: Response) -> StandingsBody:
    """From the table's finished matches. `since` is compared with a match's start.

    A `season` is ranked by `share`, a `tournament` by `score`, and anything else by `points`.
    """
    response.headers.update(PRIVATE)
    return StandingsBody(standings=lines)


@router.get(
    "/standings.csv", responses={200: {"content": {"text/csv": {}}}}, response_class=Response
)
async def export_standings(lines: _Standings, separator: Literal[",", ";"] = ",") -> Response:
    """With `;`, numbers have a decimal comma, as the spreadsheets that want `;` expect."""
    head = ["rank", "name", "matches", "wins", "points", "score", "share"]
    rows: list[list[spreadsheet.Cell]] = [[*head]]
    for line in lines:
        figures = (
            spreadsheet.as_number(n, separator) for n in (line.points, line.score, line.share)
        )
        rows.append([line.rank, spreadsheet.as_text(line.name), line.matches, line.wins, *figures])
    headers = PRIVATE | {"Content-Disposition": 'attachment; filename="tablee-standings.csv"'}
    content = spreadsheet.BYTE_ORDER_MARK + spreadsheet.lines(rows, separator)
    return Response(content, media_type="text/csv", headers=headers)


@router.get("/competitions")
async def list_competitions(
    caller: MemberOrTv, request: Request, services: ServicesDep, response: Response
) -> CompetitionsBody:
    """The table's seasons and tournaments, each with whoever leads or won it."""
    response.headers.update(PRIVATE)
    async with turn(request, caller):
        found = await services.database.read(partial(competitions.of_table, code=caller.code))
    return CompetitionsBody(seasons=found.seasons, tournaments=found.tournaments)


@router.get(
    "/meeting.ics", responses={200: {"content": {"text/calendar": {}}}}, response_class=Response
)
async def show_meeting(code: Code, services: ServicesDep, here: Here) -> Response:
    """The next meeting, for a calendar. Like the invitation, it needs only the table's code."""
    table = await services.tables.glance(code)
    if table.meeting is None:
        raise Refusal(Why.NO_MEETING)
    url, start = here.table_url(table.code), datetime.fromtimestamp(table.meeting // 1000, UTC)
    event = Event()
    event.add("uid", f"{table.code}-{table.meeting}@tablee")
    event.add("dtstamp", datetime.fromtimestamp(date_now() // 1000, UTC))
    event.add("summary", table.title or "Tablée")
    event.add("dtstart", start)
    event.add("dtend", start + _MEETING_LENGTH)
    event.add("url", url)
    # Many calendars do not show `url`.
    event.add("description", url)
    calendar = Calendar(version="2.0", prodid="-//Tablee//EN")
    calendar.add_component(event)
    headers = PRIVATE | {"Content-Disposition": 'attachment; filename="tablee.ics"'}
    return Response(calendar.to_ical(), media_type="text/calendar", headers=headers)
