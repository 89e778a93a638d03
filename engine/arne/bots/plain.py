"""Easy, normal and hard. Each puts a price in points on what it may do, and takes the best.

Easy and normal play for the score as it stands, and overlook and misjudge things, easy the more.
Hard plans: it saves its strongest cards until it is too late to answer them.
"""

from collections.abc import Callable, Sequence
from random import Random

from engine.arne.actions import AnyAction, BlackPlay, PassHands
from engine.arne.bots.outlook import Outlook
from engine.arne.views import Private, Public
from engine.game import Bot, Level, View

# The chance of looking at its black cards. A bot is asked again after every change, so a small
# one mostly makes it late. In the last lap it is asked once.
_ATTENTION: dict[Level, float] = {"easy": 0.05, "normal": 0.3, "hard": 1}
# The usual error of a price, in points. Hard's is there to settle ties.
_ERROR: dict[Level, float] = {"easy": 5000, "normal": 500, "hard": 1}


class PlainBot(Bot[AnyAction, Public, Private]):
    def __init__(self, level: Level, seat: int, rng: Random) -> None:
        self._level: Level = level
        self._seat = seat
        self._rng = rng

    def choose(self, view: View[Public, Private], legal: Sequence[AnyAction]) -> AnyAction | None:
        assert view.private
        outlook = Outlook(view.public, self._seat, view.private.hand)
        price = outlook.planned_gain if self._level == "hard" else outlook.gain
        move = self._best(price, [each for each in legal if not isinstance(each, BlackPlay)])
        if self._rng.random() >= _ATTENTION[self._level]:
            return move
        if isinstance(move, PassHands):
            # Nothing is worth saving for the neighbour.
            price = outlook.gain
        helpful = [each for each in legal if isinstance(each, BlackPlay) and price(each) > 0]
        return self._best(price, helpful) or move

    def _best(
        self, price: Callable[[AnyAction], float], actions: Sequence[AnyAction]
    ) -> AnyAction | None:
        error = _ERROR[self._level]
        return max(actions, key=lambda each: price(each) + self._rng.gauss(0, error), default=None)
