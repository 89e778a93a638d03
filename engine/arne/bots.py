"""ARNE's bots."""

from collections.abc import Sequence
from random import Random

from engine.arne.actions import AnyAction
from engine.arne.options import Options
from engine.arne.views import Private, Public
from engine.game import Bot, Level, View


class ArneBot(Bot[AnyAction, Public, Private]):
    def __init__(self, level: Level, options: Options, seat: int, rng: Random) -> None:
        self._seat = seat
        self._rng = rng

    def choose(self, view: View[Public, Private], legal: Sequence[AnyAction]) -> AnyAction | None:
        if view.public.mover != self._seat and self._rng.random() < 0.9:
            return None
        return self._rng.choice(legal)
