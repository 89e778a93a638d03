import pytest

from engine.game import Outcome
from engine.rainbow.actions import Bluff, Challenge, Give
from engine.rainbow.events import MatchWon
from engine.rainbow.state import Score
from tests.engine.rainbow.position import BLUE, FILLER, RED, Position, cards


@pytest.mark.parametrize("last", ["red 1", "red 1 clover", "red 1 leprechaun"])
def test_r14_winning_the_last_card_ends_the_round_and_offers_no_power(last):
    table = Position(last).guess(RED)
    assert (table.wait.name, table.wait.setting, table.wait.skippable) == (
        "round",
        "round_ms",
        True,
    )
    assert table.view.sheet.finisher == 0


@pytest.mark.parametrize("last", ["white sun", "white leprechaun", "white liqueur"])
def test_r14_a_white_last_card_ends_the_round_and_offers_no_power(last):
    table = Position(last)
    assert table.kinds(0) == set()
    assert table.expire().wait.name == "round"


def test_r14_giving_the_last_card_away_ends_the_round():
    table = Position("red 1 clover, blue 1").guess(RED).play(0, Give, 1)
    assert table.match.rounds() == [(6, 0)]


def test_r14_a_missed_last_card_goes_back_and_play_goes_on():
    table = Position("red 1").guess(BLUE)
    assert (table.pile(0), table.wait.mover) == (cards("red 1"), 1)


def test_r14_a_last_cauldron_still_collects():
    assert Position("white cauldron", won={1: "blue 3"}).expire().match.rounds() == [(8, 0)]


def test_r14_a_forfeit_on_the_last_card_is_still_paid():
    table = Position("red 1", won={0: "blue 2", 1: "blue 3"})
    assert table.play(0, Bluff, RED).play(1, Challenge).expire().match.rounds() == [(11, 0)]


def test_r15_a_score_is_colour_gold_and_white_gold_and_five_for_the_finisher():
    won, whites = {0: "blue 2", 1: "blue 1"}, {0: "white clover", 1: "white liqueur"}
    table = Position("red 1", won=won, whites=whites).guess(RED)
    assert table.view.sheet.seats == (Score(3, 3, 5, 11), Score(1, -3, 0, -2))


def test_r15_with_richest_each_player_with_the_most_gold_gets_the_bonus():
    won = {1: "blue 3", 2: "blue 1, blue 2"}
    table = Position("red 1", FILLER, FILLER, won=won, round_bonus="richest").guess(RED)
    assert table.match.rounds() == [(1, 8, 8)]


def test_r16_rounds_add_up_and_reaching_the_target_alone_wins():
    table = Position("red 1", totals=(36, 41)).guess(RED)
    assert (table.wait, table.events[-1]) == (Outcome((0,)), MatchWon(0, 42))
    assert table.kinds(0) == table.kinds(1) == set()


def test_r16_the_winner_need_not_be_the_finisher():
    assert Position("red 1", totals=(36, 41), won={1: "blue 2"}).guess(RED).wait == Outcome((1,))


@pytest.mark.parametrize("totals", [(35, 0), (40, 46)], ids=["one short", "tied at the top"])
def test_r16_otherwise_another_round_is_played(totals):
    assert Position("red 1", totals=totals).guess(RED).expire().view.round == 2


def test_r16_the_target_is_only_judged_when_a_round_ends():
    table = Position("red 3, red 1", totals=(41, 0)).guess(RED)
    assert (table.view.seats[0].running, table.wait.mover) == (44, 1)


def test_the_running_total_counts_a_finished_round_once():
    assert Position("red 3", totals=(10, 0)).guess(RED).view.seats[0].running == 18
