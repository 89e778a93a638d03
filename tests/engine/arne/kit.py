"""What the battery needs to know of ARNE. See tests/engine/playthrough.py."""

from collections import Counter

from engine.arne.events import Drew, PassedHands, RoundStarted, Took
from engine.chance import SEED_BYTES

CASES = [
    *(({"variant": variant}, n) for variant in ("standard", "minimum") for n in range(2, 7)),
    ({"first_game": True}, 2),
    ({"first_game": True, "variant": "minimum"}, 5),
    ({"rounds": 3}, 2),
    ({"rounds": 2, "variant": "minimum", "first_game": True}, 3),
    ({"hand": 4, "deck": {"thief": 0, "crash": 6}}, 2),
    ({"hand": 12, "deck": {"chameleon": 4}, "first_game": True}, 4),
]
GOLDEN = ({"rounds": 2}, 3)


def cards(match):
    state = match.state
    found = Counter(state.draw_pile + state.discards)
    for hand in state.hands:
        found.update(hand)
    for row in state.rows.values():
        for stack in row.stacks:
            found[stack.card] += 1
            found["chameleon"] += stack.chameleon
            found["triple"] += stack.tripled
            found["crash"] += stack.crashed
            found["lock"] += stack.locked
    return +found


def redeal(match, viewer, rng):
    state = match.state
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = state.draw_pile + [card for seat in others for card in state.hands[seat]]
    rng.shuffle(hidden)
    for seat in others:
        size, state.hands[seat] = len(state.hands[seat]), []
        state.receive(seat, [hidden.pop() for _ in range(size)])
    state.draw_pile = hidden
    state.chance.seed = rng.randbytes(SEED_BYTES)
    match._offers.clear()


def reveals(event, viewer):
    match event:
        case Drew():
            return viewer == event.seat
        case Took():
            return viewer in (event.seat, event.opponent)
        case PassedHands() | RoundStarted():
            return viewer is not None
    return False
