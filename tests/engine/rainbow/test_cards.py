from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.rainbow import GAME
from engine.rainbow.cards import COLOURS, ColourCard, RainbowOptions, WhiteCard, check, deck
from engine.rainbow.reasons import Why
from engine.refusal import Refusal
from tests.engine.playthrough import Playthrough


def reds(**options):
    coloured = [each for each in deck(RainbowOptions(**options)) if isinstance(each, ColourCard)]
    return Counter((each.gold, each.power) for each in coloured if each.colour == "red")


def refusal(players, **options):
    with pytest.raises(Refusal) as raised:
        check(RainbowOptions(**options), players)
    return raised.value


def test_the_full_deck_has_nine_cards_a_colour_and_seven_white_ones():
    cards = deck(RainbowOptions())
    whites = Counter((each.face, each.gold) for each in cards if isinstance(each, WhiteCard))
    assert len(cards) == 70
    assert whites == {
        ("leprechaun", 0): 1,
        ("sun", 0): 2,
        ("cauldron", 0): 1,
        ("clover", 3): 2,
        ("liqueur", -3): 1,
    }
    assert reds() == {
        (1, "clover"): 2,
        (1, "leprechaun"): 1,
        (2, "clover"): 2,
        (2, "leprechaun"): 1,
        (3, "clover"): 3,
    }


def test_fewer_leprechauns_takes_out_the_one_worth_two():
    assert reds() - reds(fewer_leprechauns=True) == {(2, "leprechaun"): 1}
    assert reds(fewer_leprechauns=True).total() == 8


def test_fewer_clovers_leaves_five_cards_a_colour_without_a_power():
    assert reds(fewer_clovers=True) - reds() == {(1, None): 1, (2, None): 1, (3, None): 3}
    assert reds(fewer_clovers=True).total() == 9


def test_ten_players_use_up_the_full_deck_exactly():
    check(RainbowOptions(), 10)
    assert refusal(10, fewer_leprechauns=True).reason is Why.DECK_TOO_SMALL


def test_piles_that_are_too_big_are_refused_with_the_size_that_fits():
    refused = refusal(8, cards=10)
    assert refused.reason is Why.PILES_TOO_BIG
    assert refused.values == {"players": 8, "cards": 10, "needed": 80, "deck": 70, "max_cards": 8}
    check(RainbowOptions(cards=8), 8)


def test_a_deck_too_small_for_usual_piles_is_refused_with_the_players_or_piles_that_fit():
    refused = refusal(8, colours=COLOURS[:5])
    assert (refused.values["deck"], refused.values["max_players"]) == (52, 7)
    check(RainbowOptions(colours=COLOURS[:5]), 7)
    assert refused.values["max_cards"] == 6
    check(RainbowOptions(colours=COLOURS[:5], cards=6), 8)


@pytest.mark.parametrize("colours", [(*COLOURS[:5], "violet"), (*COLOURS[:5], "pink"), COLOURS[:4]])
def test_repeated_unknown_or_too_few_colours_are_refused(colours):
    assert refusal(2, colours=colours).reason is Why.BAD_COLOURS


@pytest.mark.parametrize(
    "options", [{"cards": 2}, {"cards": 11}, {"target": 0}, {"target": 501}, {"round_bonus": "all"}]
)
def test_options_out_of_range_cannot_be_read(options):
    with pytest.raises(msgspec.ValidationError, match=next(iter(options))):
        msgspec.convert(options, RainbowOptions)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.fixed_dictionaries(
        {
            "cards": st.integers(3, 10),
            "colours": st.lists(st.sampled_from(COLOURS), min_size=5, unique=True),
            "fewer_leprechauns": st.booleans(),
            "fewer_clovers": st.booleans(),
            "target": st.just(1),
        }
    ),
    st.integers(2, 10),
    st.integers(0, 2**32),
)
def test_any_deck_is_played_to_its_end_or_refused_with_what_would_fit(options, players, seed):
    if players * options["cards"] > len(deck(RainbowOptions(**options))):
        options = options | {"cards": refusal(players, **options).values["max_cards"]}
    check(RainbowOptions(**options), players)
    play = Playthrough(GAME, options, players, seed)
    for _ in play.steps():
        pass
    assert play.match.waiting().winners
