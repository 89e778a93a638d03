"""The cards, the options, and the deck that they make."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from engine.game import Options
from engine.rainbow.reasons import Why
from engine.refusal import Refusal

Colour = Literal["violet", "indigo", "blue", "green", "yellow", "orange", "red"]
Power = Literal["clover", "leprechaun"]
Face = Literal["leprechaun", "sun", "cauldron", "clover", "liqueur"]

COLOURS: tuple[Colour, ...] = get_args(Colour)
"""In the order of the numbers printed on them, 1 to 7."""
PLAYERS = range(2, 11)
FEWEST_COLOURS = 5
SMALLEST_PILE = 3
USUAL_PILE = 7


class RainbowOptions(Options, frozen=True):
    colours: Annotated[tuple[Colour, ...], Meta(min_length=FEWEST_COLOURS, max_length=7)] = COLOURS
    cards: Annotated[int, Meta(ge=SMALLEST_PILE, le=10)] = USUAL_PILE
    target: Annotated[int, Meta(ge=1, le=500)] = 42
    fewer_leprechauns: bool = False
    fewer_clovers: bool = False
    preview: bool = False
    bluffing: bool = True
    round_bonus: Literal["finisher", "richest"] = "finisher"


class ColourCard(Struct, frozen=True, tag_field="kind", tag="colour"):
    colour: Colour
    gold: int
    power: Power | None = None


class WhiteCard(Struct, frozen=True, tag_field="kind", tag="white"):
    face: Face
    gold: int = 0


Card = ColourCard | WhiteCard

# The nine cards of each colour: gold, power, and power with `fewer_clovers`.
SPREAD: tuple[tuple[int, Power, Power | None], ...] = (
    (1, "clover", None),
    (1, "clover", "clover"),
    (1, "leprechaun", "leprechaun"),
    (2, "clover", None),
    (2, "clover", "clover"),
    (2, "leprechaun", "leprechaun"),
    (3, "clover", None),
    (3, "clover", None),
    (3, "clover", None),
)
SPARE_LEPRECHAUN = (2, "leprechaun")
"""The card of each colour that `fewer_leprechauns` takes out."""

WHITE_CARDS = (
    WhiteCard("leprechaun"),
    WhiteCard("sun"),
    WhiteCard("sun"),
    WhiteCard("cauldron"),
    WhiteCard("clover", 3),
    WhiteCard("clover", 3),
    WhiteCard("liqueur", -3),
)


def colours_in_play(options: RainbowOptions) -> list[Colour]:
    return [colour for colour in COLOURS if colour in options.colours]


def deck(options: RainbowOptions) -> list[Card]:
    """The colour cards and white cards that piles are dealt from."""
    coloured = [
        ColourCard(colour, gold, rarer if options.fewer_clovers else power)
        for colour in colours_in_play(options)
        for gold, power, rarer in SPREAD
        if not (options.fewer_leprechauns and (gold, power) == SPARE_LEPRECHAUN)
    ]
    return [*coloured, *WHITE_CARDS]


def check(options: RainbowOptions, players: int) -> None:
    """Refuse options that cannot be dealt to this many players, and say what would fit."""
    if not FEWEST_COLOURS <= len(colours_in_play(options)) == len(options.colours):
        raise Refusal(Why.BAD_COLOURS)
    size, needed = len(deck(options)), players * options.cards
    if needed <= size:
        return
    numbers = {"players": players, "cards": options.cards, "needed": needed, "deck": size}
    numbers["max_cards"] = size // players
    if numbers["max_cards"] >= USUAL_PILE:
        raise Refusal(Why.PILES_TOO_BIG, **numbers)
    pile = min(options.cards, USUAL_PILE)
    raise Refusal(Why.DECK_TOO_SMALL, **numbers, max_players=size // pile, min_cards=pile)
