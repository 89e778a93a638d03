"""Two players aim at the same moment. Whichever play is applied first, the other must be safe."""

import pytest

from tests.engine.arne.position import position


def test_two_thieves_on_one_card():
    table = position(["", "thief", "thief"], discards="red_50 red_1000")
    slower = table.aim(2, "steal_discard")
    table.play(1, "steal_discard")
    assert table.refusal(2, slower) == "discard_changed"


def test_the_slower_thief_cannot_take_the_stack_from_the_quicker():
    table = position(["", "thief", "thief", ""], {"red": "yellow_1000+chameleon"})
    slower = table.aim(2, "steal_stack")
    table.play(1, "steal_stack")
    assert table.refusal(2, slower) == "stack_changed"


def test_a_crash_overtaken_by_change_chairs_cannot_hit_its_own_player():
    table = position(["change_chairs", "crash red_minus"], {"red": "red_1000"})
    crash, minus = table.aim(1, "crash"), table.aim(1, "minus")
    table.play(0, "change_chairs")
    assert table.refusal(1, crash) == table.refusal(1, minus) == "row_changed_owner"


def test_change_chairs_stands_after_a_crash():
    table = position(["change_chairs", "crash"], {"red": "red_1000"})
    chairs = table.aim(0, "change_chairs")
    table.play(1, "crash")
    assert chairs in table.match.legal(0)


def test_a_thief_overtaken_by_the_next_discard_does_not_get_even_its_twin():
    table = position(["blue_50", "thief"], discards="blue_50")
    thief = table.aim(1, "steal_discard")
    table.play(0, "discard")
    assert table.refusal(1, thief) == "discard_changed"


def test_the_next_white_card_stands_after_a_thief():
    table = position(["blue_50", "thief"], discards="blue_500")
    white = table.aim(0, "discard")
    table.play(1, "steal_discard")
    assert white in table.match.legal(0)


def test_two_stops_both_stand_in_their_order():
    table = position(["", "stop", "stop"])
    slower = table.aim(1, "stop")
    table.play(2, "stop")
    table.apply(1, slower)
    assert table.public.owed == (2, 1)


@pytest.mark.parametrize("quicker", [1, 2])
def test_crash_against_thief(quicker):
    table = position(["", "crash", "thief"], {"red": "blue_1000+chameleon"})
    aims = {1: table.aim(1, "crash"), 2: table.aim(2, "steal_stack")}
    table.apply(quicker, aims.pop(quicker))
    assert table.refusal(*aims.popitem()) == "stack_changed"


def test_a_triple_is_not_wasted_on_a_stack_that_has_just_crashed():
    table = position(["triple", "crash"], {"red": "red_1000"})
    triple = table.aim(0, "triple")
    table.play(1, "crash")
    assert table.refusal(0, triple) == "stack_changed"


@pytest.mark.parametrize(("kind", "stack"), [("crash", "red_50"), ("lock", "red_50+crash")])
def test_two_marks_on_one_stack(kind, stack):
    table = position(["", kind, kind], {"red": stack})
    slower = table.aim(2, kind)
    table.play(1, kind)
    assert table.refusal(2, slower) == "stack_changed"


def test_black_cards_still_stand_once_a_window_has_closed():
    table = position(["blue_500", "thief crash stop"], {"red": "red_50"})
    table.play(0, "discard")
    aimed = table.match.legal(1)
    table.expire()
    assert len(aimed) == 3
    assert set(aimed) < set(table.match.legal(1))


def test_but_not_once_the_last_window_has():
    table = position(["blue_500", "", "thief crash stop"], {"red": "red_50"}, draw_pile="red_50")
    table.play(0, "discard")
    aimed = table.match.legal(2)
    table.expire()
    assert [table.refusal(2, action) for action in aimed] == ["last_lap_in_order"] * 3


def test_nor_in_the_next_round():
    table = position(["stop", ""], draw_pile="red_50", rounds=2)
    stop = table.aim(0, "stop")
    table.finish_turn()
    table.pass_the_last_lap()
    table.expire()
    table.match.state.receive(0, ["stop"])
    assert table.refusal(0, stop) == "round_over"


@pytest.mark.parametrize("kind", ["stop", "reverse", "chameleon"])
def test_a_double_tap_does_not_play_a_second_copy_but_a_new_tap_does(kind):
    table = position(["", f"{kind} {kind} red_50 red_50", ""])
    assert table.refusal(1, table.play(1, kind)) == "already_played"
    table.play(1, kind)
    assert kind not in table.hand(1)


def test_a_double_tap_does_not_reach_into_an_extra_turn():
    table = position(["red_50 red_50 stop", ""])
    table.play(0, "stop")
    lay = table.play(0, "lay")
    table.expire()
    assert table.refusal(0, lay) == "turn_over"


def test_a_volley_aimed_all_at_once_stands_whole():
    hand = "red_500 red_1000 chameleon chameleon red_minus thief crash lock stop reverse"
    table = position(["", hand, ""], {"red": "red_200", "blue": "blue_50+crash"}, "green_50")
    volley = [table.aim(1, "chameleon", card=card) for card in ("red_500", "red_1000")]
    for kind in ("steal_discard", "minus", "crash", "lock", "stop", "reverse"):
        volley.append(table.aim(1, kind))
    for action in volley:
        table.apply(1, action)
    assert table.hand(1) == "green_50"
