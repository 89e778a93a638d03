"""A match of ARNE: its rounds, one after the other, behind the interface of every game."""

from collections.abc import Sequence

from engine.arne import views
from engine.arne.actions import AnyAction, BlackPlay
from engine.arne.options import Options
from engine.arne.reasons import No
from engine.arne.rules import turns
from engine.arne.rules.objections import objection
from engine.arne.rules.offers import Offers, offers
from engine.arne.rules.play import play
from engine.arne.state import Phase, Round
from engine.chance import Chance
from engine.game import Happening, Match, Outcome, Seating, Setting, Wait, totals
from engine.refusal import Refusal

_SETTING: dict[Phase, Setting] = {
    "turn": "turn_ms",
    "answer": "turn_ms",
    "window": "react_ms",
    "last_lap": "turn_ms",
    "scores": "round_ms",
}


class Arne(Match[AnyAction, views.Public, views.Private]):
    def __init__(self, options: Options, first: int, state: Round) -> None:
        self.state = state
        self._options = options
        self._first = first
        self._scores: list[tuple[int, ...]] = []
        # Listed once for each change, then shared by `legal`, `private` and `apply`.
        self._offers: dict[int, Offers] = {}

    @property
    def first(self) -> int:
        return self._first

    def legal(self, seat: int) -> Sequence[AnyAction]:
        return self._offered(seat).actions

    def apply(self, seat: int, action: AnyAction) -> Sequence[Happening]:
        if action not in self._offered(seat).actions:
            raise Refusal(objection(self.state, seat, action))
        self._offers.clear()
        happenings = play(self.state, seat, action)
        if self.state.phase == "scores":
            self._scores.append(turns.scores(self.state))
        return happenings

    def expire(self) -> Sequence[Happening]:
        if self.state.mover is not None or self._over:
            raise Refusal(No.NO_WINDOW)
        if self.state.phase == "window":
            return self._close_window()
        self._offers.clear()
        # A3: the rows keep the order of the seats that first picked their colours.
        last, colours = self.state, tuple(self.state.rows)
        self.state, happenings = turns.deal(self._options, colours, self._first, last.chance, last)
        return happenings

    def _close_window(self) -> Sequence[Happening]:
        happenings = turns.close_window(self.state)
        if self.state.phase == "turn":
            # One player has drawn and may now play a white card. For the others nothing is new.
            self._offers.pop(self.state.active, None)
        else:
            self._offers.clear()
        return happenings

    def out_of_turn(self, action: AnyAction) -> bool:
        return isinstance(action, BlackPlay) and self.state.phase != "last_lap"

    def waiting(self) -> Wait | Outcome:
        state = self.state
        if self._over:
            return self._outcome()
        return Wait(
            id=state.waits,
            name=state.phase,
            setting=_SETTING[state.phase],
            share=state.share,
            active=state.active,
            mover=state.mover,
            contenders=self._contenders(),
            skippable=state.mover is None,
            discreet=state.phase == "window",
        )

    def rounds(self) -> Sequence[Sequence[int]]:
        return tuple(self._scores)

    def round_so_far(self) -> Sequence[int]:
        return () if self.state.phase == "scores" else turns.scores(self.state)

    def public(self) -> views.Public:
        return views.public(self.state, self._options.rounds)

    def private(self, seat: int) -> views.Private:
        return views.private(self.state.hands[seat], self._offered(seat))

    def face_up(self) -> views.FaceUp:
        return views.face_up(self.state)

    @property
    def _over(self) -> bool:
        return self.state.phase == "scores" and self.state.number == self._options.rounds

    def _offered(self, seat: int) -> Offers:
        if seat not in self._offers:
            self._offers[seat] = offers(self.state, seat)
        return self._offers[seat]

    def _contenders(self) -> tuple[int, ...]:
        """Anyone with a card might hold a black one."""
        state = self.state
        if state.phase in ("last_lap", "scores"):
            return tuple(state.lap[:1])
        return tuple([seat for seat, hand in enumerate(state.hands) if hand or seat == state.mover])

    def _outcome(self) -> Outcome:
        """A29: the highest total wins, or the lowest in `minimum`. Equal totals share the win."""
        by_seat = totals(self, len(self.state.hands))
        best = max(by_seat) if self._options.variant == "standard" else min(by_seat)
        return Outcome(tuple(seat for seat, total in enumerate(by_seat) if total == best))


def deal(options: Options, seating: Seating, seed: bytes) -> tuple[Arne, Sequence[Happening]]:
    """A3: the host names the first player, or chance does."""
    chance = Chance(seed)
    # Drawn either way, so that naming the seat that chance chose gives the same deal.
    by_chance = chance.below(len(seating.colours))
    first = by_chance if seating.first is None else seating.first
    state, happenings = turns.deal(options, seating.colours, first, chance, None)
    return Arne(options, first, state), happenings
