import pytest

from engine.rainbow.actions import Believe, Bluff, Challenge, Decline, Honest, Show, Swap
from engine.rainbow.state import Claim
from tests.engine.rainbow.position import BLUE, FILLER, GREEN, RED, Position, card


def everything_told(table):
    seats = range(len(table.view.seats))
    return table.view, table.events, table.wait, [table.match.legal(seat) for seat in seats]


def with_red_and_blue_exchanged(table):
    line = table.state.line
    line[RED], line[BLUE] = line[BLUE], line[RED]
    return table


def test_r17_players_and_spectators_know_the_same():
    match = Position("red 1, blue 1", won={1: "green 2"}).match
    assert match.view(0) == match.view(1) == match.view(None)


def test_r17_nobody_sees_the_piles():
    one, other = Position("red 1, blue 1", "red 2"), Position("red 1, white sun", "green 3")
    assert everything_told(one) == everything_told(other)


def test_r7_a_false_bluff_looks_exactly_like_a_true_one():
    def told(table):
        steps = [(0, Bluff, RED), (1, Believe), (0, Swap, GREEN)]
        return [everything_told(table.play(*step)) for step in steps]

    true, false = (Position("red 1 leprechaun, red 1", won={0: "blue 1"}) for _ in range(2))
    assert told(true) == told(with_red_and_blue_exchanged(false))


@pytest.mark.parametrize(
    "turn",
    [
        lambda table, red: table.guess(red).play(0, Decline),
        lambda table, red: table.guess(red).play(0, Swap, GREEN).expire(),
        lambda table, red: table.guess(RED + BLUE - red),
        lambda table, red: table.play(0, Bluff, red).expire().play(0, Decline),
        lambda table, red: table.play(0, Bluff, RED + BLUE - red).play(1, Challenge).expire(),
    ],
    ids=["found", "swapped", "missed", "believed", "caught"],
)
def test_r18_once_a_turn_has_ended_nothing_tells_which_place_it_was_about(turn):
    one, other = (Position("red 1 leprechaun, red 1", won={0: "blue 1"}) for _ in range(2))
    turn(one, RED)
    turn(with_red_and_blue_exchanged(other), BLUE)
    assert one.view.active == 1
    assert everything_told(one) == everything_told(other)


def test_r18_nothing_is_left_of_a_sun():
    one, other = Position("white sun, red 1"), Position("white sun, red 1")
    one.play(0, Show).expire()
    with_red_and_blue_exchanged(other).play(0, Show).expire()
    assert everything_told(one) == everything_told(other)


def test_r18_the_place_stays_marked_until_the_turn_ends():
    table = Position("red 1 clover, red 1").play(0, Honest, RED).expire()
    assert (table.view.place, table.view.line, table.view.right) == (RED, (None,) * 7, None)
    assert table.play(0, Decline).view.place is None


def test_r18_the_score_sheet_keeps_no_place():
    assert Position("red 1").guess(RED).view.place is None


def test_r18_the_bluffs_are_unmasked_only_when_the_match_is_over():
    table = Position("red 1, blue 2", FILLER, won={0: "red 3", 1: "red 3"}, target=1)
    table.play(0, Bluff, GREEN).expire().play(1, Bluff, RED).play(0, Challenge).expire()
    assert table.play(0, Bluff, BLUE).view.bluffs is None
    assert table.expire().view.bluffs == (
        Claim(1, 0, card("red 1"), true=False, challenger=None),
        Claim(1, 1, card("green 1"), true=False, challenger=0),
        Claim(1, 0, card("blue 2"), true=True, challenger=None),
    )
