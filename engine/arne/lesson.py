"""ARNE's lesson: a short deck, dealt so that red meets each common black card in turn."""

from engine.arne.actions import (
    Chameleon,
    Crash,
    Discard,
    DrawThree,
    Lay,
    Lock,
    Minus,
    StealDiscard,
    Stop,
)
from engine.arne.cards import usual_copies
from engine.arne.options import Options
from engine.chance import SEED_BYTES
from engine.game import Expire, Lesson, LessonStep, Seating

_YOU, _BOT = 0, 1
_NEXT_TURN = (None, Expire())
_NO_ACTION_CARDS = dict.fromkeys(usual_copies(2, first_game=False), 0)

LESSON = Lesson(
    Options(
        deck={
            **_NO_ACTION_CARDS,
            "draw_three": 2,
            "chameleon": 1,
            "thief": 1,
            "crash": 2,
            "lock": 1,
            "stop": 1,
        }
    ),
    Seating(("red", "blue"), first=_YOU),
    (348_830).to_bytes(SEED_BYTES, "big"),
    [
        LessonStep(
            "lay",
            Lay(turn=1, card="red_500"),
            [_NEXT_TURN, (_BOT, Lay(turn=2, card="blue_1000")), _NEXT_TURN],
        ),
        LessonStep("discard", Discard(turn=3, card="blue_50")),
        LessonStep("go_on", Expire()),
        LessonStep(
            "crash",
            Crash(round=1, stack=2, row="blue", owner=_BOT),
            [(_BOT, Discard(turn=4, card="red_1000"))],
        ),
        LessonStep("thief", StealDiscard(round=1, card="red_1000", height=2), [_NEXT_TURN]),
        LessonStep(
            "lay_stolen",
            Lay(turn=5, card="red_1000"),
            [(_BOT, Crash(round=1, stack=3, row="red", owner=_YOU))],
        ),
        LessonStep("lock", Lock(round=1, stack=3, row="red", owner=_YOU)),
        LessonStep("stop", Stop(round=1, nth=1), [_NEXT_TURN]),
        LessonStep("draw_three", DrawThree(turn=6)),
        LessonStep(
            "chameleon",
            Chameleon(round=1, card="blue_x2", row="red", owner=_YOU, nth=1),
            [_NEXT_TURN, (_BOT, DrawThree(turn=7)), _NEXT_TURN],
        ),
        LessonStep(
            "minus",
            Minus(round=1, card="blue_minus", row="blue", owner=_BOT),
            [(_BOT, Minus(round=1, card="red_minus", row="red", owner=_YOU))],
        ),
    ],
)
