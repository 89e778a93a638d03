"""The cards, and how many of each a table plays with.

A card is its name: `thief`, `red_500`, `blue_x2`, `green_minus`. Two copies cannot be told apart,
so nothing can follow one into a hand.
"""

from collections.abc import Mapping
from typing import Final, Literal

Card = str
Colour = str
ActionCard = Literal[
    "triple",
    "take_one",
    "ask_colour",
    "ask_black",
    "draw_three",
    "pass_hands",
    "change_chairs",
    "chameleon",
    "thief",
    "crash",
    "lock",
    "stop",
    "reverse",
]

COLOURS: tuple[Colour, ...] = ("red", "blue", "green", "yellow", "orange", "purple")
HAND_SIZE = 8

TRIPLE: Final = "triple"
TAKE_ONE: Final = "take_one"
ASK_COLOUR: Final = "ask_colour"
ASK_BLACK: Final = "ask_black"
DRAW_THREE: Final = "draw_three"
PASS_HANDS: Final = "pass_hands"
CHANGE_CHAIRS: Final = "change_chairs"
CHAMELEON: Final = "chameleon"
THIEF: Final = "thief"
CRASH: Final = "crash"
LOCK: Final = "lock"
STOP: Final = "stop"
REVERSE: Final = "reverse"

_PER_COLOUR = ("50", "50", "50", "100", "100", "200", "200", "500", "1000", "x2", "minus")

# Copies for 2 players, for 3 or 4, and for 5 or 6; and whether a first game has the card.
_COPIES: dict[ActionCard, tuple[tuple[int, int, int], bool]] = {
    TRIPLE: ((2, 3, 5), False),
    TAKE_ONE: ((2, 3, 5), True),
    ASK_COLOUR: ((2, 3, 5), True),
    ASK_BLACK: ((1, 2, 3), False),
    DRAW_THREE: ((2, 2, 4), True),
    PASS_HANDS: ((2, 2, 4), False),
    CHANGE_CHAIRS: ((1, 1, 2), False),
    CHAMELEON: ((3, 6, 9), False),
    THIEF: ((4, 7, 11), True),
    CRASH: ((3, 5, 8), True),
    LOCK: ((2, 4, 6), True),
    STOP: ((2, 4, 6), False),
    REVERSE: ((0, 2, 2), False),
}

_COLOURED = {f"{colour}_{face}": (colour, face) for colour in COLOURS for face in _PER_COLOUR}

COLOUR_OF = {card: colour for card, (colour, _) in _COLOURED.items()}
NUMBER_OF = {card: int(face) for card, (_, face) in _COLOURED.items() if face.isdigit()}
DOUBLES = frozenset(f"{colour}_x2" for colour in COLOURS)
MINUSES = frozenset(f"{colour}_minus" for colour in COLOURS)
VALUES = DOUBLES | frozenset(NUMBER_OF)
BLACK = MINUSES | {CHAMELEON, THIEF, CRASH, LOCK, STOP, REVERSE}

# The order of a hand, which therefore tells nothing of how its cards came.
RANK = {
    card: rank
    for rank, card in enumerate(sorted([*_COLOURED, *_COPIES], key=lambda card: card in BLACK))
}


def usual_copies(players: int, first_game: bool) -> dict[ActionCard, int]:
    """How many of each action card a table has, without house rules."""
    box = (players - 1) // 2
    return {
        card: copies[box] if in_first_game or not first_game else 0
        for card, (copies, in_first_game) in _COPIES.items()
    }


def deck(
    colours: tuple[Colour, ...], first_game: bool, house: Mapping[ActionCard, int] = {}
) -> list[Card]:
    """Every card that is shuffled when these colours play (A1), with the house's own copies."""
    cards = [f"{colour}_{face}" for colour in colours for face in _PER_COLOUR]
    for card, usual in usual_copies(len(colours), first_game).items():
        cards += [card] * house.get(card, usual)
    return cards


def worth_stealing(card: Card) -> bool:
    """Whether a discard deserves a full reaction window: all but the small numbers do."""
    return card not in NUMBER_OF or NUMBER_OF[card] >= 500
