"""What the host chooses before a match, and whether it can be dealt."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from engine import game
from engine.arne.cards import COLOURS, HAND_SIZE, ActionCard, Card, Colour, deck
from engine.arne.reasons import No
from engine.refusal import Refusal

Variant = Literal["standard", "minimum"]


class Options(game.Options, frozen=True):
    variant: Variant = "standard"
    first_game: bool = False
    rounds: Annotated[int, Meta(ge=1, le=10)] = 1
    # House rules are left out until they are set, so that a Tablée that does not know them can
    # still verify the record of a usual match.
    deck: dict[ActionCard, Annotated[int, Meta(ge=0, le=20)]] | UnsetType = UNSET
    hand: Annotated[int, Meta(ge=4, le=12)] | UnsetType = UNSET

    @property
    def hand_size(self) -> int:
        return self.hand or HAND_SIZE

    def cards(self, colours: tuple[Colour, ...]) -> list[Card]:
        """Every card that is shuffled when these colours play."""
        return deck(colours, self.first_game, self.deck or {})


def check(options: Options, players: int) -> None:
    """Refuse a deck that would run out before everyone has had a turn, and say what would fit."""
    size = len(options.cards(COLOURS[:players]))
    # A4, A25: each turn draws a card, and whoever draws the last one has no turn.
    draws = players + 1
    needed = players * options.hand_size + draws
    if size < needed:
        raise Refusal(
            No.DECK_TOO_SMALL,
            players=players,
            hand=options.hand_size,
            needed=needed,
            deck=size,
            max_hand=(size - draws) // players,
            missing=needed - size,
        )
