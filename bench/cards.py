"""The card game that `bench.speed` plays on all three servers: put a card down, and draw another.

`python -m bench.cards` is the `tablee` command with this game added.
"""

from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from engine import game, games
from engine.refusal import Reason, Refusal

SEATS, HAND, PLAYS_SHOWN = 4, 8, 12
SUITS = "clubs", "diamonds", "hearts", "spades"


class Card(Struct, frozen=True):
    id: int
    suit: str
    rank: int


class Play(game.Action, frozen=True):
    card: int


class Played(game.Event, frozen=True):
    seat: int
    card: Card


class No(Reason):
    NOT_PLAYABLE = "You cannot play that card now."


class Public(Struct, frozen=True):
    scores: tuple[int, ...]
    plays: tuple[Played, ...]


Hand = tuple[Card, ...]


class Hands(Struct, frozen=True):
    hands: tuple[Hand, ...]


def card(number: int) -> Card:
    return Card(number, SUITS[number // 13 % 4], number % 13 + 1)


class Cards(game.Match[Play, Public, Hand]):
    """It never ends by itself."""

    first = 0

    def __init__(self) -> None:
        self.turn = 0
        self.scores = [0] * SEATS
        self.plays = deque[Played](maxlen=PLAYS_SHOWN)
        self.hands = [{n: card(n) for n in range(s, SEATS * HAND, SEATS)} for s in range(SEATS)]

    def legal(self, seat: int) -> list[Play]:
        return list(map(Play, self.hands[seat])) if seat == self.turn % SEATS else []

    def apply(self, seat: int, action: Play) -> list[game.Event]:
        if seat != self.turn % SEATS or action.card not in self.hands[seat]:
            raise Refusal(No.NOT_PLAYABLE)
        played, drawn = Played(seat, self.hands[seat].pop(action.card)), self.turn + SEATS * HAND
        self.hands[seat][drawn] = card(drawn)
        self.scores[seat] += played.card.rank
        self.plays.append(played)
        self.turn += 1
        return [played]

    def expire(self) -> list[game.Event]:
        raise Refusal(No.NOT_PLAYABLE)

    def out_of_turn(self, action: Play) -> bool:
        return False

    def waiting(self) -> game.Wait:
        seat = self.turn % SEATS
        return game.Wait(
            id=self.turn,
            name="turn",
            setting="turn_ms",
            active=seat,
            mover=seat,
            contenders=(seat,),
        )

    def rounds(self) -> list[tuple[int, ...]]:
        return []

    def public(self) -> Public:
        return Public(tuple(self.scores), tuple(self.plays))

    def private(self, seat: int) -> Hand:
        return tuple(self.hands[seat].values())

    def face_up(self) -> Hands:
        return Hands(tuple(map(self.private, range(SEATS))))


class FirstCard(game.Bot[Play, Public, Hand]):
    def choose(self, view: game.View[Public, Hand], legal: Sequence[Play]) -> Play:
        return legal[0]


GAME = game.Game(
    name="cards",
    rules_version=1,
    players=range(SEATS, SEATS + 1),
    colours=("red", "blue", "green", "yellow"),
    pace="turn_ms",
    options=game.Options,
    actions=Play,
    events=Played,
    reasons=No,
    check=lambda options, players: None,
    deal=lambda options, seating, seed: (Cards(), []),
    bot=lambda level, options, seat, rng: FirstCard(),
)


def serve() -> None:
    games.EDITIONS.append(GAME)
    from app.cli import main  # The server lists its games as it is imported.

    main()


if __name__ == "__main__":
    serve()
