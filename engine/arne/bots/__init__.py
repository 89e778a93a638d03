"""ARNE's bots. Expert and master search, and the others follow rules of thumb."""

from random import Random

from engine.arne.bots.plain import PlainBot
from engine.arne.bots.searching import EFFORTS, SearchingBot
from engine.arne.options import Options
from engine.game import AnyBot, Level


def new_bot(level: Level, options: Options, seat: int, rng: Random) -> AnyBot:
    if level in EFFORTS:
        return SearchingBot(EFFORTS[level], options, seat, rng)
    return PlainBot(level, seat, rng)
