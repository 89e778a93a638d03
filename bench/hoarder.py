"""An opponent for `tablee simulate arne -p master,bench.hoarder:Hoarder`."""

from collections.abc import Sequence
from random import Random

from engine.arne.actions import AnyAction, BlackPlay
from engine.arne.bots.plain import PlainBot
from engine.arne.options import Options
from engine.arne.views import Private, Public
from engine.game import Level, View


class Hoarder(PlainBot):
    """Plays as hard does, but keeps every black card until one card is left to draw."""

    def __init__(self, level: Level, options: Options, seat: int, rng: Random) -> None:
        super().__init__("hard", seat, rng)

    def choose(self, view: View[Public, Private], legal: Sequence[AnyAction]) -> AnyAction | None:
        if view.public.draw_pile > 1:
            legal = [action for action in legal if not isinstance(action, BlackPlay)]
        return super().choose(view, legal)
