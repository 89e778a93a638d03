import pytest

from engine.rainbow.actions import Bluff, Decline, Give, Honest, PlayAgain, Show, Shuffle, Swap
from engine.rainbow.cards import COLOURS
from engine.rainbow.events import Gave, LineShown, Shuffled, Swapped
from engine.rainbow.reasons import Why
from tests.engine.rainbow.position import BLUE, FILLER, GREEN, RED, Position, card, cards


def clover():
    return Position("red 1 clover, blue 2, blue 3", FILLER, "orange 1").guess(RED)


def leprechaun():
    return Position("red 1 leprechaun, blue 2", won={0: "blue 1"})


def test_r10_a_clover_offers_its_choices_for_a_third_of_a_turn():
    table = clover()
    assert (table.kinds(0), table.kinds(1)) == ({PlayAgain, Give, Decline}, set())
    assert (table.wait.mover, table.wait.setting, table.wait.share) == (0, "turn_ms", 1 / 3)
    with table.refused(Why.NO_SUCH_POWER):
        table.play(0, Swap, BLUE)
    with table.refused(Why.OTHERS_TURN):
        table.play(1, PlayAgain)


def test_r10_playing_again_is_a_new_turn_that_a_double_tap_cannot_reach():
    table = clover()
    turn = table.view.turn
    table.play(0, PlayAgain)
    assert (table.view.active, table.view.card) == (0, card("blue 2"))
    with table.refused(Why.TURN_OVER):
        table.match.apply(0, Honest(turn, RED))


def test_r10_the_top_card_is_given_unseen_and_goes_under():
    table = clover().play(0, Give, 2)
    assert table.events[0] == Gave(0, 2)
    assert (table.pile(0), table.pile(2)) == (cards("blue 3"), cards("orange 1, blue 2"))
    assert table.view.active == 1


@pytest.mark.parametrize("to", [0, 3, -1])
def test_r10_a_card_is_only_given_to_an_opponent(to):
    table = clover()
    with table.refused(Why.NOT_AN_OPPONENT):
        table.play(0, Give, to)


def test_r10_a_power_can_be_declined():
    table = clover().play(0, Decline)
    assert (table.view.active, table.pile(0)) == (1, cards("blue 2, blue 3"))


def test_r11_a_swap_stays_face_down_and_everyone_sees_its_places():
    table = leprechaun().guess(RED).play(0, Swap, BLUE)
    assert table.events == [Swapped(0, (RED, BLUE))]
    assert (table.view.place, table.view.swapped_with, table.view.line) == (RED, BLUE, (None,) * 7)
    line = table.match.face_up().line
    assert (line[BLUE], line[RED]) == ("red", "blue")
    assert table.expire().view.active == 1


def test_r11_after_a_false_bluff_the_place_pointed_at_is_the_one_swapped():
    line = leprechaun().play(0, Bluff, GREEN).expire().play(0, Swap, BLUE).match.face_up().line
    assert (line[GREEN], line[BLUE], line[RED]) == ("blue", "green", "red")


@pytest.mark.parametrize(("place", "why"), [(RED, Why.SAME_PLACE), (7, Why.NO_SUCH_PLACE)])
def test_r11_a_swap_needs_another_place_in_the_line(place, why):
    table = leprechaun().guess(RED)
    with table.refused(why):
        table.play(0, Swap, place)


def test_r12_the_white_leprechaun_shuffles_the_line_unseen():
    table = Position("white leprechaun, red 1")
    assert table.kinds(0) == {Shuffle, Decline}
    assert table.play(0, Shuffle).events == [Shuffled(0)]
    assert table.view.line == (None,) * 7
    assert table.match.face_up().line != COLOURS
    assert sorted(table.match.face_up().line) == sorted(COLOURS)
    assert table.expire().view.active == 1


def test_r12_the_sun_shows_everyone_the_line_for_a_moment():
    table = Position("white sun, red 1")
    assert table.kinds(0) == {Show, Decline}
    assert table.play(0, Show).events == [LineShown(0, COLOURS)]
    assert (table.view.line, table.wait.share, table.wait.fleeting) == (COLOURS, 3.5, True)
    assert (table.expire().view.line, table.view.active) == ((None,) * 7, 1)


@pytest.mark.parametrize("white", ["white sun", "white leprechaun"])
def test_r12_a_declined_white_card_is_laid_and_does_nothing(white):
    table = Position(f"{white}, red 1").play(0, Decline)
    assert (table.view.seats[0].whites, table.view.active) == (cards(white), 1)
    assert table.match.face_up().line == COLOURS
