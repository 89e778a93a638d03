"""What every game offers. The server, the bots and the replays know games by this alone."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from types import UnionType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct

from engine.refusal import Reason

if TYPE_CHECKING:
    from engine.coach import Coach

Level = Literal["easy", "normal", "hard", "expert", "master"]
Setting = Literal["react_ms", "challenge_ms", "reveal_ms", "round_ms", "turn_ms"]


def _kind(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of a game's options. Each has a default, and its bounds in `msgspec.Meta`."""


class Action(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=_kind):
    """Base of what a player can do. `TakeOne` travels as `{"kind": "take_one", ...}`.

    An action names what it aims at, as its player saw it, and is refused once that has changed.
    """


class Expire(Action, frozen=True):
    """A window ran out of time. It is logged like an action, and belongs to no seat."""


class Event(Struct, frozen=True, tag_field="kind", tag=_kind):
    """Base of what a viewer is told has happened."""


class Secret(Struct, frozen=True):
    """One happening told two ways: `inside` to these seats, `outside` to everyone else."""

    seats: tuple[int, ...]
    inside: Event
    outside: Event


Happening = Event | Secret


def told_to(viewer: int | None, happenings: Sequence[Happening]) -> list[Event]:
    """The events that a seat may know, or a spectator (None)."""
    return [
        (each.inside if viewer in each.seats else each.outside)
        if isinstance(each, Secret)
        else each
        for each in happenings
    ]


class Seating(Struct, frozen=True):
    """Who plays: one colour per seat, and the seat that starts, or None to leave it to chance."""

    colours: tuple[str, ...]
    first: int | None = None


class Wait(Struct, frozen=True, kw_only=True):
    """What a match is waiting for. Every field follows from public facts alone."""

    id: int
    """The timer starts afresh when this changes, and only then."""
    name: str
    setting: Setting
    share: float = 1
    """The timer lasts this many times the table's `setting`."""
    active: int
    """Whose turn it is, or last was. Exact ties in a race go in seat order after this seat."""
    mover: int | None = None
    """Who must move; a stand-in does when time is up. With None this is a window: it expires."""
    contenders: tuple[int, ...] = ()
    """Every seat that, for all the table knows, could act now."""
    skippable: bool = False
    """The window may close early, once everyone is ready."""
    fleeting: bool = False
    """The window shows a secret for a moment, so no pause or restart may make it longer."""
    discreet: bool = False
    """A skippable window within a round: no score sheet, and nobody is shown who is ready."""


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]


ActionT = TypeVar("ActionT", bound=Action)
OptionsT = TypeVar("OptionsT", bound=Options)
PublicT = TypeVar("PublicT")
PrivateT = TypeVar("PrivateT")


class View(Struct, Generic[PublicT, PrivateT], frozen=True):
    """All that one viewer knows. A spectator has no private part."""

    public: PublicT
    private: PrivateT | None


class Match(ABC, Generic[ActionT, PublicT, PrivateT]):
    """One match under way. What it hands out is a snapshot, which later moves do not alter."""

    @property
    @abstractmethod
    def first(self) -> int:
        """The seat that started the first round."""

    @abstractmethod
    def legal(self, seat: int) -> Sequence[ActionT]:
        """Exactly the actions that `apply` would accept from this seat now."""

    @abstractmethod
    def apply(self, seat: int, action: ActionT) -> Sequence[Happening]:
        """Play an action, or raise a `Refusal` and change nothing."""

    @abstractmethod
    def expire(self) -> Sequence[Happening]:
        """Close the open window, or raise a `Refusal` if there is none."""

    @abstractmethod
    def out_of_turn(self, action: ActionT) -> bool:
        """Whether this would be a reaction now, rather than the move that is waited for."""

    @abstractmethod
    def waiting(self) -> Wait | Outcome:
        """What must happen next, or how the match ended."""

    @abstractmethod
    def rounds(self) -> Sequence[Sequence[int]]:
        """The scores by seat of each finished round."""

    @abstractmethod
    def public(self) -> PublicT:
        """What everyone knows."""

    @abstractmethod
    def private(self, seat: int) -> PrivateT | None:
        """What only this seat knows."""

    @abstractmethod
    def face_up(self) -> Struct:
        """The hidden cards, for the replay of a match that has ended. Never sent during play."""

    def contested(self, action: ActionT) -> bool:
        """Whether all could see that this was on offer, so a race's winner may learn who tried."""
        return False

    def round_so_far(self) -> Sequence[int]:
        """The public scores by seat of the round under way. Empty between rounds, or if unknown."""
        return ()

    def recall(self, events: Sequence[Event]) -> Sequence[Event]:
        """What a viewer may be told again later, of the events that they have just been told."""
        wait = self.waiting()
        return () if isinstance(wait, Wait) and wait.fleeting else events

    def view(self, viewer: int | None) -> View[PublicT, PrivateT]:
        return View(self.public(), None if viewer is None else self.private(viewer))


