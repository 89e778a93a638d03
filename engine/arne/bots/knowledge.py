"""What one seat knows of a round, and the deals that agree with it.

It is built from that seat's views and events alone, so a search cannot use anything else.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from random import Random

from engine.arne import cards, events
from engine.arne.cards import BLACK, Card
from engine.arne.options import Options
from engine.arne.state import Round
from engine.arne.views import Private, Public
from engine.chance import SEED_BYTES, Chance
from engine.game import Event, View

_SPENDS: dict[type[Event], Card] = {
    events.Tripled: cards.TRIPLE,
    events.Crashed: cards.CRASH,
    events.Locked: cards.LOCK,
    events.StoleStack: cards.THIEF,
    events.Stopped: cards.STOP,
    events.Reversed: cards.REVERSE,
}


class Knowledge:
    """It may start in the middle of a match, and then only knows less."""

    view: View[Public, Private]

    def __init__(self, options: Options, seat: int) -> None:
        self.options = options
        self.seat = seat
        self.totals = Counter[int]()
        """By seat, the scores of the finished rounds."""
        self.held: dict[int, list[Card]] = {}
        """By seat, the cards that are certainly in that hand."""
        self._regular: int | None = None
        self._unseen: list[Card] | None = None

    def copy(self) -> "Knowledge":
        """Far quicker than `deepcopy`, since the view never changes and can be shared."""
        twin = copy(self)
        twin.totals = self.totals.copy()
        twin.held = {seat: held.copy() for seat, held in self.held.items()}
        return twin

    def observe(self, view: View[Public, Private], told: Sequence[Event]) -> None:
        assert view.private
        self.view, self._unseen = view, None
        for event in told:
            self._follow(event)
        self.held[self.seat] = list(view.private.hand)

    def _follow(self, event: Event) -> None:
        match event:
            case events.TurnStarted(extra=False):
                self._regular = event.seat
            case events.RoundEnded():
                self.totals.update(dict(enumerate(event.scores)))
                self.held = {}
            case events.Laid() | events.Discarded():
                self._lose(event.seat, [event.card])
            case events.Disguised():
                self._lose(event.seat, [event.card, cards.CHAMELEON])
            case events.StoleDiscard():
                self._lose(event.seat, [cards.THIEF])
                self.held.setdefault(event.seat, []).append(event.card)
            case events.Took(count=1):
                self._hand_over(event.opponent, event.seat, event.cards)
            case events.Gave() if event.count and BLACK.issuperset(event.cards):
                self._hand_over(event.seat, event.asker, event.cards)
            case events.PassedHands():
                players = len(self.view.public.hands)
                self.held = {(s + event.direction) % players: c for s, c in self.held.items()}
            case events.OnStack() | events.Stopped() | events.Reversed():
                self._lose(event.seat, [_SPENDS[type(event)]])

    def _lose(self, seat: int, lost: Iterable[Card]) -> None:
        held = self.held.get(seat, [])
        for card in lost:
            if card in held:
                held.remove(card)

    def _hand_over(self, giver: int, taker: int, seen: Sequence[Card]) -> None:
        if seen:
            self._lose(giver, seen)
            self.held.setdefault(taker, []).extend(seen)
        else:  # It could have been any of the giver's cards.
            self.held.pop(giver, None)

    def unseen(self) -> list[Card]:
        """The cards that could be in the draw pile."""
        public = self.view.public
        left = Counter(self.options.cards(tuple(row.colour for row in public.rows)))
        left.subtract(public.discards)
        for held in self.held.values():
            left.subtract(held)
        for stack in (stack for row in public.rows for stack in row.stacks):
            left[stack.card] -= 1
            left[cards.CHAMELEON] -= stack.chameleon
            left[cards.TRIPLE] -= stack.tripled
            left[cards.CRASH] -= stack.crashed
            left[cards.LOCK] -= stack.locked
        return list(left.elements())

    def redeal(self, random: Random) -> Round:
        """A round that looks the same from this seat, with the unseen cards placed by chance."""
        if self._unseen is None:
            self._unseen = self.unseen()
        unseen = self._unseen.copy()
        random.shuffle(unseen)
        return self._dealt(unseen, random.randbytes(SEED_BYTES))

    def any_deal(self) -> Round:
        """A quicker stand-in for a redeal, in which every unseen card is the same."""
        public = self.view.public
        return self._dealt([cards.STOP] * (public.draw_pile + sum(public.hands)), b"")

    def _dealt(self, unseen: list[Card], seed: bytes) -> Round:
        public = self.view.public
        state = Round(
            number=public.round,
            variant=public.variant,
            chance=Chance(seed),
            hands=[[] for _ in public.hands],
            draw_pile=[],
            discards=list(public.discards),
            rows={row.colour: row for row in public.rows},
            colours=tuple(row.colour for row in sorted(public.rows, key=lambda row: row.owner)),
            stacks_started=max((s.id for row in public.rows for s in row.stacks), default=0),
            phase=public.phase,
            turn=public.turn,
            active=public.active,
            regular=public.active if self._regular is None else self._regular,
            direction=public.direction,
            owed=list(public.owed),
            ask=public.ask,
            lap=list(public.lap),
            waits=0,
        )
        for seat, size in enumerate(public.hands):
            held = self.held.get(seat, [])
            state.receive(seat, [*held, *(unseen.pop() for _ in range(size - len(held)))])
        state.draw_pile = unseen[: public.draw_pile]
        return state
