"""Playing for a colour card: honestly, or by a bluff that can be challenged (R4 to R9)."""

from engine.rainbow import turns
from engine.rainbow.actions import Answer, Bluff, Challenge, Guess
from engine.rainbow.events import (
    Believed,
    Challenged,
    Claimed,
    Forfeited,
    Guessed,
    Missed,
    RainbowEvent,
    Revealed,
    Won,
)
from engine.rainbow.reasons import Why
from engine.rainbow.state import Claim, State


def object_to_guess(state: State, seat: int, action: Guess) -> Why | None:
    if seat != state.turn.seat:
        return Why.OTHERS_TURN
    if state.phase != "turn":
        return Why.NO_GUESS_DUE
    if not 0 <= action.place < len(state.line):
        return Why.NO_SUCH_PLACE
    if isinstance(action, Bluff):
        if not state.options.bluffing:
            return Why.BLUFFING_OFF
        if not state.player.won:
            return Why.NOTHING_TO_STAKE
    return None


def guess(state: State, action: Guess) -> list[RainbowEvent]:
    """R5: an honest guess turns the card over. R6: a bluff only points at it."""
    turn = state.turn
    turn.place = action.place
    if not isinstance(action, Bluff):
        return [Guessed(turn.seat, action.place), reveal(state)]
    turn.bluffed = True
    state.enter("challenge")
    card, place = turn.guess
    return [Claimed(turn.seat, place, card.colour)]


def undecided(state: State) -> list[int]:
    return [seat for seat in state.opponents() if seat not in state.turn.believers]


def object_to_answer(state: State, seat: int) -> Why | None:
    if state.phase != "challenge":
        return Why.NO_CLAIM
    if seat == state.turn.seat:
        return Why.OWN_CLAIM
    if seat in state.turn.believers:
        return Why.ALREADY_BELIEVED
    return None


def answer(state: State, seat: int, action: Answer) -> list[RainbowEvent]:
    """R6: the first challenge closes the window, and so does the last believer."""
    turn = state.turn
    if isinstance(action, Challenge):
        turn.challenger = seat
        return [Challenged(seat, turn.seat), reveal(state)]
    turn.believers += (seat,)
    return [Believed(seat)] if undecided(state) else [Believed(seat), *let_stand(state)]


def reveal(state: State) -> Revealed:
    """R4: everyone sees the card for a moment, and nobody acts."""
    _, place = state.turn.guess
    state.enter("reveal")
    return Revealed(place, state.line[place], state.guessed_right)


def let_stand(state: State) -> list[RainbowEvent]:
    """R7: an unchallenged bluff wins, true or not."""
    record_claim(state)
    return win(state, unchallenged=True)


def settle(state: State) -> list[RainbowEvent]:
    """R5 and R8, once the card is face down again: any forfeit, then a win or a miss."""
    events: list[RainbowEvent] = []
    if state.turn.challenger is not None:
        record_claim(state)
        events += forfeit(state, state.turn.challenger)
    return events + (win(state, unchallenged=False) if state.guessed_right else miss(state))


def forfeit(state: State, challenger: int) -> list[RainbowEvent]:
    """R8: whoever was wrong pays their last won card to the other, if they have one."""
    claimant = state.turn.seat
    wrong, right = (challenger, claimant) if state.guessed_right else (claimant, challenger)
    if not state.players[wrong].won:
        return []
    return [Forfeited(wrong, right, state.players[wrong].give_up_last_won(state.players[right]))]


def win(state: State, *, unchallenged: bool) -> list[RainbowEvent]:
    """The card goes on the stack (R9) and offers its power, unless it was the last (R14)."""
    card, _ = state.turn.guess
    state.player.won += (card,)
    won = Won(state.turn.seat, card, unchallenged)
    if card.power and state.player.pile:
        state.enter("power")
        return [won]
    return [won, *turns.end_turn(state)]


def miss(state: State) -> list[RainbowEvent]:
    card, _ = state.turn.guess
    state.player.pile.append(card)
    return [Missed(state.turn.seat, card), *turns.end_turn(state)]


def record_claim(state: State) -> None:
    turn = state.turn
    card, _ = turn.guess
    state.claims.append(Claim(state.round, turn.seat, card, state.guessed_right, turn.challenger))
