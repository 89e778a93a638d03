from random import Random

import pytest

from engine.arne import GAME
from engine.simulate import standings
from tests.engine.arne.position import position
from tests.engine.playthrough import play_matches

CLOSING = "red_50 red_50"


def choices(table, seat, level="hard"):
    """All that a hundred bots do here, so that no test passes by the luck of one."""
    bots = [GAME.bot(level, GAME.options(), seat, Random(seed)) for seed in range(100)]
    return {bot.choose(table.match.view(seat), table.match.legal(seat)) for bot in bots}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_steals_out_of_turn_and_never_crashes_itself(level):
    table = position(["", "thief crash"], {"blue": "blue_50"}, "blue_1000", CLOSING)
    assert choices(table, 1, level) - {None} == {table.aim(1, "steal_discard")}


def test_hard_saves_its_crash_for_the_end_and_then_takes_the_best_target():
    hands, rows = ["", "crash"], {"red": "red_500, red_x2, red_1000"}
    assert choices(position(hands, rows), 1) == {None}
    table = position(hands, rows, draw_pile=CLOSING)
    assert choices(table, 1) == {table.aim(1, "crash", on="red_1000")}


def test_in_minimum_it_crashes_its_own_row():
    rows = {"red": "red_1000", "blue": "blue_200"}
    table = position(["", "crash"], rows, draw_pile=CLOSING, variant="minimum")
    assert choices(table, 1) == {table.aim(1, "crash", on="blue_200")}


def test_hard_steals_change_chairs_unless_no_turn_is_left_to_play_it():
    hands, rows = ["change_chairs", "thief crash"], {"blue": "blue_1000"}
    table = position(hands, rows, "change_chairs")
    assert choices(table, 1) == {table.aim(1, "steal_discard")}

    table = position(hands, rows, draw_pile="red_50")
    table.play(0, "change_chairs")
    table.expire()
    assert choices(table, 1) == {table.aim(1, "crash")}


@pytest.mark.parametrize(
    ("variant", "colour", "given"),
    [
        ("standard", "red", ("red_50", "red_100")),
        ("standard", "blue", ("blue_100", "blue_1000")),
        ("minimum", "blue", ("blue_50", "blue_100")),
    ],
    ids=["for the asker's row", "for its own row", "for its own row in minimum"],
)
def test_asked_for_a_colour_it_lays_what_suits_it_best(variant, colour, given):
    table = position(["ask_colour", f"{colour}_50 {colour}_100 {colour}_1000"], variant=variant)
    table.play(0, "ask_colour", colour=colour)
    assert choices(table, 1) == {table.aim(1, "give", cards=given)}


def test_asked_for_black_it_gives_away_its_least_useful_cards():
    table = position(["ask_black", "crash stop reverse"], draw_pile="red_50")
    table.play(0, "ask_black")
    assert choices(table, 1) == {table.aim(1, "give", cards=("stop", "reverse"))}


@pytest.mark.parametrize("variant", ["standard", "minimum"])
def test_hard_beats_random_play(variant):
    played = list(play_matches(GAME, GAME.options(variant=variant), ["hard", "random"], 100, 1))
    assert standings(played, 2)[0].low > 0.65
