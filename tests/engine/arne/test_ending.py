import pytest

from engine.arne.actions import Lay, Pass, Stop
from engine.game import Outcome
from tests.engine.arne.position import position


def last_lap(hands, rows=None, **options):
    """Seat 0 ends its turn, and seat 1 draws the last card."""
    table = position(hands, rows, draw_pile="blue_50", **options)
    table.finish_turn()
    return table


def test_a25_the_last_draw_stops_that_turn():
    table = last_lap(["", ""])
    assert (table.public.phase, table.hand(1)) == ("last_lap", "blue_50")
    assert table.refusal(1, Lay(table.public.turn, "blue_50")) == "last_lap_black_only"


def test_a25_a14_draw_three_takes_what_is_left_and_extra_turns_are_lost():
    table = position(["draw_three", "stop"], draw_pile="red_50 red_100")
    table.play(1, "stop")
    table.play(0, "draw_three")
    assert table.hand(0) == "red_50 red_100"
    assert (table.public.lap, table.public.owed) == ((0, 1), ())


def test_a26_everyone_is_asked_in_order_for_one_black_card():
    table = last_lap(["crash", "chameleon red_500 crash", ""], {"red": "red_50"})
    assert table.wait.contenders == (1,)
    assert table.refusal(0, Pass(table.public.turn)) == "last_lap_in_order"
    assert not table.match.out_of_turn(table.aim(1, "chameleon"))
    table.play(1, "chameleon")
    assert (table.kinds(0), table.kinds(1), table.kinds(2)) == (set(), set(), {"pass"})
    table.play(2, "pass")
    table.play(0, "crash", on="red_500")
    assert table.match.rounds() == ((50, 0, 0),)


def test_a26_the_lap_follows_the_direction_of_play():
    table = position(["reverse", "", ""], draw_pile="blue_50")
    table.play(0, "reverse")
    table.finish_turn()
    assert table.public.lap == (2, 1, 0)


def test_a26_stop_and_reverse_are_not_offered():
    table = last_lap(["", "stop reverse", ""])
    assert table.kinds(1) == {"pass"}
    assert table.refusal(1, Stop(round=1, nth=1)) == "useless_in_last_lap"


def test_a27_cards_in_hand_count_for_nothing():
    table = last_lap(["red_minus", "blue_1000"])
    table.pass_the_last_lap()
    assert table.match.rounds() == ((0, 0),)


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("red_500, red_100+triple, red_minus", 600),
        ("red_1000+crash, red_200, red_x2", 400),
        ("red_1000+triple+crash+lock, red_x2+triple", 18_000),
        ("red_50, red_minus+triple, red_x2", -1100),
        ("red_200, red_minus+lock, red_x2+crash", 200),
        ("red_100, red_x2, blue_x2+chameleon", 400),
        ("red_x2", 0),
    ],
)
def test_a28_what_a_row_scores(row, score):
    (red, _) = position(["", ""], {"red": row}).public.rows
    assert red.score == red.points * red.factor == score


@pytest.mark.parametrize(("variant", "winners"), [("standard", (1,)), ("minimum", (0, 2))])
def test_a29_the_best_total_wins_and_equal_totals_share(variant, winners):
    table = last_lap(["", "", ""], {"blue": "blue_100"}, variant=variant)
    table.pass_the_last_lap()
    assert table.wait == Outcome(winners)


def test_a29_a_player_scores_the_row_that_they_own_at_the_end():
    table = last_lap(["change_chairs", ""], {"blue": "blue_1000"})
    table.pass_the_last_lap()
    assert table.match.rounds() == ((1000, 0),)


def test_a29_rounds_add_up():
    table = last_lap(["", ""], {"red": "red_1000"}, rounds=2)
    table.pass_the_last_lap()
    assert table.row("red") == "red_1000"
    table.expire()
    state = table.match.state
    state.hands, state.draw_pile = [[], ["blue_500"]], ["red_50"]
    table.finish_turn()
    table.pass_the_last_lap()
    assert table.match.rounds() == ((1000, 0), (0, 500))
    assert table.wait == Outcome((0,))
