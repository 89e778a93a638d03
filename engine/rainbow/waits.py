"""What each phase waits for, and for how long. None of it depends on a hidden card."""

from engine.game import Outcome, Setting, Wait
from engine.rainbow import guesses, scoring
from engine.rainbow.state import Phase, State

WHOLE_LINE = 3.5

LENGTHS: dict[Phase, tuple[Setting, float]] = {
    "preview": ("reveal_ms", WHOLE_LINE),
    "turn": ("turn_ms", 1),
    "challenge": ("challenge_ms", 1),
    "reveal": ("reveal_ms", 1),
    "power": ("turn_ms", 1 / 3),
    "swap": ("reveal_ms", 1),
    "white": ("reveal_ms", 1),
    "shuffle": ("reveal_ms", 1),
    "sun": ("reveal_ms", WHOLE_LINE),
    "round": ("round_ms", 1),
}


def waiting(state: State) -> Wait | Outcome:
    phase, seat = state.phase, state.turn.seat
    if phase == "over":
        winner = scoring.keeper(state)
        assert winner is not None
        return Outcome((winner,))
    setting, share = LENGTHS[phase]
    return Wait(
        id=state.waits,
        name=phase,
        setting=setting,
        share=share,
        active=seat,
        mover=seat if phase in ("turn", "power") else None,
        contenders=contenders(state),
        skippable=phase == "round",
        fleeting=phase in ("preview", "reveal", "sun"),
    )


def contenders(state: State) -> tuple[int, ...]:
    if state.phase == "challenge":
        return tuple(guesses.undecided(state))
    return (state.turn.seat,) if state.phase in ("turn", "power") else ()
