"""Expert and master. Near the end of a round, they try their likeliest moves in playouts.

The work is counted in playouts and not in time, so a seed always gives the same match.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum, sqrt
from random import Random

from msgspec import Struct

from engine.arne.actions import AnyAction, BlackPlay, StealDiscard
from engine.arne.bots.knowledge import Knowledge
from engine.arne.bots.search import candidates, plain_choice, play_outs, share_of_win
from engine.arne.options import Options
from engine.arne.views import Private, Public
from engine.game import Bot, Event, Level, View


class Effort(Struct, frozen=True):
    draw_pile: int
    """It searches once no more cards than this are left to draw."""
    moves: int
    deals: tuple[int, ...]
    """After each of these numbers of redeals, the worse half of the moves is dropped."""


EFFORTS: dict[Level, Effort] = {
    "expert": Effort(draw_pile=2, moves=3, deals=(6,)),
    "master": Effort(draw_pile=10, moves=6, deals=(16, 32, 64)),
}

# Before this, black cards are only played as the tactics say.
_BLACK_PILE = 4
# A wider lead counts for a little. It is less noisy than the win, and settles a decided match.
_LEAD_SHARE, _WIDE_LEAD = 0.3, 800
# In standard errors: a move must be this far ahead of the plain choice to replace it.
_CONVINCING = 0.5


class SearchingBot(Bot[AnyAction, Public, Private]):
    def __init__(self, effort: Effort, options: Options, seat: int, rng: Random) -> None:
        self._effort = effort
        self._knowledge = Knowledge(options, seat)
        self._rng = rng

    def observe(self, view: View[Public, Private], events: Sequence[Event]) -> None:
        self._knowledge.observe(view, events)

    def choose(self, view: View[Public, Private], legal: Sequence[AnyAction]) -> AnyAction | None:
        self.observe(view, ())
        return plain_choice(self._knowledge, legal)

    def ponder(
        self, view: View[Public, Private], legal: Sequence[AnyAction]
    ) -> Callable[[], AnyAction] | None:
        if view.public.draw_pile > self._effort.draw_pile or len(legal) == 1:
            return None
        self.observe(view, ())
        knowledge, seed = self._knowledge.copy(), self._rng.getrandbits(64)
        return partial(_search, knowledge, tuple(legal), self._effort, seed)


def _search(
    knowledge: Knowledge, legal: Sequence[AnyAction], effort: Effort, seed: int
) -> AnyAction:
    plain, *others = filter(None, candidates(knowledge, legal, len(legal)))
    if knowledge.view.public.draw_pile > _BLACK_PILE:
        others = [m for m in others if isinstance(m, StealDiscard) or not isinstance(m, BlackPlay)]
    # By move, how much better than the plain choice it did in each redeal.
    gains: dict[AnyAction, list[float]] = {move: [] for move in others[: effort.moves - 1]}
    dealt = 0
    for deals in effort.deals:
        if not gains:
            break
        for first, *rest in play_outs(knowledge, [plain, *gains], range(dealt, deals), seed):
            usual = _value(knowledge, first)
            for gain, totals in zip(gains.values(), rest, strict=True):
                gain.append(_value(knowledge, totals) - usual)
        dealt = deals
        ranked = sorted(gains, key=lambda move: fsum(gains[move]), reverse=True)
        hopeful = [move for move in ranked if _ahead(gains[move], -1)]
        gains = {move: gains[move] for move in hopeful[: (len(ranked) + 1) // 2]}
        if len(gains) == 1 and _ahead(gains[hopeful[0]], 3):
            break
    best = next(iter(gains), None)
    return best if best and _ahead(gains[best], _CONVINCING) else plain


def _ahead(gains: Sequence[float], errors: float) -> bool:
    """Whether the mean is above this many standard errors."""
    mean = fsum(gains) / len(gains)
    return mean > errors * sqrt(fsum((gain - mean) ** 2 for gain in gains)) / len(gains)


def _value(knowledge: Knowledge, totals: list[int]) -> float:
    seat = knowledge.seat
    lead = totals[seat] - max(totals[:seat] + totals[seat + 1 :])
    width = lead / (abs(lead) + _WIDE_LEAD) / 2
    return (1 - _LEAD_SHARE) * share_of_win(knowledge, totals) + _LEAD_SHARE * width
