"""What each viewer knows (A30), built up field by field."""

from msgspec import Struct

from engine.arne.cards import Card
from engine.arne.options import Variant
from engine.arne.reasons import No
from engine.arne.rows import Row
from engine.arne.rules.objections import WHY_IDLE
from engine.arne.rules.offers import Offers
from engine.arne.state import Ask, Phase, Round

# From here, one turn's draw and a Draw three can empty the pile.
_LOW_PILE = 4
# Looking a code up is several times quicker than spelling it out for each view.
_CODE: dict[No | None, str] = {reason: reason.code for reason in No}
_IDLE_CODE = {card: reason.code for card, reason in WHY_IDLE.items()}


class Public(Struct, frozen=True):
    variant: Variant
    round: int
    rounds: int
    phase: Phase
    turn: int
    active: int
    mover: int | None
    direction: int
    owed: tuple[int, ...]
    ask: Ask | None
    lap: tuple[int, ...]
    rows: tuple[Row, ...]
    hands: tuple[int, ...]
    draw_pile: int
    last_chance: bool
    """The free play of black cards could end with the next turn."""
    discards: tuple[Card, ...]


class Private(Struct, frozen=True):
    hand: tuple[Card, ...]
    no_white: str | None
    """The code of the reason why no white card can be played now."""
    no_black: str | None
    idle: dict[Card, str]
    """The same, for each other card that cannot."""


class FaceUp(Struct, frozen=True):
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    """Its top card comes last."""


def public(state: Round, rounds: int) -> Public:
    return Public(
        variant=state.variant,
        round=state.number,
        rounds=rounds,
        phase=state.phase,
        turn=state.turn,
        active=state.active,
        mover=state.mover,
        direction=state.direction,
        owed=tuple(state.owed),
        ask=state.ask,
        lap=tuple(state.lap),
        rows=tuple(state.rows.values()),
        hands=tuple(map(len, state.hands)),
        draw_pile=len(state.draw_pile),
        last_chance=0 < len(state.draw_pile) <= _LOW_PILE,
        discards=tuple(state.discards),
    )


def private(hand: list[Card], offers: Offers) -> Private:
    idle = {card: _IDLE_CODE[card] for card in offers.idle}
    return Private(tuple(hand), _CODE.get(offers.white), _CODE.get(offers.black), idle)


def face_up(state: Round) -> FaceUp:
    return FaceUp(tuple(map(tuple, state.hands)), tuple(state.draw_pile))
