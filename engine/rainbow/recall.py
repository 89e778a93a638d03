"""R18: how an event is told once its turn is over. It keeps no place, and no colour of the line."""

from engine.game import Event
from engine.rainbow.events import Claimed, Guessed, LineShown, Revealed, Swapped


class ClaimedSomewhere(Event, frozen=True, tag="claimed"):
    seat: int


class SwappedSomewhere(Event, frozen=True, tag="swapped"):
    seat: int


class LineWasShown(Event, frozen=True, tag="line_shown"):
    seat: int | None


def recalled(event: Event) -> Event | None:
    match event:
        case Guessed() | Revealed():
            return None
        case Claimed(seat=seat):
            return ClaimedSomewhere(seat)
        case Swapped(seat=seat):
            return SwappedSomewhere(seat)
        case LineShown(seat=seat):
            return LineWasShown(seat)
    return event
