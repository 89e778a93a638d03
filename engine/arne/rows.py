"""Rows, their stacks, and what they are worth (A7, A28).

Both are immutable and carry their own arithmetic, so a view shares them as they are.
"""

from msgspec import Struct

from engine.arne.cards import DOUBLES, MINUSES, NUMBER_OF, Card, Colour


class Stack(Struct, frozen=True, omit_defaults=True):
    id: int
    card: Card
    chameleon: bool = False
    tripled: bool = False
    crashed: bool = False
    locked: bool = False
    # The rest follows from the above: see `appraised`.
    cancelled: bool = False
    points: int = 0
    factor: int = 1


class Row(Struct, frozen=True):
    colour: Colour
    owner: int
    stacks: tuple[Stack, ...] = ()
    points: int = 0
    factor: int = 1
    score: int = 0


def appraised(stack: Stack) -> Stack:
    """A28: the stack, with the points that it adds and the factor that it brings."""
    card = stack.card
    cancelled = stack.locked if card in MINUSES else stack.crashed and not stack.locked
    times = 3 if stack.tripled else 1
    if cancelled:
        points, factor = 0, 1
    elif card in DOUBLES:
        points, factor = 0, 2 * times
    elif card in MINUSES:
        points, factor = -200 * times, 1
    else:
        points, factor = NUMBER_OF[card] * times, 1
    marks = (stack.chameleon, stack.tripled, stack.crashed, stack.locked)
    return Stack(stack.id, card, *marks, cancelled, points, factor)


def scored(colour: Colour, owner: int, stacks: tuple[Stack, ...]) -> Row:
    """A28: a row scores the sum of its points, times all of its factors."""
    points, factor = 0, 1
    for stack in stacks:
        points += stack.points
        factor *= stack.factor
    return Row(colour, owner, stacks, points, factor, points * factor)