class Bot(ABC, Generic[ActionT, PublicT, PrivateT]):
    """A player that gets what a person gets. It runs on the event loop, so it thinks briefly."""

    def observe(self, view: View[PublicT, PrivateT], events: Sequence[Event]) -> None:
        """Called after each change. A bot can be seated mid-match, having seen none of them."""

    @abstractmethod
    def choose(self, view: View[PublicT, PrivateT], legal: Sequence[ActionT]) -> ActionT | None:
        """One of `legal`, which is not empty. None lets a chance go by: never for the mover."""

    def ponder(
        self, view: View[PublicT, PrivateT], legal: Sequence[ActionT]
    ) -> Callable[[], ActionT] | None:
        """A slow way to a better move than `choose`, if there is one. Only the mover is asked.

        The server pickles it and calls it in another process. If it is late, `choose` decides.
        """
        return None


AnyMatch = Match[Any, Any, Any]
AnyBot = Bot[Any, Any, Any]
BotFactory = Callable[[Level, OptionsT, int, Random], AnyBot]


class LessonStep(Struct, frozen=True):
    """One thing that the learner is asked to play, and what follows until they are asked again."""

    name: str
    action: Action
    """`Expire` asks them to end a `discreet` window, with Go on."""
    then: Sequence[tuple[int | None, Action]] = ()
    """As in a log: other seats' actions, and expiries."""


class Lesson(Struct, frozen=True):
    """A whole match, written in advance, that teaches the game to whoever has seat 0."""

    options: Options
    seating: Seating
    seed: bytes
    steps: Sequence[LessonStep]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[OptionsT]):
    """A game under one version of its rules."""

    name: str
    rules_version: int
    """A change that would alter a replay takes a new version, and the old one stays listed."""
    players: range
    colours: tuple[str, ...]
    """What seats pick from: at least one for each player."""
    pace: Setting
    """The timing that bots' reactions scale with."""
    options: type[OptionsT]
    actions: UnionType | type[Action]
    events: UnionType | type[Event]
    reasons: type[Reason]
    check: Callable[[OptionsT, int], None]
    """Raises a `Refusal` if these options cannot be played by this many players."""
    deal: Callable[[OptionsT, Seating, bytes], tuple[AnyMatch, Sequence[Happening]]]
    """A new match from a seed, with its opening events."""
    bot: BotFactory[OptionsT]
    """A bot of this level for this seat."""
    levels: tuple[Level, ...] = ("easy", "normal", "hard")
    """Those that `bot` knows, weakest first: these three, and any above them."""
    lesson: Lesson | None = None
    coach: "Coach | None" = None
    highlight: Callable[[Sequence[Event]], str | None] = lambda _events: None
    """Names a move, from its public events, that a review should tell whatever it scored."""
    lowest_wins: Callable[[OptionsT], bool] = lambda _options: False
    """Whether, with these options, a low total is better than a high one."""
    shareable: bool = False
    """Several seats can play at one screen: no seat ever knows what a spectator may not."""

    def nearest_level(self, level: Level) -> Level:
        """This level, or the game's strongest if its bots do not go so high."""
        return level if level in self.levels else self.levels[-1]


AnyGame = Game[Any]


def advance(match: AnyMatch, seat: int | None, action: Action) -> Sequence[Happening]:
    """Take one step of a match's log: a seat's action, or the expiry that has no seat."""
    return match.expire() if seat is None else match.apply(seat, action)


def totals(match: AnyMatch, players: int) -> list[int]:
    """Each seat's total over the finished rounds."""
    rounds = match.rounds()
    return [sum(scores[seat] for scores in rounds) for seat in range(players)]


def running_totals(match: AnyMatch, players: int) -> list[int]:
    """Each seat's total if the round under way were scored as it stands."""
    so_far = match.round_so_far() or [0] * players
    return [sum(parts) for parts in zip(totals(match, players), so_far, strict=True)]
