from engine.rainbow.actions import Honest
from engine.rainbow.cards import COLOURS, ColourCard
from engine.rainbow.events import Collected, LineShown, RoundBegan, TurnBegan
from engine.rainbow.reasons import Why
from tests.engine.rainbow.position import BLUE, FILLER, RED, Position, card, cards, dealt


def test_r1_the_line_is_shuffled_face_down_and_the_rest_of_the_deck_stays_out():
    match, _ = dealt(3, cards=9)
    assert sorted(match.face_up().line) == sorted(COLOURS)
    assert match.public().line == (None,) * 7
    assert [seat.pile for seat in match.public().seats] == [8, 9, 9]
    assert len(match.state.aside) == 70 - 27
    assert len({dealt(seed=seed)[0].face_up().line for seed in range(5)}) == 5


def test_r1_colours_out_of_play_are_in_neither_the_line_nor_the_piles():
    hidden = dealt(7, colours=COLOURS[2:])[0].face_up()
    piled = {each.colour for pile in hidden.piles for each in pile if isinstance(each, ColourCard)}
    assert set(hidden.line) == piled == set(COLOURS[2:])


def test_r1_a_preview_shows_the_whole_line_before_the_first_turn():
    match, events = dealt(first=1, preview=True)
    line, wait = match.face_up().line, match.waiting()
    assert events == [RoundBegan(1, 1), LineShown(None, line)]
    assert (match.public().line, match.public().card) == (line, None)
    assert (wait.setting, wait.share, wait.fleeting) == ("reveal_ms", 3.5, True)
    assert match.expire()[0].seat == 1
    assert match.public().line == (None,) * 7


def test_r2_the_first_player_is_named_or_left_to_chance():
    assert dealt(4, first=2)[0].public().active == 2
    assert {dealt(3, first=None, seed=seed)[0].first for seed in range(20)} == {0, 1, 2}


def test_r2_play_goes_in_seat_order():
    table = Position(FILLER, FILLER, FILLER)
    assert [table.guess(RED).view.active for _ in range(4)] == [1, 2, 0, 1]
    with table.refused(Why.OTHERS_TURN):
        table.play(2, Honest, RED)


def test_r2_each_round_starts_one_seat_further_on_with_a_new_deal():
    table = Position("red 1", FILLER, FILLER).guess(RED).expire()
    assert table.events[0] == RoundBegan(2, 1)
    assert [seat.pile for seat in table.view.seats] == [7, 6, 7]
    assert table.won(0) == ()


def test_r3_the_top_card_is_turned_up_and_leaves_the_pile():
    table = Position("red 2, blue 1, blue 3")
    assert table.events == [TurnBegan(0, card("red 2"))]
    assert (table.view.card, table.view.seats[0].pile) == (card("red 2"), 2)
    assert (table.wait.mover, table.wait.setting, table.wait.share) == (0, "turn_ms", 1)


def test_a_turn_does_not_expire():
    table = Position(FILLER)
    with table.refused(Why.NOTHING_TO_EXPIRE):
        table.expire()


def test_r13_the_cauldron_takes_the_top_of_each_stack_in_seat_order():
    won = {0: "red 1, red 2", 1: "blue 1", 3: "orange 3 clover"}
    table = Position(FILLER, "white cauldron, red 1", FILLER, FILLER, won=won).guess(BLUE)
    assert table.events[-2:] == [
        Collected(1, 3, card("orange 3 clover")),
        Collected(1, 0, card("red 2")),
    ]
    assert table.won(1) == cards("blue 1, orange 3 clover, red 2")
    assert (table.won(0), table.won(3)) == (cards("red 1"), ())
    assert table.expire().view.active == 2


def test_r13_the_white_clover_and_the_liqueur_only_count():
    table = Position("white clover, red 1", "white liqueur, red 1")
    assert (table.wait.name, table.wait.setting, table.kinds(0)) == ("white", "reveal_ms", set())
    table.expire()
    assert [seat.gold for seat in table.view.seats] == [3, -3]
    assert table.expire().view.card == card("red 1")
