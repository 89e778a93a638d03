"""What the battery needs to know of Rainbow. See tests/engine/playthrough.py."""

from collections import Counter, deque

from msgspec.structs import replace

from engine.chance import SEED_BYTES
from engine.rainbow.cards import COLOURS, ColourCard
from engine.rainbow.events import LineShown, MatchWon, Revealed, TurnBegan

CASES = [
    ({}, 2),
    ({"target": 12, "preview": True, "cards": 10}, 2),
    ({"target": 15, "colours": COLOURS[:5], "bluffing": False}, 3),
    ({"target": 15, "round_bonus": "richest"}, 4),
    ({"target": 1, "colours": COLOURS[1:], "fewer_leprechauns": True}, 5),
    ({"target": 1, "colours": COLOURS[2:], "fewer_clovers": True, "fewer_leprechauns": True}, 6),
    ({"target": 1, "cards": 8, "preview": True}, 7),
    ({"target": 1, "fewer_clovers": True}, 8),
    ({"target": 1, "fewer_leprechauns": True}, 9),
    ({"target": 1}, 10),
    ({"target": 15, "cards": 3}, 3),
]
GOLDEN = ({"target": 20, "preview": True, "colours": COLOURS[:5]}, 3)


def cards(match):
    state = match.state
    found = Counter([*state.line, *state.aside])
    for player in state.players:
        found.update([*player.pile, *player.won, *player.whites])
    if state.phase in ("turn", "challenge", "reveal"):
        assert isinstance(state.turn.card, ColourCard)
        found[state.turn.card] += 1
    return found


def redeal(match, viewer, rng):
    """Moves every rainbow card that is face down, even one seen a moment ago: that is R18."""
    state = match.state
    face_up = {"preview": range(7), "sun": range(7), "reveal": [state.turn.place]}
    down = [p for p in range(len(state.line)) if p not in face_up.get(state.phase, ())]
    colours = [state.line[place] for place in down]
    rng.shuffle(colours)
    for place, colour in zip(down, colours, strict=True):
        state.line[place] = colour

    hidden = state.aside + [card for player in state.players for card in player.pile]
    rng.shuffle(hidden)
    for player in state.players:
        player.pile = deque(hidden.pop() for _ in player.pile)
    state.aside = hidden

    state.claims = [
        replace(claim, true=rng.random() < 0.5) if claim.challenger is None else claim
        for claim in state.claims
    ]
    state.chance.seed = rng.randbytes(SEED_BYTES)


def reveals(event, viewer):
    return isinstance(event, TurnBegan | Revealed | LineShown | MatchWon)
