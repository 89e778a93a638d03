"""Clovers, Leprechauns and Suns (R10 to R12)."""

from engine.rainbow import turns
from engine.rainbow.actions import Decline, Give, PlayAgain, PowerUse, Show, Shuffle, Swap
from engine.rainbow.cards import ColourCard, WhiteCard
from engine.rainbow.events import (
    Declined,
    Gave,
    LineShown,
    PlayedAgain,
    RainbowEvent,
    Shuffled,
    Swapped,
)
from engine.rainbow.reasons import Why
from engine.rainbow.state import State


def object_to_power(state: State, seat: int, action: PowerUse) -> Why | None:
    if seat != state.turn.seat:
        return Why.OTHERS_TURN
    if state.phase != "power":
        return Why.NO_SUCH_POWER
    match action, state.turn.card:
        case Give(to=to), ColourCard(power="clover"):
            return None if to in state.opponents() else Why.NOT_AN_OPPONENT
        case Swap(place=place), ColourCard(power="leprechaun"):
            if place == state.turn.place:
                return Why.SAME_PLACE
            return None if 0 <= place < len(state.line) else Why.NO_SUCH_PLACE
        case (
            (PlayAgain(), ColourCard(power="clover"))
            | (Shuffle(), WhiteCard(face="leprechaun"))
            | (Show(), WhiteCard(face="sun"))
            | (Decline(), _)
        ):
            return None
    return Why.NO_SUCH_POWER


def use(state: State, action: PowerUse) -> list[RainbowEvent]:
    seat = state.turn.seat
    match action:
        case PlayAgain():
            return [PlayedAgain(seat), *turns.begin_turn(state, seat)]
        case Give(to=to):
            # R10: the top card, unseen, goes under the opponent's pile.
            state.players[to].pile.append(state.player.pile.popleft())
            return [Gave(seat, to), *turns.end_turn(state)]
        case Swap(place=other):
            # R11: from the place that was chosen, since the true one could give a bluff away.
            _, chosen = state.turn.guess
            state.line[chosen], state.line[other] = state.line[other], state.line[chosen]
            state.turn.swapped_with = other
            state.enter("swap")
            return [Swapped(seat, (chosen, other))]
        case Shuffle():
            state.chance.shuffle(state.line)
            state.enter("shuffle")
            return [Shuffled(seat)]
        case Show():
            state.enter("sun")
            return [LineShown(seat, tuple(state.line))]
        case Decline():
            return [Declined(seat), *turns.end_turn(state)]
