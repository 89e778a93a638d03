"""What the table is told. Everyone is told the same (R17).

An event that names a place is only ever sent while its turn is still under way (R18).
"""

from engine.game import Event
from engine.rainbow.cards import Card, Colour, ColourCard


class RoundBegan(Event, frozen=True):
    round: int
    seat: int


class LineShown(Event, frozen=True):
    """By this seat's Sun, or by the `preview` option (None)."""

    seat: int | None
    line: tuple[Colour, ...]


class TurnBegan(Event, frozen=True):
    seat: int
    card: Card


class Guessed(Event, frozen=True):
    seat: int
    place: int


class Claimed(Event, frozen=True):
    seat: int
    place: int
    colour: Colour


class Believed(Event, frozen=True):
    seat: int


class Challenged(Event, frozen=True):
    seat: int
    claimant: int


class Revealed(Event, frozen=True):
    place: int
    colour: Colour
    right: bool


class Forfeited(Event, frozen=True):
    seat: int
    to: int
    card: ColourCard


class Won(Event, frozen=True):
    seat: int
    card: ColourCard
    unchallenged: bool


class Missed(Event, frozen=True):
    seat: int
    card: ColourCard


class PlayedAgain(Event, frozen=True):
    seat: int


class Gave(Event, frozen=True):
    seat: int
    to: int


class Swapped(Event, frozen=True):
    seat: int
    places: tuple[int, int]


class Shuffled(Event, frozen=True):
    seat: int


class Declined(Event, frozen=True):
    seat: int


class Collected(Event, frozen=True):
    """This seat's Cauldron took a card from `source`."""

    seat: int
    source: int
    card: ColourCard


class RoundEnded(Event, frozen=True):
    """This seat emptied its pile."""

    round: int
    seat: int
    scores: tuple[int, ...]


class MatchWon(Event, frozen=True):
    seat: int
    total: int


RainbowEvent = (
    RoundBegan
    | LineShown
    | TurnBegan
    | Guessed
    | Claimed
    | Believed
    | Challenged
    | Revealed
    | Forfeited
    | Won
    | Missed
    | PlayedAgain
    | Gave
    | Swapped
    | Shuffled
    | Declined
    | Collected
    | RoundEnded
    | MatchWon
)
