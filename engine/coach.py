"""What a game's coach is given, and what it answers.

A coach gets one seat's views and events, and never the match. So it can only judge a decision by
what the player knew. The answers are dataclasses, so that both msgspec and OpenAPI can read them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.game import Action, Event, View


@dataclass(frozen=True, slots=True)
class Moment:
    """One version of a match, as one seat saw it. `events` led to it."""

    version: int
    view: View[Any, Any]
    events: Sequence[Event]
    legal: Sequence[Action]
    decided: bool
    """The seat's own player chose what came next: to play `played`, or to let a window close."""
    played: Action | None


@dataclass(frozen=True, slots=True)
class Remark:
    """One sentence, which the game's catalogues word at `coach.<key>`."""

    key: str
    values: dict[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Chances:
    """Of winning the match after each of the two moves, from 0 to 1."""

    played: float
    best: float


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A mistake. `played` and `best` are among `legal` at `version`, or null for playing nothing.

    `loss` is from 0 to 1. Moves in `as_good` would have done as well as `best`. `lead_up` has the
    earlier versions that a player should be shown before choosing again.
    """

    version: int
    played: object
    best: object
    loss: float
    reason: Remark
    legal: Sequence[object]
    can_pass: bool
    lead_up: Sequence[int]
    as_good: Sequence[object] = ()
    chances: Chances | None = None


@dataclass(frozen=True, slots=True)
class Recall:
    """How often a player needed something that they had been shown, and how often they had it."""

    right: int
    asked: int


@dataclass(frozen=True)
class Analysis:
    """One seat's clear mistakes, the worst first, among the `judged` decisions."""

    decisions: list[Decision]
    judged: int
    recall: Recall | None = None
    notes: Sequence[Remark] = ()


class Study(ABC):
    """An analysis that is under way. It is pickled between steps, which may run anywhere."""

    @property
    @abstractmethod
    def progress(self) -> float:
        """From 0 to 1."""

    @abstractmethod
    def step(self) -> "Analysis | Study":
        """Does a fraction of a second's work. The number of steps is bounded, for any match."""


class Explainer(ABC):
    """Gives the reason for a live hint. It runs on the event loop, so it thinks briefly."""

    @abstractmethod
    def observe(self, view: View[Any, Any], events: Sequence[Event]) -> None:
        """Called after each change, as for a bot."""

    @abstractmethod
    def explain(self, action: Action | None) -> Remark | None:
        """Something true in favour of this move now, if there is anything to say."""


@dataclass(frozen=True, kw_only=True)
class Coach:
    """`analyse` and `explainer` are first given the match's options and the seat."""

    analyse: Callable[[Any, int, Iterable[Moment]], Analysis | Study]
    explainer: Callable[[Any, int], Explainer]
    recall: Callable[[Iterable[Moment]], Recall] | None = None
    """For a game of memory. It must be quick."""
