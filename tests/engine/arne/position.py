"""Positions set up in a few words, so that a test reads like a game.

    table = position(["thief red_50", "crash"], rows={"blue": "blue_500+triple, red_x2+chameleon"})
    table.play(1, "crash", on="blue_500")

Seat 0 is red and has just drawn; seat 1 is blue, then green, yellow, orange and purple.
"""

import msgspec
import pytest

from engine.arne import GAME
from engine.arne.rows import Stack
from engine.game import Seating, told_to
from engine.refusal import Refusal

MARKS = {"chameleon": "chameleon", "triple": "tripled", "crash": "crashed", "lock": "locked"}


def dealt(players, first=0, seed=0, **options):
    seating = Seating(GAME.colours[:players], first)
    match, happenings = GAME.deal(GAME.options(**options), seating, bytes([seed]) * 32)
    return Table(match, happenings)


def position(hands, rows=None, discards="", draw_pile="yellow_50 " * 12, **options):
    """The draw pile is given top card first."""
    table = dealt(len(hands), **options)
    state = table.match.state
    state.hands = [[] for _ in hands]
    for seat, hand in enumerate(hands):
        state.receive(seat, hand.split())
    state.discards = discards.split()
    state.draw_pile = draw_pile.split()[::-1]
    for colour, stacks in (rows or {}).items():
        for stack in stacks.split(","):
            card, *marks = stack.strip().split("+")
            state.stacks_started += 1
            flags = {MARKS[mark]: True for mark in marks}
            state.add_stack(colour, Stack(state.stacks_started, card, **flags))
    return table


class Table:
    def __init__(self, match, happenings):
        self.match = match
        self.happenings = happenings

    @property
    def public(self):
        return self.match.public()

    @property
    def wait(self):
        return self.match.waiting()

    def hand(self, seat):
        return " ".join(self.match.private(seat).hand)

    def row(self, colour):
        return ", ".join(
            "+".join([stack.card, *(mark for mark, flag in MARKS.items() if getattr(stack, flag))])
            for stack in self.match.state.rows[colour].stacks
        )

    def score(self, colour):
        return self.match.state.rows[colour].score

    def told(self, viewer):
        return told_to(viewer, self.happenings)

    def kinds(self, seat):
        return {msgspec.to_builtins(action)["kind"] for action in self.match.legal(seat)}

    def offered(self, seat, kind, on=None, **fields):
        """The legal actions of a kind with these fields. `on` names a stack by its card."""
        if on:
            stacks = [stack for row in self.public.rows for stack in row.stacks]
            fields["stack"] = next(stack.id for stack in stacks if stack.card == on)
        wanted = {"kind": kind, **fields}.items()
        return [a for a in self.match.legal(seat) if wanted <= msgspec.to_builtins(a).items()]

    def aim(self, seat, kind, **fields):
        (action,) = self.offered(seat, kind, **fields)
        return action

    def play(self, seat, kind, **fields):
        return self.apply(seat, self.aim(seat, kind, **fields))

    def apply(self, seat, action):
        self.happenings = self.match.apply(seat, action)
        return action

    def expire(self):
        self.happenings = self.match.expire()

    def refusal(self, seat, action):
        """The code with which an action is refused. Its player must keep their cards."""
        hand = self.hand(seat)
        with pytest.raises(Refusal) as refused:
            self.match.apply(seat, action)
        assert self.hand(seat) == hand
        return refused.value.code

    def finish_turn(self):
        """The active player makes any move, and the window after it closes."""
        self.apply(self.wait.mover, self.match.legal(self.wait.mover)[0])
        self.expire()

    def pass_the_last_lap(self):
        while self.public.phase == "last_lap":
            self.play(self.wait.mover, "pass")
