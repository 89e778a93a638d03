"""A bot's picture of the line. Like a person's, it has holes, and it can be wrong."""

from dataclasses import dataclass
from random import Random

from engine.game import Event
from engine.rainbow.cards import Colour
from engine.rainbow.events import LineShown, Revealed, RoundBegan, Shuffled, Swapped, TurnBegan


@dataclass(frozen=True, kw_only=True)
class Attention:
    """Each is a probability, for one card."""

    notices: float
    """A card that is turned over alone."""
    glimpses: float
    """A card of the whole line."""
    follows: float
    """A swap. One that is not followed leaves the old places in mind."""
    forgets: float
    """At each turn."""


class Memory:
    def __init__(self, attention: Attention, places: int, random: Random) -> None:
        self._attention = attention
        self._places = range(places)
        self._random = random
        self._seen: dict[int, Colour] = {}

    def take_in(self, event: Event) -> None:
        attention, roll = self._attention, self._random.random
        match event:
            case TurnBegan():
                self._seen = {p: c for p, c in self._seen.items() if roll() >= attention.forgets}
            case Revealed(place=place, colour=colour):
                # Even a bot that won't retain the card sees that it was mistaken about it.
                if self._seen.get(place) != colour:
                    self._seen.pop(place, None)
                if roll() < attention.notices:
                    self._note(place, colour)
            case LineShown(line=line):
                for place, colour in enumerate(line):
                    if roll() < attention.glimpses:
                        self._note(place, colour)
            case Swapped(places=(one, other)) if roll() < attention.follows:
                moved = {one: other, other: one}
                self._seen = {moved.get(p, p): c for p, c in self._seen.items()}
            case RoundBegan() | Shuffled():
                self._seen = {}

    def candidates(self, colour: Colour) -> list[int]:
        """Where this colour could lie: its place, or else all that no other colour has taken."""
        known = [place for place, seen in self._seen.items() if seen == colour]
        return known or [place for place in self._places if place not in self._seen]

    @property
    def share_known(self) -> float:
        return len(self._seen) / len(self._places)

    def _note(self, place: int, colour: Colour) -> None:
        self._seen = {p: c for p, c in self._seen.items() if c != colour} | {place: colour}
