"""The moves of a table's current match, for a member who missed some.

Each request replays the stored actions. So the list takes no memory between requests, and it
survives a restart or a change of node.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Request, Response

from app.storage.queries.load import StoredMatch, load_table, stored_deal
from app.storage.rows import MAX_NOTES, SeatChangeRow
from app.tables.reasons import Why
from app.web.history.work import give_way, json_answer, turn
from app.web.people.callers import AtMatch
from app.web.refusals import REFUSALS
from app.web.services import ServicesDep
from engine.game import running_totals, told_to
from engine.log import advance_logged
from engine.refusal import Refusal

LISTS_A_MINUTE = 240

router = APIRouter(tags=["matches"], responses=REFUSALS)


@dataclass(frozen=True, slots=True)
class Move:
    """The events that led to one version of the match.

    `you` is the seat that the caller had at that time. `totals` include the round in progress.
    `bot` is the seat that moved, if a bot played it for a person. `names` has, by seat, who
    held a seat that has since been given to someone else.
    """

    version: int
    you: int | None
    events: list[object]
    stand_in: int | None
    bot: int | None
    totals: list[int]
    names: dict[int, str]


@dataclass(frozen=True)
class MovesBody:
    match: str
    moves: list[Move]


def moves_known_to(member: int | None, stored: StoredMatch) -> Iterator[Move]:
    """Yields every move since the deal, as this member was told it.

    A TV (`member` is None) gets what a spectator was told. So does a member, for the moves before
    they had a seat.
    """
    game, options, seating, seed = stored_deal(stored)
    match, happenings = game.deal(options, seating, seed)
    seat = next((player.seat for player in stored.players if player.member == member), None)
    seated_from, replaced = _seated_from(member, stored), list(_replaced(stored))
    for version, row in enumerate([None, *stored.actions]):
        if row:
            happenings = advance_logged(game, match, row.seat, row.action)
        you = seat if version >= seated_from else None
        events: list[object] = list(match.recall(told_to(you, happenings)))
        stand_in = row.seat if row and row.source == "stand_in" else None
        # The earliest holder who still had a seat at this version comes last, and so stays.
        holders = {holder.seat: holder for until, holder in reversed(replaced) if version <= until}
        bots = {p.seat for p in stored.players if p.bot and p.seat not in holders}
        # Only a bot gives up a seat without a reason to be away.
        bots |= {holder.seat for holder in holders.values() if holder.reason is None}
        by_bot = row and row.source in ("bot", "stand_in") and row.seat not in bots
        bot = row.seat if row and by_bot else None
        names = {holder.seat: holder.name for holder in holders.values()}
        totals = running_totals(match, len(stored.players))
        yield Move(version, you, events, stand_in, bot, totals, names)
        give_way()


def _replaced(stored: StoredMatch) -> Iterator[tuple[int, SeatChangeRow]]:
    """For each seat that was given away, the version then, and its holder's last seat change."""
    latest: dict[int, SeatChangeRow] = {}
    for change in stored.seat_changes:
        if change.change == "seat_given" and change.seat in latest:
            yield change.version, latest[change.seat]
        latest[change.seat] = change


def _seated_from(member: int | None, stored: StoredMatch) -> int:
    """The first version whose events this member was sent as a player."""
    if len(stored.seat_changes) >= MAX_NOTES:
        # The list of seat changes is full, so later ones were not recorded. We cannot tell when
        # this member got the seat, so they get only what a spectator was told.
        return len(stored.actions) + 1
    given = [c for c in stored.seat_changes if c.member == member and c.change == "seat_given"]
    return given[-1].version + 1 if given else 0


@router.get("/api/tables/{code}/moves", response_model=MovesBody)
async def list_moves(caller: AtMatch, request: Request, services: ServicesDep) -> Response:
    """Every move of the table's current match, without what the caller may no longer know."""
    await services.limits.spend(request, "moves", LISTS_A_MINUTE)
    async with turn(request, caller):
        table = await services.database.read(partial(load_table, code=caller.code))
        if table is None:
            raise Refusal(Why.NOT_A_MEMBER)
        if (match := table.match) is None:
            raise Refusal(Why.NOT_PLAYING)
        moves = moves_known_to(caller.member, match)
        return await json_answer(lambda: MovesBody(match.row.id, list(moves)))
