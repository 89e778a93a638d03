"""`/api/me/record` and `/api/me/recall`: how a person has done, at all their tables together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import msgspec
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app.storage.queries.personal import Played, beaten_by, played_by
from app.storage.queries.records import load_record
from app.web.history.access import OwnRecord
from app.web.history.work import REPLAYS_A_MINUTE, give_way, json_answer, turn
from app.web.people.callers import Me
from app.web.refusals import REFUSALS
from app.web.services import ServicesDep
from engine import games
from engine.analysis import recall_of
from engine.game import Level
from engine.record import Record

RECALLS_SHOWN = 20
"""Each takes a replay, so only the latest matches are measured."""

router = APIRouter(prefix="/api/me", tags=["people"], responses=REFUSALS)


class GameRecord(BaseModel):
    game: str
    matches: int
    wins: int
    best: int | None = Field(description="The highest score, in matches where the highest wins")
    best_low: int | None = Field(description="The lowest score, in matches where the lowest wins")
    levels: Sequence[Level]
    beaten: list[Level]


class RecordBody(BaseModel):
    games: list[GameRecord]


@dataclass(frozen=True)
class MatchRecall:
    """Of `asked` guesses at something that the person had been shown, `right` found it."""

    match: str
    game: str
    ended_at: int
    right: int
    asked: int


@dataclass(frozen=True)
class RecallBody:
    matches: list[MatchRecall]


def _lowest_wins(played: Played) -> bool:
    game = games.find(played.game, played.rules_version)
    return game is not None and game.lowest_wins(msgspec.convert(played.options, game.options))


def _record(connection: Connection, person: str) -> RecordBody:
    everything, beaten = played_by(connection, person), beaten_by(connection, person)
    body = RecordBody(games=[])
    for game in filter(None, map(games.find, games.names())):
        played = [each for each in everything if each.game == game.name]
        record = GameRecord(
            game=game.name,
            matches=len(played),
            wins=sum(each.won for each in played),
            best=max((each.score for each in played if not _lowest_wins(each)), default=None),
            best_low=min((each.score for each in played if _lowest_wins(each)), default=None),
            levels=game.levels,
            beaten=[level for level in game.levels if (game.name, level) in beaten],
        )
        body.games.append(record)
    return body


@router.get("/record")
async def show_my_record(me: Me, services: ServicesDep) -> RecordBody:
    """By game, the finished matches in which this person made most of their seat's moves."""
    return await services.database.read(partial(_record, person=me.person.id))


def _tests_memory(played: Played) -> bool:
    game = games.find(played.game, played.rules_version)
    return bool(game and game.coach and game.coach.recall)


def _latest_records(connection: Connection, person: str) -> list[tuple[Record, int]]:
    latest = list(filter(_tests_memory, played_by(connection, person)))[-RECALLS_SHOWN:]
    found = ((load_record(connection, each.match), each.seat) for each in latest)
    return [(record, seat) for record, seat in found if record]


def _recalls(records: list[tuple[Record, int]]) -> RecallBody:
    body = RecallBody([])
    for record, seat in records:
        if (recall := recall_of(record, seat)) and recall.asked:
            facts = record.id, record.game, record.ended_at
            body.matches.append(MatchRecall(*facts, recall.right, recall.asked))
        give_way()
    return body


@router.get("/recall", response_model=RecallBody)
async def show_my_recall(me: Me, request: Request, services: ServicesDep) -> Response:
    """How well this person remembered, in their latest matches of memory games. Oldest first."""
    await services.limits.spend(request, "replay", REPLAYS_A_MINUTE)
    async with turn(request, OwnRecord(me.person.id)):
        records = await services.database.read(partial(_latest_records, person=me.person.id))
        return await json_answer(partial(_recalls, records))
