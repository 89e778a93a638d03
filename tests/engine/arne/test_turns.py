import pytest

from engine.arne.actions import Discard, EndTurn, Lay, Pass
from engine.arne.events import Drew, TurnStarted
from tests.engine.arne.position import dealt, position


def test_a4_a_turn_is_a_draw_and_one_white_card():
    table = position(["red_50 red_100", ""], draw_pile="blue_500 red_50")
    second = table.aim(0, "lay", card="red_100")
    table.play(0, "lay", card="red_50")
    assert table.refusal(0, second) == "turn_over"
    table.expire()
    assert table.told(1) == [TurnStarted(1, extra=False), Drew(1, 1, ("blue_500",))]
    assert table.hand(1) == "blue_500"


def test_a4_a_white_card_waits_for_its_turn():
    table = position(["red_50", "blue_50"])
    assert table.refusal(1, Lay(1, "blue_50")) == "not_your_turn"
    assert table.match.private(1).no_white == "not_your_turn"


def test_a5_a_playable_white_card_must_be_played():
    table = position(["pass_hands", ""])
    assert table.refusal(0, EndTurn(1)) == "must_play_white"
    assert table.refusal(0, Pass(1)) == "not_last_lap"
    assert table.refusal(0, Lay(1, "red_50")) == "not_in_hand"


def test_a5_with_no_white_card_black_ones_may_be_played_but_need_not():
    table = position(["stop", ""])
    assert table.kinds(0) == {"end_turn", "stop"}
    table.play(0, "end_turn")
    assert (table.wait.name, table.hand(0)) == ("window", "stop")


def test_a6_standard_lays_your_colour_and_discards_the_others():
    table = position(["red_50 blue_50", ""])
    assert table.match.legal(0) == (Lay(1, "red_50"), Discard(1, "blue_50"))
    assert table.refusal(0, Discard(1, "red_50")) == "must_lay"
    assert table.refusal(0, Lay(1, "blue_50")) == "must_discard"
    table.play(0, "discard")
    assert table.public.discards == ("blue_50",)


def test_a6_minimum_discards_your_colour_and_may_lay_an_opponents():
    table = position(["red_50 blue_50", ""], variant="minimum")
    assert table.match.legal(0) == (Discard(1, "red_50"), Lay(1, "blue_50"), Discard(1, "blue_50"))
    table.play(0, "lay")
    assert table.row("blue") == "blue_50"


def test_a7_a_stack_carries_one_of_each_mark_and_no_more():
    table = position(["blue_500 triple triple chameleon crash crash lock lock", ""])
    for kind in ("chameleon", "crash", "lock"):
        table.play(0, kind)
    assert table.kinds(0) == {"triple"}
    table.play(0, "triple")
    table.expire()
    table.finish_turn()
    assert table.row("red") == "blue_500+chameleon+triple+crash+lock"
    assert table.kinds(0) == {"discard"}


def test_a8_there_is_no_window_before_the_first_turn():
    assert dealt(2).wait.name == "turn"


def test_a8_the_window_is_the_same_whatever_anyone_holds():
    armed, unarmed = position(["red_50", "crash"]), position(["red_50", "blue_50"])
    for table in (armed, unarmed):
        table.play(0, "lay")
    assert armed.wait == unarmed.wait
    assert (armed.wait.name, armed.wait.mover, armed.wait.contenders) == ("window", None, (1,))
    assert (armed.kinds(1), unarmed.kinds(1)) == ({"crash"}, set())


def test_a8_a_black_card_starts_a_window_again_but_not_a_turn():
    table = position(["red_50", "stop crash"])
    turn = table.wait
    table.play(1, "stop")
    assert table.wait.id == turn.id
    table.play(0, "lay")
    window = table.wait
    table.play(1, "crash")
    assert table.wait.id != window.id
    assert (table.wait.name, table.wait.share) == ("window", 1)


@pytest.mark.parametrize(
    ("card", "share"),
    [
        *((card, 1 / 3) for card in ("red_1000", "blue_200", "triple", "lock")),
        *((card, 1) for card in ("blue_500", "blue_1000", "blue_x2", "take_one", "draw_three")),
    ],
)
def test_a8_the_window_is_longer_after_a_discard_worth_stealing(card, share):
    table = position([card, ""], rows={"red": "red_50"})
    table.apply(0, table.match.legal(0)[0])
    assert (table.wait.setting, table.wait.share) == ("react_ms", share)


def test_a8_the_window_before_the_last_draw_is_twice_as_long():
    table = position(["red_50", "crash"], draw_pile="red_50")
    table.play(0, "lay")
    assert (table.wait.share, table.public.last_chance) == (2, True)
    table.play(1, "crash")
    assert table.wait.share == 2
