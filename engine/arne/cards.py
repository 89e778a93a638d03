"""The cards, and how many of each a table plays with.

A card is its name: `thief`, `red_500`, `blue_x2`, `green_minus`. Two copies cannot be told apart,
so nothing can follow one into a hand.
"""

Card = str
Colour = str

COLOURS: tuple[Colour, ...] = ("red", "blue", "green", "yellow", "orange", "purple")
HAND_SIZE = 8

TRIPLE = "triple"
TAKE_ONE = "take_one"
ASK_COLOUR = "ask_colour"
ASK_BLACK = "ask_black"
DRAW_THREE = "draw_three"
PASS_HANDS = "pass_hands"
CHANGE_CHAIRS = "change_chairs"
CHAMELEON = "chameleon"
THIEF = "thief"
CRASH = "crash"
LOCK = "lock"
STOP = "stop"
REVERSE = "reverse"

_PER_COLOUR = ("50", "50", "50", "100", "100", "200", "200", "500", "1000", "x2", "minus")

# Copies for 2 players, for 3 or 4, and for 5 or 6; and whether a first game has the card.
_COPIES: dict[Card, tuple[tuple[int, int, int], bool]] = {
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


def deck(colours: tuple[Colour, ...], first_game: bool) -> list[Card]:
    """Every card that is shuffled when these colours play (A1)."""
    box = (len(colours) - 1) // 2
    cards = [f"{colour}_{face}" for colour in colours for face in _PER_COLOUR]
    for card, (copies, in_first_game) in _COPIES.items():
        if in_first_game or not first_game:
            cards += [card] * copies[box]
    return cards


def worth_stealing(card: Card) -> bool:
    """Whether a discard deserves a full reaction window: all but the small numbers do."""
    return card not in NUMBER_OF or NUMBER_OF[card] >= 500
