"""What viewers are told. `seat` is who acted; a `row` comes with its `owner` at that moment."""

from engine.arne.cards import Card, Colour
from engine.game import Event


class RoundStarted(Event, frozen=True):
    round: int
    seat: int


class TurnStarted(Event, frozen=True):
    seat: int
    extra: bool


class Drew(Event, frozen=True):
    seat: int
    count: int
    cards: tuple[Card, ...] = ()
    """Told to that seat alone."""


class OnStack(Event, frozen=True):
    """Base of what happens to one stack. `card` is the value card or −200 that starts it."""

    seat: int
    card: Card
    stack: int
    row: Colour
    owner: int


class Laid(OnStack, frozen=True):
    """A value card or a −200 went on the row of its colour."""


class Disguised(OnStack, frozen=True):
    """A card went on another colour's row, with a Chameleon."""


class Tripled(OnStack, frozen=True):
    pass


class Crashed(OnStack, frozen=True):
    pass


class Locked(OnStack, frozen=True):
    pass


class StoleStack(OnStack, frozen=True):
    to_row: Colour
    to_owner: int
    home: bool
    """It reached its own colour, and lost its Chameleon."""


class Discarded(Event, frozen=True):
    """A value card was thrown away, or a white action card was played."""

    seat: int
    card: Card


class Took(Event, frozen=True):
    seat: int
    opponent: int
    count: int
    cards: tuple[Card, ...] = ()
    """Told to those two alone."""


class Asked(Event, frozen=True):
    seat: int
    opponent: int
    colour: Colour | None
    """None asks for black cards."""


class Gave(Event, frozen=True):
    seat: int
    asker: int
    count: int
    cards: tuple[Card, ...] = ()
    """Black cards are told to those two alone. Value cards are public, and each is then `Laid`."""


class PassedHands(Event, frozen=True):
    seat: int
    direction: int


class ChangedChairs(Event, frozen=True):
    seat: int
    colours: tuple[Colour, ...]


class EndedTurn(Event, frozen=True):
    seat: int


class StoleDiscard(Event, frozen=True):
    seat: int
    card: Card


class Stopped(Event, frozen=True):
    seat: int


class Reversed(Event, frozen=True):
    seat: int
    direction: int


class LastLapStarted(Event, frozen=True):
    seat: int


class Passed(Event, frozen=True):
    seat: int


class RoundEnded(Event, frozen=True):
    round: int
    scores: tuple[int, ...]


AnyEvent = (
    RoundStarted
    | TurnStarted
    | Drew
    | Laid
    | Disguised
    | Tripled
    | Crashed
    | Locked
    | StoleStack
    | Discarded
    | Took
    | Asked
    | Gave
    | PassedHands
    | ChangedChairs
    | EndedTurn
    | StoleDiscard
    | Stopped
    | Reversed
    | LastLapStarted
    | Passed
    | RoundEnded
)
