"""One round as it lies on the table, hidden cards included. The rules change it in place."""

from bisect import insort
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from engine.arne.cards import RANK, Card, Colour
from engine.arne.options import Variant
from engine.arne.rows import Row, Stack, appraised, scored
from engine.chance import Chance

Phase = Literal["turn", "answer", "window", "last_lap", "scores"]


class Ask(Struct, frozen=True):
    opponent: int
    colour: Colour | None
    """None asks for black cards."""


class Round(Struct, kw_only=True):
    number: int
    variant: Variant
    chance: Chance

    hands: list[list[Card]]
    draw_pile: list[Card]
    """Its top card comes last, as on the discard pile."""
    discards: list[Card] = []
    rows: dict[Colour, Row]
    colours: tuple[Colour, ...]
    """The colour that each seat holds now."""
    stacks_started: int = 0
    plays: dict[tuple[int, Card], int] = {}
    """How often a seat has played a card, for the actions that have an `nth`."""

    phase: Phase = "turn"
    turn: int
    active: int
    """Whose turn it is, or last was."""
    regular: int
    """Who had the last turn that was not an extra one."""
    direction: int = 1
    owed: list[int] = []
    """Who is owed an extra turn, in order."""
    ask: Ask | None = None
    lap: list[int] = []
    """Who has yet to play in the last lap, in order."""

    waits: int
    """How many times the timer has started in this match."""
    share: float = 1
    """How much of its setting the timer lasts."""

    @property
    def mover(self) -> int | None:
        if self.ask:
            return self.ask.opponent
        return self.active if self.phase in ("turn", "last_lap") else None

    def wait_for(self, phase: Phase, share: float = 1) -> None:
        self.phase = phase
        self.share = share
        self.waits += 1

    def after(self, seat: int, steps: int = 1) -> int:
        """A seat further on, in the direction of play."""
        return (seat + steps * self.direction) % len(self.hands)

    def opponents(self, seat: int) -> list[int]:
        return [other for other in range(len(self.hands)) if other != seat]

    def nth(self, seat: int, card: Card) -> int:
        return self.plays.get((seat, card), 0) + 1

    def receive(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            insort(self.hands[seat], card, key=RANK.__getitem__)

    def discard(self, seat: int, card: Card) -> None:
        self.hands[seat].remove(card)
        self.discards.append(card)

    def stack(self, colour: Colour, stack_id: int) -> Stack:
        for stack in self.rows[colour].stacks:
            if stack.id == stack_id:
                return stack
        raise KeyError(stack_id)

    def start_stack(self, colour: Colour, card: Card, chameleon: bool = False) -> int:
        self.stacks_started += 1
        self.add_stack(colour, Stack(self.stacks_started, card, chameleon))
        return self.stacks_started

    def add_stack(self, colour: Colour, stack: Stack) -> None:
        self._restack(colour, [*self.rows[colour].stacks, appraised(stack)])

    def update_stack(self, colour: Colour, stack: Stack) -> None:
        stacks = self.rows[colour].stacks
        self._restack(colour, [appraised(stack) if old.id == stack.id else old for old in stacks])

    def remove_stack(self, colour: Colour, stack: Stack) -> None:
        self._restack(colour, [old for old in self.rows[colour].stacks if old.id != stack.id])

    def _restack(self, colour: Colour, stacks: list[Stack]) -> None:
        self.rows[colour] = scored(colour, self.rows[colour].owner, tuple(stacks))
