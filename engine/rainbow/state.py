"""Everything about a match, hidden cards included. Only the rules change it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from engine.chance import Chance
from engine.rainbow.cards import Card, Colour, ColourCard, RainbowOptions, WhiteCard

Phase = Literal[
    "preview",  # the whole line is face up, before a round's first turn
    "turn",  # a colour card is up, and its player picks a place
    "challenge",  # a bluff waits for answers
    "reveal",  # one rainbow card is face up
    "power",  # a power is on offer
    "swap",  # two places trade cards
    "white",  # a white card with nothing to decide is on show
    "shuffle",  # the line is being shuffled
    "sun",  # the whole line is face up
    "round",  # the score sheet
    "over",
]


class Score(Struct, frozen=True):
    """One seat's line on a round's score sheet: `colour` + `white` + `bonus` = `score`."""

    colour: int
    white: int
    bonus: int
    score: int


class Sheet(Struct, frozen=True):
    finisher: int
    seats: tuple[Score, ...]


class Claim(Struct, frozen=True):
    """A bluff that has been settled. Whether it was true stays secret until the match is over."""

    round: int
    seat: int
    card: ColourCard
    true: bool
    challenger: int | None


@dataclass(slots=True)
class Player:
    pile: deque[Card] = field(default_factory=deque)
    """The top card first."""
    won: tuple[ColourCard, ...] = ()
    """In the order received, so the last won card is last (R9)."""
    whites: tuple[WhiteCard, ...] = ()

    @property
    def gold(self) -> int:
        return sum([card.gold for card in self.won + self.whites])

    def give_up_last_won(self, to: "Player") -> ColourCard:
        """R9: it goes on top of the other stack, and triggers no power."""
        card = self.won[-1]
        self.won = self.won[:-1]
        to.won += (card,)
        return card


@dataclass(slots=True)
class Turn:
    """All that is kept about places. The next turn replaces it whole, which is what keeps R18."""

    number: int
    seat: int
    card: Card | None = None
    """None between turns: in a preview, and on the score sheet."""
    place: int | None = None
    bluffed: bool = False
    believers: tuple[int, ...] = ()
    challenger: int | None = None
    swapped_with: int | None = None

    @property
    def guess(self) -> tuple[ColourCard, int]:
        """The card being played for and the place chosen, once there are both."""
        assert isinstance(self.card, ColourCard)
        assert self.place is not None
        return self.card, self.place


@dataclass(slots=True)
class State:
    options: RainbowOptions
    chance: Chance
    first: int
    players: list[Player]
    turn: Turn
    phase: Phase = "preview"
    waits: int = 0
    """How many times a phase has begun, which tells one timer from the next."""
    round: int = 0
    line: list[Colour] = field(default_factory=list)
    aside: list[Card] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    totals: tuple[int, ...] = ()
    claims: list[Claim] = field(default_factory=list)

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.turn.seat]

    @property
    def guessed_right(self) -> bool:
        card, place = self.turn.guess
        return self.line[place] == card.colour

    def opponents(self) -> list[int]:
        """In seat order, starting after the player whose turn it is."""
        count = len(self.players)
        return [(self.turn.seat + step) % count for step in range(1, count)]

    def enter(self, phase: Phase) -> None:
        self.phase = phase
        self.waits += 1
