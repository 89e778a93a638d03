"""What an action is worth to one seat, in points of lead, judged from that seat's view."""

from msgspec.structs import replace

from engine.arne import actions, cards
from engine.arne.actions import AnyAction
from engine.arne.cards import COLOUR_OF, MINUSES, Card, Colour
from engine.arne.rows import Row, Stack, appraised
from engine.arne.views import Public

# Rough worths, tuned with `tablee simulate`.
_UNSEEN_CARD = 120
_DECISIVE = 10_000
_CLOSING_TURNS = 2
_CLOSING_PILE = 3
_EXTRA_TURN = 150
_POINTS_TO_COME_PER_TURN = 40
_MINUS_IN_HAND = 300
_IN_HAND = {
    cards.TRIPLE: 600,
    cards.TAKE_ONE: 200,
    cards.ASK_COLOUR: 300,
    cards.ASK_BLACK: 400,
    cards.DRAW_THREE: 300,
    cards.PASS_HANDS: 50,
    cards.CHANGE_CHAIRS: 800,
    cards.CHAMELEON: 400,
    cards.THIEF: 300,
    cards.CRASH: 700,
    cards.LOCK: 400,
    cards.STOP: 100,
    cards.REVERSE: 0,
}


class Outlook:
    def __init__(self, public: Public, seat: int, hand: tuple[Card, ...]) -> None:
        self._public = public
        self._seat = seat
        self._hand = hand
        self._rows = {row.colour: row for row in public.rows}
        self._own = next(row for row in public.rows if row.owner == seat)
        self._players = len(public.rows)
        self._sign = 1 if public.variant == "standard" else -1
        self._turns_left = public.draw_pile // self._players

    def planned_gain(self, action: AnyAction) -> float:
        """The gain, less what the same card could do if it were kept until the end is near."""
        gain = self.gain(action)
        early = self._turns_left > _CLOSING_TURNS
        match action:
            case actions.StealDiscard(card=cards.CHANGE_CHAIRS) if self._public.draw_pile:
                return _DECISIVE
            case actions.ChangeChairs():
                return -_DECISIVE if early else 5 * gain - 1
            case actions.Triple() if early:
                return gain - _IN_HAND[cards.TRIPLE]
            case actions.Discard() if cards.CHAMELEON in self._hand:
                return -self._at_stake(action.card) / 2
            case actions.Chameleon() | actions.StealStack() | actions.Crash() | actions.Lock():
                return gain if self._public.draw_pile <= _CLOSING_PILE else 0
        return gain

    def gain(self, action: AnyAction) -> float:
        match action:
            case actions.Lay() | actions.Minus():
                return self._laying(action.card)
            case actions.Chameleon():
                return self._adding(action.row, Stack(0, action.card))
            case actions.Triple():
                return self._marking(action.row, action.stack, tripled=True)
            case actions.Crash():
                return self._marking(action.row, action.stack, crashed=True)
            case actions.Lock():
                return self._marking(action.row, action.stack, locked=True)
            case actions.StealStack():
                stack = self._stack(action.row, action.stack)
                return self._swing(action.row, stack, None) + self._adding(action.to_row, stack)
            case actions.StealDiscard():
                return self._worth(action.card) - _UNSEEN_CARD if self._turns_left else 0
            case actions.Stop():
                return _EXTRA_TURN if self._public.draw_pile > 1 else 0
            case actions.TakeOne():
                return self._cards_from(action.opponent, 1)
            case actions.AskBlack():
                return self._cards_from(action.opponent, 2)
            case actions.AskColour():
                typical = self._laying(f"{action.colour}_200")
                return typical * min(self._public.hands[action.opponent] / cards.HAND_SIZE, 1)
            case actions.Give() if self._public.ask and self._public.ask.colour:
                return sum(map(self._laying, action.cards))
            case actions.Give():
                return -sum(map(self._worth, action.cards))
            case actions.DrawThree():
                return 2 * _UNSEEN_CARD if self._turns_left else 0
            case actions.PassHands():
                kept = sum(map(self._worth, self._hand)) - self._worth(cards.PASS_HANDS)
                return self._public.hands[self._neighbour(-1)] * _UNSEEN_CARD * 1.5 - kept
            case actions.ChangeChairs():
                taken = next(row for row in self._public.rows if row.owner == self._neighbour(1))
                return 2 * self._sign * (taken.score - self._own.score)
        return 0

    def _neighbour(self, steps: int) -> int:
        return (self._seat + steps * self._public.direction) % self._players

    def _cards_from(self, opponent: int, count: int) -> float:
        return 2 * _UNSEEN_CARD * min(count, self._public.hands[opponent] / 2)

    def _worth(self, card: Card) -> float:
        """What a card in hand may yet bring."""
        if card not in COLOUR_OF:
            return _IN_HAND[card]
        if card in MINUSES:
            return _MINUS_IN_HAND
        disguised = self._at_stake(card) if cards.CHAMELEON in self._hand else 0
        return max(self._laying(card), disguised)

    def _laying(self, card: Card) -> float:
        return self._adding(COLOUR_OF[card], Stack(0, card))

    def _at_stake(self, card: Card) -> float:
        """What a value card of any colour can move, with a Chameleon to aim it."""
        return abs(self._adding(self._own.colour, Stack(0, card)))

    def _stack(self, colour: Colour, stack_id: int) -> Stack:
        return next(stack for stack in self._rows[colour].stacks if stack.id == stack_id)

    def _adding(self, colour: Colour, stack: Stack) -> float:
        return self._swing(colour, None, appraised(stack))

    def _marking(self, colour: Colour, stack_id: int, **marks: bool) -> float:
        stack = self._stack(colour, stack_id)
        return self._swing(colour, stack, appraised(replace(stack, **marks)))

    def _swing(self, colour: Colour, gone: Stack | None, new: Stack | None) -> float:
        """The lead gained when a row loses one stack, gains one, or both."""
        row = self._rows[colour]
        # Counting the points to come is what makes an early ×2 worth laying.
        points = row.points + _POINTS_TO_COME_PER_TURN * self._turns_left
        factor = row.factor
        before = points * factor
        if gone:
            points, factor = points - gone.points, factor // gone.factor
        if new:
            points, factor = points + new.points, factor * new.factor
        return (points * factor - before) * self._weight(row)

    def _weight(self, row: Row) -> float:
        """A point on an opponent's row matters less at a big table, unless they are in front."""
        if row is self._own:
            return self._sign
        ahead = self._sign * (row.score - self._own.score) > 0
        return -self._sign * (1 if ahead else 1 / (self._players - 1))
