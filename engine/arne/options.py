"""What the host chooses before a match."""

from typing import Annotated, Literal

from msgspec import Meta

from engine import game

Variant = Literal["standard", "minimum"]


class Options(game.Options, frozen=True):
    variant: Variant = "standard"
    first_game: bool = False
    rounds: Annotated[int, Meta(ge=1, le=10)] = 1
