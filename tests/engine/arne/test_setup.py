from collections import Counter

import msgspec
import pytest

from engine.arne import GAME
from engine.arne.cards import BLACK, COLOURS, deck
from engine.game import Seating
from tests.engine.arne.position import dealt, position


@pytest.mark.parametrize(("players", "size"), [(2, 48), (3, 77), (4, 88), (5, 125), (6, 136)])
def test_the_deck_grows_with_the_table(players, size):
    assert len(deck(COLOURS[:players], first_game=False)) == size


def test_the_classic_box_has_32_black_cards():
    assert sum(card in BLACK for card in deck(COLOURS[:4], first_game=False)) == 32


def test_a_first_game_keeps_the_values_and_the_simple_cards():
    cards = Counter(deck(("red", "blue"), first_game=True))
    values = {"50": 3, "100": 2, "200": 2, "500": 1, "1000": 1, "x2": 1, "minus": 1}
    assert cards == {
        **{f"{colour}_{face}": n for colour in ("red", "blue") for face, n in values.items()},
        "take_one": 2,
        "ask_colour": 2,
        "draw_three": 2,
        "thief": 4,
        "crash": 3,
        "lock": 2,
    }


@pytest.mark.parametrize("options", [{"rounds": 0}, {"rounds": 11}, {"variant": "x"}, {"x": 1}])
def test_options_out_of_bounds_are_not_read(options):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(options, GAME.options)


def test_a1_each_colour_picked_heads_a_row_and_the_others_stay_out():
    match, _ = GAME.deal(GAME.options(), Seating(("purple", "green")), bytes(32))
    assert [(row.colour, row.owner) for row in match.public().rows] == [("purple", 0), ("green", 1)]
    hidden = match.face_up()
    cards = [*hidden.draw_pile, *hidden.hands[0], *hidden.hands[1]]
    assert {card.split("_")[0] for card in cards} & set(COLOURS) == {"purple", "green"}


def test_a2_eight_cards_each_and_an_empty_discard_pile():
    public = dealt(3, first=1).public
    assert public.hands == (8, 9, 8)
    assert (public.draw_pile, public.discards) == (77 - 25, ())


def test_a3_chance_may_pick_any_first_player():
    seating = Seating(COLOURS[:3])
    firsts = {GAME.deal(GAME.options(), seating, bytes([n]) * 32)[0].first for n in range(20)}
    assert firsts == {0, 1, 2}


def test_a3_a_new_round_starts_one_seat_on_in_seat_order_with_the_first_colours():
    table = position(["change_chairs reverse", "", ""], draw_pile="red_50", rounds=2)
    table.play(0, "reverse")
    table.play(0, "change_chairs")
    table.expire()
    table.pass_the_last_lap()
    assert (table.wait.setting, table.wait.skippable) == ("round_ms", True)
    table.expire()
    public = table.public
    assert (public.round, public.active, public.direction) == (2, 1, 1)
    assert [(row.owner, row.stacks) for row in public.rows] == [(0, ()), (1, ()), (2, ())]
