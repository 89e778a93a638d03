"""What a player can do. Places count from 0, left to right."""

from engine.game import Action


class TurnAction(Action, frozen=True):
    """Turns are numbered through the match, and each has at most one guess, claim and power.

    So naming the turn is enough: a double tap or a late challenge cannot land on the next one.
    """

    turn: int


class Honest(TurnAction, frozen=True):
    place: int


class Bluff(TurnAction, frozen=True):
    place: int


class Challenge(TurnAction, frozen=True):
    pass


class Believe(TurnAction, frozen=True):
    pass


class PlayAgain(TurnAction, frozen=True):
    pass


class Give(TurnAction, frozen=True):
    to: int


class Swap(TurnAction, frozen=True):
    """Swap the place chosen this turn with this one."""

    place: int


class Shuffle(TurnAction, frozen=True):
    pass


class Show(TurnAction, frozen=True):
    pass


class Decline(TurnAction, frozen=True):
    pass


Guess = Honest | Bluff
Answer = Challenge | Believe
PowerUse = PlayAgain | Give | Swap | Shuffle | Show | Decline
RainbowAction = Guess | Answer | PowerUse
