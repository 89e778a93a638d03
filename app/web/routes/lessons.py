"""The route that serves a game's lesson. A lesson needs no table, and nothing is stored."""

from dataclasses import dataclass
from functools import cache

import msgspec
from fastapi import APIRouter, Response

from app.tables.reasons import Why
from app.tables.settings import game_named
from app.tables.timing import Timing
from app.web.refusals import REFUSALS
from app.web.schemas import GameName
from engine.chance import seal
from engine.game import AnyGame, Wait, told_to, totals
from engine.lesson import LEARNER, play_lesson
from engine.refusal import Refusal

router = APIRouter(tags=["lessons"], responses=REFUSALS)


@dataclass(frozen=True, slots=True)
class LessonTimer:
    """`total_ms` is the default length of a window. It is null while the game waits for a move."""

    id: int
    name: str
    mover: int | None
    skippable: bool
    discreet: bool
    total_ms: int | None


@dataclass(frozen=True, slots=True)
class LessonState:
    """One version of the match. If it has a `step`, the learner is asked to play `action`."""

    view: object
    events: list[object]
    legal: list[object]
    scores: list[int]
    rounds: list[list[int]]
    timer: LessonTimer | None
    winners: list[int]
    step: str | None
    action: object


@dataclass(frozen=True)
class LessonBody:
    options: object
    colours: list[str]
    seal: str
    seed: str
    states: list[LessonState]


@router.get("/api/lessons/{game}", response_model=LessonBody)
async def lesson(game: GameName) -> Response:
    """Every state of a game's lesson, from the deal to the result, as seat 0 sees it."""
    return Response(_encoded(game_named(game)), media_type="application/json")


@cache
def _encoded(game: AnyGame) -> bytes:
    if (lesson := game.lesson) is None:
        raise Refusal(Why.UNKNOWN_ROUTE)
    colours, states = list(lesson.seating.colours), []
    for match, happenings, step in play_lesson(game, lesson):
        wait = match.waiting()
        state = LessonState(
            view=match.view(LEARNER),
            events=list(told_to(LEARNER, happenings)),
            legal=list(match.legal(LEARNER)),
            scores=totals(match, len(colours)),
            rounds=[list(scores) for scores in match.rounds()],
            timer=_timer(wait) if isinstance(wait, Wait) else None,
            winners=[] if isinstance(wait, Wait) else list(wait.winners),
            step=step.name if step else None,
            action=step.action if step else None,
        )
        states.append(state)
    body = LessonBody(lesson.options, colours, seal(lesson.seed), lesson.seed.hex(), states)
    return msgspec.json.encode(body)


def _timer(wait: Wait) -> LessonTimer:
    length = Timing().length_ms(wait) if wait.mover is None else None
    total_ms = None if length is None else round(length)
    return LessonTimer(wait.id, wait.name, wait.mover, wait.skippable, wait.discreet, total_ms)
