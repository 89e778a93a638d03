"""The moves that a match's review tells, even if they moved the scores little."""

from collections.abc import Sequence

from engine.game import Event
from engine.rainbow.events import Challenged, Revealed


def highlight(events: Sequence[Event]) -> str | None:
    match events:
        case [Challenged(), Revealed(right=False)]:
            return "caught_bluff"
    return None
