"""ARNE, by Arne Lauwers. The rule numbers A1 to A30 are those of docs/arne.md."""

from engine.arne.actions import AnyAction
from engine.arne.bots import new_bot
from engine.arne.cards import COLOURS
from engine.arne.coach import COACH
from engine.arne.events import AnyEvent
from engine.arne.lesson import LESSON
from engine.arne.match import deal
from engine.arne.options import Options, check
from engine.arne.reasons import No
from engine.game import Game

GAME = Game(
    name="arne",
    rules_version=1,
    players=range(2, 7),
    colours=COLOURS,
    pace="react_ms",
    options=Options,
    actions=AnyAction,
    events=AnyEvent,
    reasons=No,
    check=check,
    deal=deal,
    bot=new_bot,
    levels=("easy", "normal", "hard", "expert", "master"),
    lesson=LESSON,
    lowest_wins=lambda options: options.variant == "minimum",
    coach=COACH,
)
