"""Admin routes that search, show, export and delete matches. None reveals a hidden card."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.responses import StreamingResponse

from app.clock import DAY_MS, date_now
from app.storage.queries.console.directory import Participant, participants
from app.storage.queries.console.overview import Overview, overview
from app.storage.queries.history import MatchStatus, Name, Search, summaries
from app.storage.queries.records import Sheet, load_sheet
from app.tables import credentials
from app.tables.reasons import Why
from app.tables.settings import game_named
from app.tables.text import checked_name, searchable
from app.web.admin import export
from app.web.admin.access import Admin
from app.web.admin.deleting import delete_matches
from app.web.headers import PRIVATE
from app.web.history.access import MatchId
from app.web.history.paging import Instant, MatchesBody, Paging, unix_ms
from app.web.schemas import GameName
from app.web.services import ServicesDep
from engine.refusal import Refusal

router = APIRouter()


@dataclass(frozen=True)
class MatchSheet(Sheet):
    members: list[Participant]


async def _search(
    game: GameName | None = None,
    status: MatchStatus | None = None,
    since: Instant = None,
    before: Instant = None,
    name: Annotated[str, Query(description="Part of a name, in any case, accents or not")] = "",
    table: Annotated[str, Query(description="A table's code")] = "",
    tournament: Annotated[
        int | None, Query(ge=1, le=10**9, description="Its `n` at `table`")
    ] = None,
) -> Search:
    return Search(
        game=game_named(game).name if game else None,
        status=status,
        since=unix_ms(since) if since else None,
        before=unix_ms(before) if before else None,
        name=Name(checked_name(name), searchable) if name.strip() else None,
        tables=[credentials.read_code(table)] if table else None,
        tournament=tournament,
    )


Searched = Annotated[Search, Depends(_search)]


@router.get("/matches")
async def list_matches(search: Searched, paging: Paging, services: ServicesDep) -> MatchesBody:
    """Search the matches. `since` and `before` are compared with the time a match started."""
    return await paging.find(services, search)


@router.get("/matches/{match_id}")
async def show_match(match_id: MatchId, services: ServicesDep) -> MatchSheet:
    """The public facts of a match, even one in progress. Its record has the rest."""
    sheet = await services.database.read(partial(load_sheet, match_id=match_id))
    if sheet is None:
        raise Refusal(Why.UNKNOWN_MATCH)
    members = await services.database.read(partial(participants, match_id=match_id))
    return MatchSheet(**vars(sheet), members=members)


@router.delete("/matches/{match_id}", status_code=204)
async def delete_match(match_id: MatchId, admin: Admin) -> None:
    """Delete a match with its players, scores and actions. A match in progress is refused."""
    services = admin.services
    found = await services.database.read(partial(summaries, ids=[match_id]))
    if not found:
        raise Refusal(Why.UNKNOWN_MATCH)
    if found[0].status == "playing":
        raise Refusal(Why.STILL_PLAYING)
    await delete_matches(services.tables, services.database, [match_id])
    await admin.note("delete_match", match_id)
    await services.database.wipe_deleted()


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/csv": {}, "application/json": {}}}},
)
async def export_matches(
    admin: Admin,
    search: Searched,
    kind: Annotated[Literal["csv", "json"], Query(alias="format")] = "csv",
    separator: Literal[",", ";"] = ",",
) -> StreamingResponse:
    """Every match that the filter finds. The JSON has the shape of the list, without `next`."""
    await admin.note("export", kind)
    database = admin.services.database
    headers = PRIVATE | {"Content-Disposition": f'attachment; filename="tablee-matches.{kind}"'}
    if kind == "json":
        return StreamingResponse(export.as_json(database, search), 200, headers, "application/json")
    return StreamingResponse(export.as_csv(database, search, separator), 200, headers, "text/csv")


@router.get("/overview")
async def show_overview(
    services: ServicesDep,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
    since: Instant = None,
    midnight: Annotated[tuple[datetime, ...], Query(max_length=10)] = (),
) -> Overview:
    """Statistics of the matches started in the `days` days from `since`.

    By default, the period ends with today in UTC. Each day lasts 24 hours. If the clocks change
    during a day, give the time at which that day ends as a `midnight`.
    """
    start = unix_ms(since) if since else (date_now() // DAY_MS + 1 - days) * DAY_MS
    query = partial(overview, since=start, days=days, midnights=list(map(unix_ms, midnight)))
    return await services.database.read(query)
