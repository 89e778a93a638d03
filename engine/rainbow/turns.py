"""How rounds and turns begin and end (R1 to R3, R12 to R14)."""

from collections import deque

from engine.rainbow import scoring
from engine.rainbow.cards import WhiteCard, colours_in_play, deck
from engine.rainbow.events import Collected, LineShown, RainbowEvent, RoundBegan, TurnBegan
from engine.rainbow.state import Player, State, Turn


def begin_round(state: State) -> list[RainbowEvent]:
    """R1: a new line and new piles. R2: each round starts one seat further on."""
    options, count = state.options, len(state.players)
    state.line = colours_in_play(options)
    state.chance.shuffle(state.line)
    cards = deck(options)
    state.chance.shuffle(cards)
    dealt = count * options.cards
    state.players = [Player(deque(cards[seat:dealt:count])) for seat in range(count)]
    state.aside = cards[dealt:]

    starter = (state.first + state.round) % count
    state.round += 1
    began = RoundBegan(state.round, starter)
    if not options.preview:
        return [began, *begin_turn(state, starter)]
    state.turn = Turn(state.turn.number, starter)
    state.enter("preview")
    return [began, LineShown(None, tuple(state.line))]


def begin_turn(state: State, seat: int) -> list[RainbowEvent]:
    """R3: the top card of the pile is turned up."""
    card = state.players[seat].pile.popleft()
    state.turn = Turn(state.turn.number + 1, seat, card)
    if isinstance(card, WhiteCard):
        return [TurnBegan(seat, card), *lay_white(state, card)]
    state.enter("turn")
    return [TurnBegan(seat, card)]


def lay_white(state: State, card: WhiteCard) -> list[RainbowEvent]:
    """R12: a Leprechaun or a Sun offers its power, unless it was the last card (R14)."""
    state.player.whites += (card,)
    offers_power = card.face in ("leprechaun", "sun") and state.player.pile
    state.enter("power" if offers_power else "white")
    return fill_cauldron(state) if card.face == "cauldron" else []


def fill_cauldron(state: State) -> list[RainbowEvent]:
    """R13: the last won card of every opponent who has one."""
    return [
        Collected(state.turn.seat, seat, state.players[seat].give_up_last_won(state.player))
        for seat in state.opponents()
        if state.players[seat].won
    ]


def end_turn(state: State) -> list[RainbowEvent]:
    """R14: an empty pile ends the round. R2: otherwise the next seat plays."""
    if not state.player.pile:
        return scoring.end_round(state)
    return begin_turn(state, (state.turn.seat + 1) % len(state.players))
