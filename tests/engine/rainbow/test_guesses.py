import pytest

from engine.rainbow.actions import Believe, Bluff, Challenge, Honest
from engine.rainbow.events import Forfeited, Guessed, Revealed, Won
from engine.rainbow.reasons import Why
from tests.engine.rainbow.position import BLUE, FILLER, GREEN, RED, Position, card, cards


def bluff(place, won=None):
    """Seat 0 of three says that red lies here."""
    won = won or {0: "blue 1, blue 2", 1: "orange 1, orange 3 clover"}
    return Position("red 2, violet 1", FILLER, FILLER, won=won).play(0, Bluff, place)


def test_r4_a_card_is_face_up_for_a_moment_in_which_nobody_acts():
    table = Position("red 2, violet 1").play(0, Honest, BLUE)
    assert table.events == [Guessed(0, BLUE), Revealed(BLUE, "blue", right=False)]
    assert table.view.line == (None, None, "blue", None, None, None, None)
    assert (table.wait.setting, table.wait.fleeting) == ("reveal_ms", True)
    assert table.kinds(0) == table.kinds(1) == set()
    with table.refused(Why.NO_GUESS_DUE):
        table.play(0, Honest, RED)
    assert table.expire().view.line == (None,) * 7
    assert table.match.face_up().line[BLUE] == "blue"


def test_r5_a_match_wins_the_card():
    table = Position("red 2, violet 1").guess(RED)
    assert (table.won(0), table.pile(0)) == (cards("red 2"), cards("violet 1"))


def test_r5_a_miss_puts_the_card_under_the_pile():
    table = Position("red 2 clover, violet 1").guess(BLUE)
    assert (table.won(0), table.pile(0)) == ((), cards("violet 1, red 2 clover"))
    assert table.view.active == 1


@pytest.mark.parametrize("place", [-1, 7])
def test_a_guess_outside_the_line_is_refused(place):
    table = Position(FILLER)
    with table.refused(Why.NO_SUCH_PLACE):
        table.play(0, Honest, place)


def test_r6_a_bluff_needs_a_won_colour_card():
    table = Position(FILLER, whites={0: "white clover"})
    assert table.kinds(0) == {Honest}
    with table.refused(Why.NOTHING_TO_STAKE):
        table.play(0, Bluff, RED)


def test_r6_a_card_received_as_a_forfeit_is_enough_to_bluff():
    table = bluff(BLUE, won={0: "blue 1"}).play(1, Challenge).expire()
    assert table.kinds(1) == {Honest, Bluff}
    assert table.guess(RED).guess(RED).kinds(0) == {Honest}


def test_r6_bluffing_can_be_turned_off():
    table = Position(FILLER, won={0: "blue 1"}, bluffing=False)
    with table.refused(Why.BLUFFING_OFF):
        table.play(0, Bluff, RED)


def test_r6_a_bluff_only_points_and_opens_a_window_for_every_opponent():
    table = bluff(BLUE)
    assert (table.view.place, table.view.line) == (BLUE, (None,) * 7)
    assert (table.wait.setting, table.wait.mover) == ("challenge_ms", None)
    assert table.kinds(1) == table.kinds(2) == {Challenge, Believe}
    assert all(map(table.match.out_of_turn, table.match.legal(1)))
    with table.refused(Why.OWN_CLAIM):
        table.play(0, Challenge)


def test_r6_believing_is_for_good_and_changes_nothing_for_the_others():
    table = bluff(BLUE)
    window, choices = table.wait.id, table.match.legal(2)
    table.play(1, Believe)
    assert (table.wait.id, table.wait.contenders, table.match.legal(2)) == (window, (2,), choices)
    with table.refused(Why.ALREADY_BELIEVED):
        table.play(1, Challenge)


def test_r6_the_window_closes_when_all_believe():
    table = bluff(BLUE).play(2, Believe).play(1, Believe)
    assert Won(0, card("red 2"), unchallenged=True) in table.events


@pytest.mark.parametrize("place", [RED, BLUE])
def test_r7_an_unchallenged_bluff_wins_true_or_not(place):
    table = bluff(place).expire()
    assert table.won(0) == cards("blue 1, blue 2, red 2")
    assert table.view.bluffs is None


def test_r8_a_caught_liar_forfeits_and_misses():
    table = bluff(BLUE).play(1, Challenge)
    assert (table.view.line[BLUE], table.view.right, table.view.challenger) == ("blue", False, 1)
    assert table.expire().events[0] == Forfeited(0, 1, card("blue 2"))
    assert (table.won(0), table.pile(0)) == (cards("blue 1"), cards("violet 1, red 2"))


def test_r8_a_wrong_challenger_forfeits_and_then_the_card_is_won():
    table = bluff(RED).play(1, Challenge).expire()
    assert table.won(0) == cards("blue 1, blue 2, orange 3 clover, red 2")
    assert table.won(1) == cards("orange 1")


def test_r8_a_wrong_challenger_with_no_won_card_pays_nothing():
    table = bluff(RED).play(2, Challenge).expire()
    assert (table.won(0), table.won(2)) == (cards("blue 1, blue 2, red 2"), ())


def test_r8_only_the_first_challenger_counts():
    table = bluff(RED).play(2, Challenge)
    with table.refused(Why.NO_CLAIM):
        table.play(1, Challenge)
    assert table.expire().won(1) == cards("orange 1, orange 3 clover")


def test_r8_a_late_challenge_never_hits_the_next_claim():
    table = bluff(BLUE)
    late = Challenge(table.view.turn)
    table.expire().play(1, Bluff, GREEN)
    with table.refused(Why.TURN_OVER):
        table.match.apply(2, late)


def test_r9_a_card_received_goes_on_top_and_triggers_no_power():
    table = bluff(BLUE, won={0: "blue 3 clover", 1: "orange 1"}).play(1, Challenge).expire()
    assert table.won(1) == cards("orange 1, blue 3 clover")
    assert table.wait.name == "turn"


def test_r9_white_cards_never_change_hands():
    table = Position("white cauldron, red 1", whites={1: "white clover"})
    assert (table.view.seats[1].whites, table.won(0)) == (cards("white clover"), ())
