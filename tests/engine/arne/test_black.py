import pytest

from tests.engine.arne.position import position


def test_a_black_card_is_not_the_turns_white_card():
    table = position(["red_50 blue_minus", ""])
    assert table.match.out_of_turn(table.play(0, "minus"))
    assert table.kinds(0) == {"lay"}


@pytest.mark.parametrize("variant", ["standard", "minimum"])
def test_a17_a_minus_goes_on_the_row_of_its_colour_whoever_owns_it(variant):
    table = position(["", "red_minus blue_minus"], variant=variant)
    table.play(1, "minus", card="red_minus")
    table.play(1, "minus", card="blue_minus")
    assert (table.score("red"), table.score("blue")) == (-200, -200)


@pytest.mark.parametrize(
    ("variant", "card", "rows"),
    [
        ("standard", "blue_500", ["red"]),
        ("standard", "red_500", []),
        ("standard", "red_minus", ["blue", "green"]),
        ("standard", "blue_minus", ["green"]),
        ("minimum", "red_x2", ["blue", "green"]),
        ("minimum", "blue_500", ["green"]),
        ("minimum", "blue_minus", ["red"]),
        ("minimum", "red_minus", []),
        ("standard", "triple", []),
    ],
)
def test_a18_where_a_chameleon_may_aim(variant, card, rows):
    table = position([f"chameleon {card}", "", ""], variant=variant)
    assert [aim.row for aim in table.offered(0, "chameleon")] == rows


def test_a18_the_pair_is_one_play_out_of_turn():
    table = position(["", "chameleon red_1000"])
    table.play(1, "chameleon")
    assert (table.row("blue"), table.hand(1)) == ("red_1000+chameleon", "")


def test_a19_a_thief_takes_the_top_discard_and_shields_the_rest():
    table = position(["thief", "thief"], discards="red_500 blue_1000")
    table.play(1, "steal_discard")
    assert (table.hand(1), table.public.discards) == ("blue_1000", ("red_500", "thief"))
    assert table.match.private(0).idle == {"thief": "nothing_to_steal"}


def test_a19_an_empty_pile_is_no_target():
    assert position(["", "thief"]).kinds(1) == set()


def test_a20_a_thief_moves_the_whole_stack_even_if_locked():
    table = position(["", "thief", ""], {"red": "green_500+chameleon+triple+crash+lock, red_50"})
    table.play(1, "steal_stack")
    assert table.row("blue") == "green_500+chameleon+triple+crash+lock"
    assert (table.row("red"), table.public.discards) == ("red_50", ("thief",))


def test_a20_on_its_own_colour_a_stack_loses_its_chameleon_for_good():
    table = position(["thief", "thief"], {"red": "blue_500+chameleon"})
    table.play(1, "steal_stack")
    assert (table.row("blue"), table.public.discards) == ("blue_500", ("chameleon", "thief"))
    assert table.kinds(0) == {"end_turn"}


@pytest.mark.parametrize(
    ("variant", "row", "card", "to"),
    [
        ("standard", "red", "green_500", []),
        ("standard", "red", "green_minus", ["blue", "green"]),
        ("standard", "blue", "red_minus", ["green"]),
        ("minimum", "red", "green_500", ["blue", "green"]),
        ("minimum", "blue", "green_minus", ["red"]),
    ],
)
def test_a20_where_a_thief_may_take_a_stack(variant, row, card, to):
    table = position(["thief", "", ""], {row: f"{card}+chameleon"}, variant=variant)
    assert [aim.to_row for aim in table.offered(0, "steal_stack")] == to


def test_a21_crash_cancels_a_whole_value_stack_once():
    rows = {"red": "red_500+triple, red_minus, red_50+crash+lock", "blue": "blue_x2, blue_50+crash"}
    table = position(["", "crash"], rows)
    assert [aim.stack for aim in table.offered(1, "crash")] == [1, 4]
    table.play(1, "crash", on="red_500")
    assert table.score("red") == -150


def test_a22_lock_repairs_a_crash_or_cancels_a_minus():
    rows = {"red": "red_500+crash, red_50, red_100+crash+lock", "blue": "blue_minus+triple"}
    table = position(["", "lock lock"], rows)
    assert [aim.stack for aim in table.offered(1, "lock")] == [1, 4]
    table.play(1, "lock", on="red_500")
    table.play(1, "lock", on="blue_minus")
    assert (table.score("red"), table.score("blue")) == (650, 0)


def next_players(table, count):
    seats = []
    for _ in range(count):
        table.finish_turn()
        seats.append(table.public.active)
    return seats


def test_a23_stops_are_served_in_order_and_nobody_is_skipped():
    table = position(["stop", "", "stop"])
    table.play(2, "stop")
    table.play(0, "stop")
    assert (table.public.owed, table.public.discards) == ((2, 0), ("stop", "stop"))
    assert next_players(table, 4) == [2, 0, 1, 2]


def test_a23_who_plays_next_is_settled_when_the_window_closes():
    table = position(["", "", "stop reverse", ""])
    table.play(0, "end_turn")
    table.play(2, "stop")
    table.expire()
    assert table.public.active == 2
    table.play(2, "reverse")
    assert next_players(table, 2) == [3, 2]


def test_a24_reverse_flips_the_direction():
    table = position(["", "reverse reverse", ""])
    table.play(1, "reverse")
    assert next_players(table, 2) == [2, 1]
    table.play(1, "reverse")
    assert next_players(table, 1) == [2]
    assert table.public.discards.count("reverse") == 2
