"""Rainbow, a game of memory and bluff. docs/rainbow.md has the rules that R1 to R18 refer to."""

from engine.game import Game
from engine.rainbow.actions import RainbowAction
from engine.rainbow.bots import TEMPERS, RainbowBot
from engine.rainbow.cards import PLAYERS, RainbowOptions, check
from engine.rainbow.coach import COACH
from engine.rainbow.events import RainbowEvent
from engine.rainbow.highlights import highlight
from engine.rainbow.lesson import LESSON
from engine.rainbow.match import deal
from engine.rainbow.reasons import Why

GAME = Game(
    name="rainbow",
    rules_version=1,
    players=PLAYERS,
    colours=("red", "blue", "green", "yellow", "orange", "purple", "pink", "teal", "brown", "grey"),
    pace="challenge_ms",
    options=RainbowOptions,
    actions=RainbowAction,
    events=RainbowEvent,
    reasons=Why,
    check=check,
    deal=deal,
    bot=RainbowBot,
    levels=tuple(TEMPERS),
    lesson=LESSON,
    coach=COACH,
    highlight=highlight,
    shareable=True,
)
