"""The numbers behind `tactics`, in points of lead unless they count turns or cards.

They were fitted by playing each set against small variations of itself, with hard bots and itself
as opponents. Only their joint effect is measured, so a single one says little about a card.
"""

from msgspec import Struct

from engine.arne import cards
from engine.arne.cards import Card
from engine.arne.options import Variant

_ByStage = tuple[int, int, int]
"""For a seat's last turn, its closing turns, and the early ones."""

_KEPT = (
    *(cards.TRIPLE, cards.TAKE_ONE, cards.ASK_COLOUR, cards.ASK_BLACK, cards.DRAW_THREE),
    *(cards.PASS_HANDS, cards.CHANGE_CHAIRS, cards.CHAMELEON, cards.THIEF, cards.CRASH),
    *(cards.LOCK, cards.STOP),
)


def _in_hand(*worths: int) -> dict[Card, int]:
    """What holding each card is worth, given in the order of `_KEPT`."""
    return dict(zip(_KEPT, worths, strict=True))


class Weights(Struct, frozen=True):
    closing_turns: int
    """With more turns than this to come, it is still early."""
    stop_turns: int
    """A Stop is saved until no more turns than this are to come."""
    minus_pile: int
    """A −200 is saved until the draw pile is this small. So are the next two."""
    chameleon_pile: int
    thief_pile: int
    """For stealing a stack. A discard may be stolen at any time."""
    points_a_turn: int
    """What a row is expected to gain, which makes an early ×2 worth laying."""
    before_chairs: float
    """What a lead is worth to a seat that can still play Change chairs."""
    early_chairs: int
    """For playing Change chairs before one's last turn."""
    discard: int
    stake: float
    """The share of a value card's number that discarding it costs."""
    stake_with_chameleon: float
    unseen_card: int
    """Of the hand that Pass hands would bring."""
    thief: tuple[int, int]
    """The cost of spending a Thief on a discard: late, and early."""
    triple: tuple[int, int]
    """Not for the early turns, in which it is saved."""
    take_one: _ByStage
    ask_colour: _ByStage
    ask_black: _ByStage
    draw_three: _ByStage
    pass_hands: _ByStage
    in_hand: dict[Card, int]


_DUEL = Weights(
    closing_turns=2,
    stop_turns=1,
    minus_pile=8,
    chameleon_pile=2,
    thief_pile=2,
    points_a_turn=-7,
    before_chairs=-1.7,
    early_chairs=-2240,
    discard=-80,
    stake=0.13,
    stake_with_chameleon=0.64,
    unseen_card=300,
    thief=(440, 1),
    triple=(120, -760),
    take_one=(90, 570, 60),
    ask_colour=(170, -340, -20),
    ask_black=(660, 1160, 240),
    draw_three=(-200, 220, 540),
    pass_hands=(-250, 850, -350),
    in_hand=_in_hand(280, 110, 60, 820, 220, 1480, 3430, -30, 400, 590, 330, 350),
)
_MINIMUM_DUEL = Weights(
    closing_turns=1,
    stop_turns=1,
    minus_pile=8,
    chameleon_pile=2,
    thief_pile=2,
    points_a_turn=23,
    before_chairs=0.63,
    early_chairs=80,
    discard=-390,
    stake=-0.03,
    stake_with_chameleon=0.27,
    unseen_card=410,
    thief=(1, 280),
    triple=(-60, -1210),
    take_one=(380, -250, 520),
    ask_colour=(350, 40, 120),
    ask_black=(750, 400, 620),
    draw_three=(-500, 970, 720),
    pass_hands=(-230, -490, -280),
    in_hand=_in_hand(640, -20, -190, 630, 190, -750, 1290, -120, 820, 540, 570, 690),
)
_CROWD = Weights(
    closing_turns=3,
    stop_turns=0,
    minus_pile=4,
    chameleon_pile=2,
    thief_pile=4,
    points_a_turn=80,
    before_chairs=0.46,
    early_chairs=-450,
    discard=-100,
    stake=0.15,
    stake_with_chameleon=0.93,
    unseen_card=360,
    thief=(1150, 210),
    triple=(130, -630),
    take_one=(240, 580, 330),
    ask_colour=(80, -170, -260),
    ask_black=(350, 930, 420),
    draw_three=(760, 490, 130),
    pass_hands=(450, -190, -1480),
    in_hand=_in_hand(480, 100, 30, 0, 390, 760, 2160, 180, 260, 140, 590, 340),
)
_MINIMUM_CROWD = Weights(
    closing_turns=4,
    stop_turns=0,
    minus_pile=3,
    chameleon_pile=1,
    thief_pile=4,
    points_a_turn=35,
    before_chairs=0.75,
    early_chairs=-1660,
    discard=-670,
    stake=0.51,
    stake_with_chameleon=0.62,
    unseen_card=180,
    thief=(280, 170),
    triple=(350, -1000),
    take_one=(0, -60, 280),
    ask_colour=(-240, -260, -110),
    ask_black=(-220, 250, 750),
    draw_three=(520, 800, 180),
    pass_hands=(-740, 1010, 1310),
    in_hand=_in_hand(730, -70, 0, 360, 1080, 190, 2660, 140, 90, 450, 190, 450),
)


def weights_for(variant: Variant, players: int) -> Weights:
    if variant == "standard":
        return _DUEL if players == 2 else _CROWD
    return _MINIMUM_DUEL if players == 2 else _MINIMUM_CROWD
