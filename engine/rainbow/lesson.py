"""Rainbow's lesson: one round with three cards each.

The line is yellow, blue, green, red, violet. The learner's pile is yellow, blue with a Clover, and
red with a Leprechaun. The bot turns up yellow, then green.
"""

from engine.chance import SEED_BYTES
from engine.game import Expire, Lesson, LessonStep, Seating
from engine.rainbow.actions import Believe, Bluff, Challenge, Decline, Honest, PlayAgain, Swap
from engine.rainbow.cards import RainbowOptions

_YOU, _BOT = 0, 1
_A, _B, _C, _D, _E = range(5)
_SEEN = (None, Expire())

LESSON = Lesson(
    RainbowOptions(colours=("violet", "blue", "green", "yellow", "red"), cards=3, target=10),
    Seating(("red", "blue"), first=_YOU),
    (3886).to_bytes(SEED_BYTES, "big"),
    [
        LessonStep(
            "guess",
            Honest(turn=1, place=_B),
            [_SEEN, (_BOT, Honest(turn=2, place=_A)), _SEEN, (_BOT, Decline(turn=2))],
        ),
        LessonStep("remember", Honest(turn=3, place=_B), [_SEEN]),
        LessonStep("clover", PlayAgain(turn=3)),
        LessonStep("bluff", Bluff(turn=4, place=_E), [(_BOT, Believe(turn=4))]),
        LessonStep("leprechaun", Swap(turn=4, place=_C), [_SEEN, (_BOT, Bluff(turn=5, place=_B))]),
        LessonStep("challenge", Challenge(turn=5), [_SEEN]),
        LessonStep("finish", Honest(turn=6, place=_A), [_SEEN]),
    ],
)
