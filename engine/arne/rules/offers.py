"""All that one seat may do now, card by card, and why its other cards must wait."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from engine.arne import cards
from engine.arne.actions import AnyAction, EndTurn, Pass
from engine.arne.cards import BLACK, Card
from engine.arne.reasons import No
from engine.arne.rules import black, white
from engine.arne.state import Round

OFFER: dict[Card, Callable[[Round, int, Card], Sequence[AnyAction]]] = {
    **dict.fromkeys(cards.VALUES, white.offer_value),
    cards.TRIPLE: white.offer_triple,
    cards.TAKE_ONE: white.offer_take_one,
    cards.ASK_COLOUR: white.offer_ask_colour,
    cards.ASK_BLACK: white.offer_ask_black,
    cards.DRAW_THREE: white.offer_draw_three,
    cards.PASS_HANDS: white.offer_pass_hands,
    cards.CHANGE_CHAIRS: white.offer_change_chairs,
    **dict.fromkeys(cards.MINUSES, black.offer_minus),
    cards.CHAMELEON: black.offer_chameleon,
    cards.THIEF: black.offer_thief,
    cards.CRASH: black.offer_crash,
    cards.LOCK: black.offer_lock,
    cards.STOP: black.offer_stop,
    cards.REVERSE: black.offer_reverse,
}


class Offers(Struct, frozen=True):
    actions: tuple[AnyAction, ...]
    white: No | None
    """Why no white card can be played now."""
    black: No | None
    idle: list[Card]
    """Cards whose time it is, but which have nowhere to go."""


def against_white(state: Round, seat: int) -> No | None:
    """A4: a white card is played in one's own turn. A25: and not once the draw pile is empty."""
    match state.phase:
        case "turn" if seat == state.active:
            return None
        case "answer" if seat in (state.active, state.mover):
            return No.ANSWER_AWAITED
        case "last_lap":
            return No.LAST_LAP_BLACK_ONLY
        case "scores":
            return No.ROUND_OVER
    return No.NOT_YOUR_TURN


def against_black(state: Round, seat: int) -> No | None:
    """A black card is played at any moment. A26: but in the last lap, in order."""
    if state.phase == "last_lap" and seat != state.active:
        return No.LAST_LAP_IN_ORDER
    return No.ROUND_OVER if state.phase == "scores" else None


def offers(state: Round, seat: int) -> Offers:
    no_white, no_black = against_white(state, seat), against_black(state, seat)
    moves: list[AnyAction] = []
    black_plays: list[AnyAction] = []
    idle: list[Card] = []
    previous = None
    for card in state.hands[seat]:
        is_black = card in BLACK
        # A hand is sorted, so twins are neighbours.
        if (no_black if is_black else no_white) is None and card != previous:
            previous = card
            if offered := OFFER[card](state, seat, card):
                (black_plays if is_black else moves).extend(offered)
            else:
                idle.append(card)
    if not moves and seat == state.mover:
        moves += without_a_white_card(state)
    return Offers((*moves, *black_plays), no_white, no_black, idle)


def without_a_white_card(state: Round) -> Sequence[AnyAction]:
    """What is left to the mover: an answer (A13), a pass (A26), or ending the turn (A5)."""
    if state.ask:
        return white.offer_give(state, state.ask)
    return [Pass(state.turn) if state.phase == "last_lap" else EndTurn(state.turn)]
