import pytest

from engine.arne.actions import Give
from engine.arne.events import Gave, Took
from tests.engine.arne.position import position


def test_a9_triple_goes_on_any_stack_without_one():
    rows = {"red": "red_50+triple, red_minus+lock", "blue": "blue_100+crash, blue_200"}
    table = position(["triple", ""], rows)
    assert [aim.stack for aim in table.offered(0, "triple")] == [2, 3, 4]
    table.play(0, "triple", on="blue_200")
    assert (table.score("blue"), table.public.discards) == (600, ())


def test_a9_with_no_such_stack_triple_is_not_playable():
    table = position(["triple", ""], {"red": "red_50+triple"})
    assert table.kinds(0) == {"end_turn"}
    assert table.match.private(0).idle == {"triple": "nothing_to_triple"}


def test_a10_take_one_is_seen_by_those_two_alone():
    table = position(["take_one", "crash", ""])
    table.play(0, "take_one", opponent=1)
    assert (table.hand(0), table.hand(1), table.public.discards) == ("crash", "", ("take_one",))
    assert table.told(0)[-1] == table.told(1)[-1] == Took(0, 1, 1, ("crash",))
    assert table.told(2)[-1] == table.told(None)[-1] == Took(0, 1, 1)


def test_a10_take_one_picks_at_random():
    taken = set()
    for seed in range(20):
        table = position(["take_one", "red_50 crash lock"], seed=seed)
        table.play(0, "take_one")
        taken.add(table.hand(0))
    assert taken == {"red_50", "crash", "lock"}


def test_a10_an_empty_hand_can_be_named_for_nothing():
    table = position(["take_one", ""])
    table.play(0, "take_one")
    assert table.told(0)[-1] == Took(0, 1, 0)


def test_a11_the_two_cards_go_on_the_row_of_their_colour():
    table = position(["ask_colour", "green_50 green_500 green_x2 green_minus red_50", ""])
    table.play(0, "ask_colour", opponent=1, colour="green")
    assert len(table.offered(1, "give")) == 3
    table.play(1, "give", cards=("green_50", "green_x2"))
    assert table.row("green") == "green_50, green_x2"
    assert table.wait.name == "window"


@pytest.mark.parametrize(
    ("variant", "colours"), [("standard", ["red", "blue", "green"]), ("minimum", ["green"])]
)
def test_a11_minimum_asks_for_the_opponents_own_colour(variant, colours):
    table = position(["ask_colour", "", ""], variant=variant)
    assert [ask.colour for ask in table.offered(0, "ask_colour", opponent=2)] == colours


def test_a12_black_cards_go_to_the_askers_hand_unseen_and_a_minus_is_one():
    table = position(["ask_black", "red_50 red_minus crash", ""])
    table.play(0, "ask_black", opponent=1)
    table.play(1, "give")
    assert (table.hand(0), table.hand(1)) == ("red_minus crash", "red_50")
    assert table.told(0) == table.told(1) == [Gave(1, 0, 2, ("red_minus", "crash"))]
    assert table.told(2) == table.told(None) == [Gave(1, 0, 2)]


@pytest.mark.parametrize("hand", ["", "blue_50"])
def test_a13_the_asked_player_answers_even_with_nothing(hand):
    table = position(["ask_black", hand])
    table.play(0, "ask_black")
    wait = table.wait
    assert (wait.mover, wait.active, wait.setting, wait.share) == (1, 0, "turn_ms", 1 / 3)
    assert table.match.legal(1) == (Give(1, ()),)
    assert table.refusal(0, Give(1, ())) == "not_asked"


def test_a13_the_answer_is_judged_on_the_hand_as_it_then_is():
    table = position(["ask_black", "stop lock"])
    table.play(0, "ask_black")
    both, asked = table.aim(1, "give"), table.wait
    assert table.refusal(1, Give(1, ("lock",))) == "wrong_answer"
    table.play(1, "stop")
    assert table.wait == asked
    assert table.refusal(1, both) == "not_in_hand"
    table.play(1, "give", cards=("lock",))


def test_a13_stealing_the_ask_undoes_nothing():
    table = position(["ask_colour", "thief red_500"])
    table.play(0, "ask_colour", colour="red")
    table.play(1, "steal_discard")
    table.play(1, "give")
    assert (table.row("red"), table.hand(1)) == ("red_500", "ask_colour")


def test_a14_draw_three():
    table = position(["draw_three", ""], draw_pile="lock red_50 crash blue_50")
    table.play(0, "draw_three")
    assert (table.hand(0), table.wait.name) == ("red_50 crash lock", "window")


@pytest.mark.parametrize(
    ("reverse", "hands"),
    [(False, ["green_50", "red_50", "blue_50"]), (True, ["blue_50", "green_50", "red_50"])],
)
def test_a15_hands_pass_in_the_direction_of_play(reverse, hands):
    table = position(["pass_hands red_50" + " reverse" * reverse, "blue_50", "green_50"])
    if reverse:
        table.play(0, "reverse")
    table.play(0, "pass_hands")
    assert [table.hand(seat) for seat in range(3)] == hands


@pytest.mark.parametrize(("reverse", "owners"), [(False, [2, 0, 1]), (True, [1, 2, 0])])
def test_a16_each_player_takes_the_colour_of_the_next(reverse, owners):
    table = position(["change_chairs lock" + " reverse" * reverse, "", ""], {"red": "red_500"})
    if reverse:
        table.play(0, "reverse")
    table.play(0, "change_chairs")
    assert [row.owner for row in table.public.rows] == owners
    assert (table.row("red"), table.hand(0), table.public.active) == ("red_500", "lock", 0)
