"""Rainbow's bots: one way of playing, with a memory and a nerve for each level."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.game import Bot, Event, Level, View
from engine.rainbow.actions import (
    Believe,
    Bluff,
    Challenge,
    Decline,
    Give,
    Honest,
    PlayAgain,
    RainbowAction,
    Show,
    Shuffle,
    Swap,
)
from engine.rainbow.cards import ColourCard, RainbowOptions
from engine.rainbow.events import Challenged, Claimed
from engine.rainbow.memory import Attention, Memory
from engine.rainbow.views import Public

# These two are compared with the share of the line that a bot believes it knows.
_LOST_BELOW = 0.4
_NO_NEED_OF_SUN = 0.8

_OFTEN_CHALLENGED = 1 / 3
_CROWD_EXPONENT = 0.75
"""At 1, any number of tactful bots would together challenge as often as one does alone."""


@dataclass(frozen=True, kw_only=True)
class Temper:
    """How one level plays. Each number is a probability."""

    attention: Attention
    lies: float
    """Bluffs when it does not know the place."""
    baits: float
    """Bluffs when it does know, hoping to be challenged."""
    objects: float
    """Challenges a claim that its memory contradicts."""
    doubts: float
    """Challenges a claim that is merely unlikely."""
    plans: float
    """Thinks about a power, instead of taking any."""
    wary: bool = False
    """Stops lying to a table that keeps challenging it."""
    tactful: bool = True
    """Challenges less at a big table, or no bluff would ever get past nine bots."""


# Tuned with `tablee simulate`, so that each level wins about three matches in four against the
# one below.
TEMPERS: dict[Level, Temper] = {
    "easy": Temper(
        attention=Attention(notices=0.75, glimpses=0.4, follows=0.5, forgets=0.09),
        lies=0.3,
        baits=0.1,
        objects=0.65,
        doubts=0.2,
        plans=0.65,
    ),
    "normal": Temper(
        attention=Attention(notices=0.85, glimpses=0.5, follows=0.65, forgets=0.07),
        lies=0.3,
        baits=0.2,
        objects=0.75,
        doubts=0.25,
        plans=0.8,
    ),
    "hard": Temper(
        attention=Attention(notices=0.9, glimpses=0.65, follows=0.75, forgets=0.05),
        lies=0.3,
        baits=0.3,
        objects=0.9,
        doubts=0.5,
        plans=0.85,
        wary=True,
    ),
    "expert": Temper(
        attention=Attention(notices=0.95, glimpses=0.8, follows=0.9, forgets=0.025),
        lies=0.2,
        baits=0.3,
        objects=1,
        doubts=0.8,
        plans=0.9,
        wary=True,
    ),
    "master": Temper(
        attention=Attention(notices=1, glimpses=0.95, follows=0.98, forgets=0.004),
        lies=0.8,
        baits=0.8,
        objects=1,
        doubts=0.9,
        plans=1,
        wary=True,
        tactful=False,
    ),
}


class RainbowBot(Bot[RainbowAction, Public, None]):
    def __init__(self, level: Level, options: RainbowOptions, seat: int, random: Random) -> None:
        self._temper = TEMPERS[level]
        self._seat = seat
        self._random = random
        self._memory = Memory(self._temper.attention, len(options.colours), random)
        self._claims = 0
        self._challenges = 0

    def observe(self, view: View[Public, None], events: Sequence[Event]) -> None:
        for event in events:
            self._memory.take_in(event)
            if isinstance(event, Claimed) and event.seat == self._seat:
                self._claims += 1
            elif isinstance(event, Challenged) and event.claimant == self._seat:
                self._challenges += 1

    def choose(self, view: View[Public, None], legal: Sequence[RainbowAction]) -> RainbowAction:
        table = view.public
        if isinstance(table.card, ColourCard) and table.phase != "power":
            places = self._memory.candidates(table.card.colour)
            if table.phase == "turn":
                return self._guess(table, places, legal)
            return self._answer(table, places)
        if not self._with_chance(self._temper.plans):
            return self._random.choice(legal)
        return self._use_power(table, legal)

    def _guess(
        self, table: Public, places: list[int], legal: Sequence[RainbowAction]
    ) -> RainbowAction:
        # At random among the candidates: a stand-in with no memory must find the colour in time.
        place = self._random.choice(places)
        temper = self._temper
        if len(places) == 1:
            nerve = temper.baits
        else:
            often_challenged = (self._challenges + 1) / (self._claims + 2) > _OFTEN_CHALLENGED
            nerve = 0 if temper.wary and often_challenged else temper.lies
        bluff = Bluff(table.turn, place)
        return bluff if bluff in legal and self._with_chance(nerve) else Honest(table.turn, place)

    def _answer(self, table: Public, places: list[int]) -> RainbowAction:
        # With a card of its own to forfeit, even odds are not worth a challenge.
        plausible = 2 if table.seats[self._seat].won else 1
        if table.place not in places:
            urge = self._temper.objects
        elif len(places) > plausible:
            urge = self._temper.doubts
        else:
            urge = 0
        if self._temper.tactful:
            crowd = len(table.seats) - 1
            urge = 1 - (1 - urge) ** (1 / crowd**_CROWD_EXPONENT)
        return Challenge(table.turn) if self._with_chance(urge) else Believe(table.turn)

    def _use_power(self, table: Public, legal: Sequence[RainbowAction]) -> RainbowAction:
        turn, lost = table.turn, self._memory.share_known < _LOST_BELOW
        if PlayAgain(turn) in legal:
            return self._use_clover(table, lost)
        if Show(turn) in legal:
            return Show(turn) if self._memory.share_known < _NO_NEED_OF_SUN else Decline(turn)
        if Shuffle(turn) in legal:
            return Shuffle(turn) if lost else Decline(turn)
        return self._random.choice([action for action in legal if isinstance(action, Swap)])

    def _use_clover(self, table: Public, lost: bool) -> RainbowAction:
        """Another turn is another chance of gold. A last card is better given than missed."""
        if not (lost and table.seats[self._seat].pile == 1):
            return PlayAgain(table.turn)
        opponents = [seat for seat in range(len(table.seats)) if seat != self._seat]
        return Give(table.turn, self._random.choice(opponents))

    def _with_chance(self, probability: float) -> bool:
        return self._random.random() < probability
