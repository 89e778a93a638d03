"""What a player can do. Each action names its aim as the player saw it.

A move names its `turn`, which counts up through the match. A black card belongs to no turn, so it
names its `round` and its target, and stays the same action while others play elsewhere.
"""

from engine.arne.cards import Card, Colour
from engine.game import Action


class Move(Action, frozen=True):
    """Base of what the table waits for: a white card, an answer or a pass."""

    turn: int


class Lay(Move, frozen=True):
    card: Card


class Discard(Move, frozen=True):
    card: Card


class Triple(Move, frozen=True):
    stack: int
    row: Colour
    owner: int
    cancelled: bool


class TakeOne(Move, frozen=True):
    opponent: int


class AskColour(Move, frozen=True):
    opponent: int
    colour: Colour


class AskBlack(Move, frozen=True):
    opponent: int


class Give(Move, frozen=True):
    cards: tuple[Card, ...]


class DrawThree(Move, frozen=True):
    pass


class PassHands(Move, frozen=True):
    pass


class ChangeChairs(Move, frozen=True):
    pass


class EndTurn(Move, frozen=True):
    pass


class Pass(Move, frozen=True):
    pass


class BlackPlay(Action, frozen=True):
    """Base of the black cards.

    Where a play leaves its own target as it was, `nth` tells a second play from a double tap: it
    is how often this player has played this card in this round, this time included.
    """

    round: int


class Minus(BlackPlay, frozen=True):
    card: Card
    row: Colour
    owner: int


class Chameleon(BlackPlay, frozen=True):
    card: Card
    row: Colour
    owner: int
    nth: int


class StealDiscard(BlackPlay, frozen=True):
    card: Card
    height: int
    """The size of the pile, which tells this card from a twin thrown on it later."""


class StealStack(BlackPlay, frozen=True):
    stack: int
    row: Colour
    owner: int
    cancelled: bool
    to_row: Colour
    to_owner: int


class Crash(BlackPlay, frozen=True):
    stack: int
    row: Colour
    owner: int


class Lock(BlackPlay, frozen=True):
    stack: int
    row: Colour
    owner: int


class Stop(BlackPlay, frozen=True):
    nth: int


class Reverse(BlackPlay, frozen=True):
    nth: int


AnyMove = (
    Lay
    | Discard
    | Triple
    | TakeOne
    | AskColour
    | AskBlack
    | Give
    | DrawThree
    | PassHands
    | ChangeChairs
    | EndTurn
    | Pass
)
AnyBlackPlay = Minus | Chameleon | StealDiscard | StealStack | Crash | Lock | Stop | Reverse
AnyAction = AnyMove | AnyBlackPlay
