"""Black cards: any player, at any moment (A17 to A24)."""

from msgspec.structs import replace

from engine.arne.actions import (
    Chameleon,
    Crash,
    Lock,
    Minus,
    Reverse,
    StealDiscard,
    StealStack,
    Stop,
)
from engine.arne.cards import (
    CHAMELEON,
    COLOUR_OF,
    CRASH,
    LOCK,
    MINUSES,
    REVERSE,
    STOP,
    THIEF,
    VALUES,
    Card,
)
from engine.arne.events import (
    Crashed,
    Disguised,
    Locked,
    Reversed,
    StoleDiscard,
    StoleStack,
    Stopped,
)
from engine.arne.rows import Row
from engine.arne.state import Round


def rows_to_aim_at(state: Round, seat: int, card: Card) -> list[Row]:
    """Where a Chameleon or a Thief may take a card.

    What helps goes to your own row, and what hurts to an opponent's. In `standard` a value card
    helps and a −200 hurts; in `minimum` it is the other way round.
    """
    if (card in VALUES) == (state.variant == "standard"):
        return [state.rows[state.colours[seat]]]
    return [row for row in state.rows.values() if row.owner != seat]


def offer_minus(state: Round, seat: int, card: Card) -> list[Minus]:
    """A17: on its own, a −200 goes on the row of its colour, whoever owns it."""
    row = state.rows[COLOUR_OF[card]]
    return [Minus(state.number, card, row.colour, row.owner)]


def offer_chameleon(state: Round, seat: int, chameleon: Card) -> list[Chameleon]:
    """A18: it takes a value card or a −200 from the same hand to a row of another colour."""
    return [
        Chameleon(state.number, card, row.colour, row.owner, state.nth(seat, card))
        for card in dict.fromkeys(state.hands[seat])
        if card in COLOUR_OF
        for row in rows_to_aim_at(state, seat, card)
        if row.colour != COLOUR_OF[card]
    ]


def play_chameleon(state: Round, seat: int, aim: Chameleon) -> Disguised:
    state.hands[seat].remove(CHAMELEON)
    state.hands[seat].remove(aim.card)
    state.plays[seat, aim.card] = aim.nth
    stack = state.start_stack(aim.row, aim.card, chameleon=True)
    return Disguised(seat, aim.card, stack, aim.row, aim.owner)


def offer_thief(state: Round, seat: int, card: Card) -> list[StealDiscard | StealStack]:
    return [*offer_thief_on_discard(state), *_offer_thief_on_stack(state, seat)]


def offer_thief_on_discard(state: Round) -> list[StealDiscard]:
    """A19: the top card, unless it is a used Thief, which also shields what lies under it."""
    pile = state.discards
    return [StealDiscard(state.number, pile[-1], len(pile))] if pile and pile[-1] != THIEF else []


def play_thief_on_discard(state: Round, seat: int) -> StoleDiscard:
    card = state.discards.pop()
    state.discard(seat, THIEF)
    state.receive(seat, [card])
    return StoleDiscard(seat, card)


def _offer_thief_on_stack(state: Round, seat: int) -> list[StealStack]:
    """A20: a stack with a Chameleon, locked or not, moves to a row that its card may aim at."""
    return [
        StealStack(
            state.number, stack.id, row.colour, row.owner, stack.cancelled, to.colour, to.owner
        )
        for row in state.rows.values()
        for stack in row.stacks
        if stack.chameleon
        for to in rows_to_aim_at(state, seat, stack.card)
        if to is not row
    ]


def play_thief_on_stack(state: Round, seat: int, aim: StealStack) -> StoleStack:
    """A20: on its own colour the stack loses its Chameleon. The Thief is discarded last."""
    stack = state.stack(aim.row, aim.stack)
    home = COLOUR_OF[stack.card] == aim.to_row
    state.remove_stack(aim.row, stack)
    state.add_stack(aim.to_row, replace(stack, chameleon=not home))
    if home:
        state.discards.append(CHAMELEON)
    state.discard(seat, THIEF)
    return StoleStack(
        seat, stack.card, stack.id, aim.row, aim.owner, aim.to_row, aim.to_owner, home
    )


def offer_crash(state: Round, seat: int, card: Card) -> list[Crash]:
    """A21: it cancels a value stack, in any row, that has never been crashed."""
    return [
        Crash(state.number, stack.id, row.colour, row.owner)
        for row in state.rows.values()
        for stack in row.stacks
        if not stack.crashed and stack.card in VALUES
    ]


def play_crash(state: Round, seat: int, aim: Crash) -> Crashed:
    stack = state.stack(aim.row, aim.stack)
    state.hands[seat].remove(CRASH)
    state.update_stack(aim.row, replace(stack, crashed=True))
    return Crashed(seat, stack.card, stack.id, aim.row, aim.owner)


def offer_lock(state: Round, seat: int, card: Card) -> list[Lock]:
    """A22: it repairs a crashed stack for good, or cancels a −200, in any row."""
    return [
        Lock(state.number, stack.id, row.colour, row.owner)
        for row in state.rows.values()
        for stack in row.stacks
        if (stack.crashed or stack.card in MINUSES) and not stack.locked
    ]


def play_lock(state: Round, seat: int, aim: Lock) -> Locked:
    stack = state.stack(aim.row, aim.stack)
    state.hands[seat].remove(LOCK)
    state.update_stack(aim.row, replace(stack, locked=True))
    return Locked(seat, stack.card, stack.id, aim.row, aim.owner)


def offer_stop(state: Round, seat: int, card: Card) -> list[Stop]:
    """A26: not in the last lap."""
    return [] if state.phase == "last_lap" else [Stop(state.number, state.nth(seat, STOP))]


def play_stop(state: Round, seat: int, stop: Stop) -> Stopped:
    """A23: it earns an extra turn, after those already owed."""
    state.discard(seat, STOP)
    state.plays[seat, STOP] = stop.nth
    state.owed.append(seat)
    return Stopped(seat)


def offer_reverse(state: Round, seat: int, card: Card) -> list[Reverse]:
    """A26: not in the last lap."""
    return [] if state.phase == "last_lap" else [Reverse(state.number, state.nth(seat, REVERSE))]


def play_reverse(state: Round, seat: int, reverse: Reverse) -> Reversed:
    """A24: it flips the direction of play."""
    state.discard(seat, REVERSE)
    state.plays[seat, REVERSE] = reverse.nth
    state.direction = -state.direction
    return Reversed(seat, state.direction)
