"""How every seat plays in a playout, and how expert and master play when they do not search.

Each action has a price in points of lead, and the best is played. A search makes thousands of
these choices, so this reads the round directly and asks the rules only about the cards that it
might play now. It never reads the draw pile's cards, or those of another seat.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import Any

from msgspec.structs import replace

from engine.arne import actions, cards
from engine.arne.actions import AnyAction
from engine.arne.bots.weights import weights_for
from engine.arne.cards import BLACK, COLOUR_OF, DOUBLES, MINUSES, NUMBER_OF, Card, Colour
from engine.arne.rows import Stack, appraised
from engine.arne.rules.black import offer_thief_on_discard
from engine.arne.rules.offers import OFFER, against_black, against_white, without_a_white_card
from engine.arne.state import Round

_LAST, _CLOSING, _EARLY = range(3)
_DECISIVE = 10_000
# With this few cards to draw, a Draw three can start the last lap.
_LOW_PILE = 3
_TRIPLE_FACTOR = 1.5
_CHAIRS_FACTOR = 3
_PER_CARD_HELD = 60
_MINUS_IN_HAND = 50
_BEHIND = 0.4
_STACK_OF = {card: appraised(Stack(0, card)) for card in COLOUR_OF}
_NO_STACK = Stack(0, "")
_STAKE = NUMBER_OF | dict.fromkeys(DOUBLES, 800)


@lru_cache(4096)
def _marked(stack: Stack, mark: str) -> Stack:
    return appraised(replace(stack, **{mark: True}))


class Tactics:
    """Follows one round as it changes. `sit` says whose choices are being priced."""

    def __init__(self, state: Round) -> None:
        self._state = state
        self._players = players = len(state.hands)
        self._weights = weights = weights_for(state.variant, players)
        self._better = 1 if state.variant == "standard" else -1
        self._due_at: dict[Card, float] = {
            **dict.fromkeys(MINUSES, weights.minus_pile),
            cards.CHAMELEON: weights.chameleon_pile,
            cards.THIEF: inf,
            cards.CRASH: 1,
            cards.LOCK: 1,
            cards.STOP: (weights.stop_turns + 2) * players,
            cards.REVERSE: -1,
        }
        """A black card is saved until the draw pile is this small."""

    def sit(self, seat: int) -> None:
        state, players = self._state, self._players
        self._seat, self._hand = seat, state.hands[seat]
        self._own = state.rows[state.colours[seat]]
        # The last card of the pile gives no turn, and extra turns come first.
        draws = len(state.draw_pile) - 1
        ahead = len(state.owed) + ((seat - state.regular) * state.direction - 1) % players
        turns = (draws - ahead - 1) // players + 1 if draws > ahead else 0
        if state.owed and draws > 0:
            turns += state.owed[:draws].count(seat)
        self._turns = turns
        """How many turns this seat has to come."""
        early = turns > self._weights.closing_turns
        self._stage = _EARLY if early else _CLOSING if turns else _LAST
        self._sign: float = self._better
        if turns and cards.CHANGE_CHAIRS in self._hand:
            self._sign *= self._weights.before_chairs

    def choose(self, seat: int) -> AnyAction | None:
        state = self._state
        if seat != state.mover:
            hand = state.hands[seat]
            if not hand or hand[-1] not in BLACK or against_black(state, seat):
                return None
            self.sit(seat)
            return self._black_play(everything=False)
        self.sit(seat)
        move = self.move()
        # Nothing is worth saving for the neighbour.
        return self._black_play(everything=type(move) is actions.PassHands) or move

    def move(self) -> AnyAction:
        """The mover's best action that is not a black card."""
        state, seat = self._state, self._seat
        moves: list[AnyAction] = []
        if against_white(state, seat) is None:
            for card in dict.fromkeys(self._hand):
                if card in BLACK:  # They come last in a hand.
                    break
                if card != cards.TRIPLE or self._stage != _EARLY or not moves:
                    moves += OFFER[card](state, seat, card)
        return max(moves or without_a_white_card(state), key=self.price)

    def _black_play(self, everything: bool) -> AnyAction | None:
        state, pile = self._state, len(self._state.draw_pile)
        plays: list[tuple[float, Card, AnyAction]] = []
        previous = None
        for card in reversed(self._hand):
            if card not in BLACK:
                break
            if card != previous and (everything or pile <= self._due_at[card]):
                previous = card
                offered: Sequence[AnyAction]
                if card == cards.THIEF and not everything and pile > self._weights.thief_pile:
                    offered = offer_thief_on_discard(state)
                else:
                    offered = OFFER[card](state, self._seat, card)
                best, choice = 0.0, None
                for action in offered:
                    if (price := _PRICE[type(action)](self, action)) > best:
                        best, choice = price, action
                if choice:
                    plays.append((best, card, choice))
        if not plays:
            return None
        plays.sort()  # No two have the same card, so actions are never compared.
        _, card, choice = plays.pop()
        # The best card is kept for the last lap, where it is harder to answer.
        can_wait = not (everything or isinstance(choice, actions.StealDiscard | actions.Stop))
        if can_wait and 0 < pile <= _LOW_PILE and self._hand.count(card) == 1:
            return plays[-1][2] if plays else None
        return choice

    def price(self, action: AnyAction) -> float:
        return _PRICE[type(action)](self, action)

    def _lay(self, action: actions.Lay | actions.Minus) -> float:
        return self._laying(action.card)

    def _discard(self, action: actions.Discard) -> float:
        weights = self._weights
        share = weights.stake_with_chameleon if cards.CHAMELEON in self._hand else weights.stake
        return weights.discard - share * _STAKE[action.card]

    def _triple(self, action: actions.Triple) -> float:
        gain = _TRIPLE_FACTOR * self._marking(action, "tripled")
        return gain + (*self._weights.triple, -_DECISIVE)[self._stage]

    def _take(self, action: actions.TakeOne | actions.AskBlack) -> float:
        held, weights = len(self._state.hands[action.opponent]), self._weights
        usual = weights.take_one if type(action) is actions.TakeOne else weights.ask_black
        return usual[self._stage] + _PER_CARD_HELD * held if held else 0

    def _ask_colour(self, action: actions.AskColour) -> float:
        likely = min(len(self._state.hands[action.opponent]) / cards.HAND_SIZE, 1)
        return self._weights.ask_colour[self._stage] + likely * self._laying(f"{action.colour}_200")

    def _give(self, action: actions.Give) -> float:
        if self._state.ask and self._state.ask.colour:
            return sum(map(self._laying, action.cards))
        return -sum(map(self._worth, action.cards))

    def _pass_hands(self, action: actions.PassHands) -> float:
        state, weights = self._state, self._weights
        given = sum([self._worth(card) for card in self._hand if card != cards.PASS_HANDS])
        received = len(state.hands[state.after(self._seat, -1)]) * weights.unseen_card
        return weights.pass_hands[self._stage] + received - given

    def _change_chairs(self, action: actions.ChangeChairs) -> float:
        if self._stage == _EARLY:
            return -_DECISIVE
        state = self._state
        taken = state.rows[state.colours[state.after(self._seat)]]
        gain = 2 * self._better * (taken.score - self._own.score)
        return _CHAIRS_FACTOR * gain + (self._weights.early_chairs if self._turns else 0)

    def _steal_discard(self, action: actions.StealDiscard) -> float:
        if not self._state.draw_pile:
            return -1
        return self._worth(action.card) - self._weights.thief[self._stage == _EARLY]

    def _steal_stack(self, action: actions.StealStack) -> float:
        stack = self._state.stack(action.row, action.stack)
        return self._swing(action.row, stack, _NO_STACK) + self._swing(action.to_row, new=stack)

    def _stop(self, action: actions.Stop) -> float:
        useful = len(self._state.draw_pile) > len(self._state.owed) + 1
        return _DECISIVE if useful and self._turns <= self._weights.stop_turns else -1

    def _worth(self, card: Card) -> float:
        """What a card in hand may yet bring."""
        if card in _STAKE:
            disguised = _STAKE[card] / 2 if cards.CHAMELEON in self._hand else 0
            return max(self._laying(card), disguised) if self._turns else disguised
        # Holding Change chairs also keeps it from the others.
        playable = self._turns or card in BLACK or card == cards.CHANGE_CHAIRS
        return self._weights.in_hand.get(card, _MINUS_IN_HAND) if playable else 0

    def _laying(self, card: Card) -> float:
        return self._swing(COLOUR_OF[card], _NO_STACK, _STACK_OF[card])

    def _marking(self, aim: actions.Triple | actions.Crash | actions.Lock, mark: str) -> float:
        stack = self._state.stack(aim.row, aim.stack)
        return self._swing(aim.row, stack, _marked(stack, mark))

    def _swing(self, colour: Colour, gone: Stack = _NO_STACK, new: Stack = _NO_STACK) -> float:
        """The lead gained when a row loses one stack, gains one, or both."""
        row = self._state.rows[colour]
        points = row.points + self._weights.points_a_turn * self._turns
        after = (points - gone.points + new.points) * (row.factor // gone.factor * new.factor)
        change = (after - points * row.factor) * self._sign
        if row is self._own:
            return change
        if self._better * (row.score - self._own.score) > 0:
            return -change
        # At a big table, the row of someone who is behind hardly matters.
        return -change if self._players == 2 else -change * _BEHIND / (self._players - 1)


_PRICE: dict[type[AnyAction], Callable[[Tactics, Any], float]] = {
    actions.Lay: Tactics._lay,
    actions.Discard: Tactics._discard,
    actions.Triple: Tactics._triple,
    actions.TakeOne: Tactics._take,
    actions.AskColour: Tactics._ask_colour,
    actions.AskBlack: Tactics._take,
    actions.Give: Tactics._give,
    actions.DrawThree: lambda self, _: self._weights.draw_three[self._stage],
    actions.PassHands: Tactics._pass_hands,
    actions.ChangeChairs: Tactics._change_chairs,
    actions.EndTurn: lambda *_: 0,
    actions.Pass: lambda *_: 0,
    actions.Minus: Tactics._lay,
    actions.Chameleon: lambda self, aim: self._swing(aim.row, new=_STACK_OF[aim.card]),
    actions.StealDiscard: Tactics._steal_discard,
    actions.StealStack: Tactics._steal_stack,
    actions.Crash: lambda self, aim: self._marking(aim, "crashed"),
    actions.Lock: lambda self, aim: self._marking(aim, "locked"),
    actions.Stop: Tactics._stop,
    actions.Reverse: lambda *_: -1,
}
