"""A match of Rainbow: each action goes to the rule that judges it, then to the one that plays."""

from collections.abc import Sequence

from engine.chance import Chance
from engine.game import Event, Match, Outcome, Seating, Wait
from engine.rainbow import guesses, powers, turns, views, waits
from engine.rainbow.actions import (
    Answer,
    Believe,
    Bluff,
    Challenge,
    Decline,
    Give,
    Guess,
    Honest,
    PlayAgain,
    RainbowAction,
    Show,
    Shuffle,
    Swap,
)
from engine.rainbow.cards import RainbowOptions
from engine.rainbow.events import RainbowEvent
from engine.rainbow.reasons import Why
from engine.rainbow.recall import recalled
from engine.rainbow.state import Player, State, Turn
from engine.refusal import Refusal


class RainbowMatch(Match[RainbowAction, views.Public, None]):
    def __init__(self, state: State) -> None:
        self.state = state

    @property
    def first(self) -> int:
        return self.state.first

    def legal(self, seat: int) -> list[RainbowAction]:
        if seat not in waits.contenders(self.state):
            return []
        return [action for action in self._conceivable() if not self._objection(seat, action)]

    def apply(self, seat: int, action: RainbowAction) -> list[RainbowEvent]:
        if why := self._objection(seat, action):
            raise Refusal(why)
        if isinstance(action, Guess):
            return guesses.guess(self.state, action)
        if isinstance(action, Answer):
            return guesses.answer(self.state, seat, action)
        return powers.use(self.state, action)

    def expire(self) -> list[RainbowEvent]:
        state = self.state
        match state.phase:
            case "preview":
                return turns.begin_turn(state, state.turn.seat)
            case "challenge":
                return guesses.let_stand(state)
            case "reveal":
                return guesses.settle(state)
            case "swap" | "white" | "shuffle" | "sun":
                return turns.end_turn(state)
            case "round":
                return turns.begin_round(state)
            case "turn" | "power" | "over":
                raise Refusal(Why.NOTHING_TO_EXPIRE)

    def out_of_turn(self, action: RainbowAction) -> bool:
        return isinstance(action, Answer)

    def contested(self, action: RainbowAction) -> bool:
        return isinstance(action, Challenge)

    def waiting(self) -> Wait | Outcome:
        return waits.waiting(self.state)

    def rounds(self) -> list[tuple[int, ...]]:
        return [tuple(line.score for line in sheet.seats) for sheet in self.state.sheets]

    def round_so_far(self) -> list[int]:
        scored = self.state.phase in ("round", "over")
        return [] if scored else [player.gold for player in self.state.players]

    def recall(self, events: Sequence[Event]) -> list[Event]:
        return [kept for event in events if (kept := recalled(event)) is not None]

    def public(self) -> views.Public:
        return views.public(self.state)

    def private(self, seat: int) -> None:
        """R17: everyone knows the same things."""

    def face_up(self) -> views.FaceUp:
        return views.face_up(self.state)

    def _objection(self, seat: int, action: RainbowAction) -> Why | None:
        """The one check behind both `legal` and `apply`."""
        if action.turn != self.state.turn.number:
            return Why.TURN_OVER
        if not 0 <= seat < len(self.state.players):
            return Why.OTHERS_TURN
        if isinstance(action, Guess):
            return guesses.object_to_guess(self.state, seat, action)
        if isinstance(action, Answer):
            return guesses.object_to_answer(self.state, seat)
        return powers.object_to_power(self.state, seat, action)

    def _conceivable(self) -> list[RainbowAction]:
        """Every action of the sort that this phase waits for, allowed or not."""
        turn, places = self.state.turn.number, range(len(self.state.line))
        if self.state.phase == "turn":
            return [way(turn, place) for way in (Honest, Bluff) for place in places]
        if self.state.phase == "challenge":
            return [Challenge(turn), Believe(turn)]
        return [
            PlayAgain(turn),
            *[Give(turn, seat) for seat in self.state.opponents()],
            *[Swap(turn, place) for place in places],
            Shuffle(turn),
            Show(turn),
            Decline(turn),
        ]


def deal(
    options: RainbowOptions, seating: Seating, seed: bytes
) -> tuple[RainbowMatch, list[RainbowEvent]]:
    count = len(seating.colours)
    chance = Chance(seed)
    first = chance.below(count) if seating.first is None else seating.first
    players = [Player() for _ in range(count)]
    state = State(options, chance, first, players, Turn(0, first), totals=(0,) * count)
    return RainbowMatch(state), turns.begin_round(state)
