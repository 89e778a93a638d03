from collections import Counter
from typing import get_args

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.arne import GAME
from engine.arne.cards import ActionCard
from engine.arne.reasons import No
from engine.game import Outcome
from engine.refusal import Refusal
from tests.engine.playthrough import Playthrough

ACTION_CARDS = get_args(ActionCard)
BARE = dict.fromkeys(ACTION_CARDS, 0)


def dealt(players, **options):
    play = Playthrough(GAME, options, players, seed=1)
    return play.kit.cards(play.match), play.match.face_up()


def refusal(options, players):
    try:
        GAME.check(msgspec.convert(options, GAME.options), players)
    except Refusal as refused:
        return refused
    return None


def test_a_card_that_the_house_leaves_out_keeps_its_usual_count():
    usual, _ = dealt(3)
    house, _ = dealt(3, deck={"thief": 0, "crash": 6})
    assert (usual - house, house - usual) == (Counter(thief=7), Counter(crash=1))


def test_the_house_can_add_a_card_to_a_first_game():
    cards, _ = dealt(2, first_game=True, deck={"stop": 1})
    assert (cards["stop"], cards["chameleon"]) == (1, 0)


def test_every_round_deals_the_hand_of_the_house():
    play = Playthrough(GAME, {"hand": 5, "rounds": 2}, 3, seed=1)
    hands = {}
    for _ in play.steps():
        hands.setdefault(play.match.public().round, sorted(play.match.public().hands))
    assert hands == {1: [5, 5, 6], 2: [5, 5, 6]}


def test_spelling_out_the_usual_in_any_order_gives_the_usual_deal():
    assert dealt(2, hand=8, deck={"crash": 3, "triple": 2}) == dealt(2)


def test_usual_options_are_stored_without_house_rules():
    assert set(msgspec.to_builtins(GAME.options())) == {"variant", "first_game", "rounds"}


@pytest.mark.parametrize(
    "options",
    [{"hand": 3}, {"hand": 13}, {"hand": None}]
    + [{"deck": deck} for deck in ({"thief": -1}, {"thief": 21}, {"red_50": 1}, {"thief": True})],
)
def test_house_rules_out_of_bounds_are_not_read(options):
    with pytest.raises(msgspec.ValidationError, match=next(iter(options))):
        msgspec.convert(options, GAME.options)


def test_a_deck_that_is_too_small_is_refused_with_what_would_fit():
    refused = refusal({"deck": BARE, "hand": 12}, 2)
    assert refused.reason is No.DECK_TOO_SMALL
    assert refused.message == (
        "2 players with 12 cards each need 27 cards for everyone to have a turn, and this deck"
        " has 22. Deal at most 9 each, or add 5 to the deck."
    )


copies = st.dictionaries(st.sampled_from(ACTION_CARDS), st.integers(0, 20))
house_rules = st.fixed_dictionaries(
    {
        "deck": copies | copies.map(BARE.__or__),
        "hand": st.integers(4, 12),
        "first_game": st.booleans(),
        "variant": st.sampled_from(["standard", "minimum"]),
    }
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(house_rules, st.integers(2, 6), st.integers(0, 2**32))
@example({"deck": BARE, "hand": 12}, 6, 0)
@example({"deck": dict.fromkeys(ACTION_CARDS, 20), "hand": 12}, 6, 0)
def test_any_deck_is_played_to_its_end_or_refused_with_what_would_fit(options, players, seed):
    if refused := refusal(options, players):
        most, missing = refused.values["max_hand"], refused.values["missing"]
        added = options["deck"].get("thief", 0) + missing
        assert refusal(options | {"hand": most + 1}, players)
        assert not refusal(options | {"deck": options["deck"] | {"thief": added}}, players)
        options = options | {"hand": most}
        assert not refusal(options, players)

    play = Playthrough(GAME, options, players, seed)
    cards = play.kit.cards(play.match)
    assert play.match.public().draw_pile >= players
    for _ in play.steps():
        pass
    assert isinstance(play.match.waiting(), Outcome)
    assert play.kit.cards(play.match) == cards
