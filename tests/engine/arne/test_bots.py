from random import Random

import pytest

from engine.arne import GAME
from engine.simulate import play_matches, standings
from tests.engine.arne.position import position

CLOSING = "red_50 red_50"


def choice(table, seat, level="hard", seed=0):
    bot = GAME.bot(level, GAME.options(), seat, Random(seed))
    return bot.choose(table.match.view(seat), table.match.legal(seat))


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_steals_out_of_turn_and_never_crashes_itself(level):
    table = position(["", "thief crash"], {"blue": "blue_50"}, "blue_1000", CLOSING)
    choices = {choice(table, 1, level, seed) for seed in range(100)}
    assert choices - {None} == {table.aim(1, "steal_discard")}


def test_hard_saves_its_crash_for_the_end_and_then_takes_the_best_target():
    hands, rows = ["", "crash"], {"red": "red_500, red_x2, red_1000"}
    assert choice(position(hands, rows), 1) is None
    table = position(hands, rows, draw_pile=CLOSING)
    assert choice(table, 1) == table.aim(1, "crash", on="red_1000")


def test_in_minimum_it_crashes_its_own_row():
    rows = {"red": "red_1000", "blue": "blue_200"}
    table = position(["", "crash"], rows, draw_pile=CLOSING, variant="minimum")
    assert choice(table, 1) == table.aim(1, "crash", on="blue_200")


def test_it_gives_away_its_least_useful_cards():
    table = position(["ask_colour", "red_50 red_100 red_1000"])
    table.play(0, "ask_colour", colour="red")
    assert choice(table, 1).cards == ("red_50", "red_100")


@pytest.mark.parametrize("variant", ["standard", "minimum"])
def test_hard_beats_random_play(variant):
    played = list(play_matches(GAME, GAME.options(variant=variant), ["hard", "random"], 100, 1))
    assert standings(played, 2)[0].low > 0.65
