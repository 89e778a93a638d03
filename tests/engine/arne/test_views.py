import msgspec

from engine.arne import GAME
from engine.arne.events import Drew
from engine.arne.rules.offers import offers
from engine.arne.state import Ask
from engine.arne.views import private
from tests.engine.arne.position import position
from tests.engine.playthrough import Playthrough


def test_a30_what_is_public():
    table = position(["ask_colour lock", "stop", "red_50 red_50"], {"blue": "blue_100"})
    table.play(1, "stop")
    table.play(0, "ask_colour", opponent=2, colour="red")
    public = table.public
    assert (public.hands, public.draw_pile) == ((1, 0, 2), 12)
    assert (public.active, public.mover, public.direction, public.owed) == (0, 2, 1, (1,))
    assert (public.ask, public.discards) == (Ask(2, "red"), ("stop", "ask_colour"))
    assert [row.score for row in public.rows] == [0, 100, 0]


def test_a30_a_hand_is_its_holders_alone_and_nobody_sees_the_draw_pile():
    table = position(["red_1000", "blue_500"], draw_pile="red_x2 red_x2")
    hidden = ("red_1000", "blue_500", "red_x2")
    for viewer, own in ((0, ["red_1000"]), (1, ["blue_500"]), (None, [])):
        sent = msgspec.json.encode(table.match.view(viewer)).decode()
        assert [card for card in hidden if card in sent] == own


def test_a30_others_learn_only_how_many_cards_were_drawn():
    table = position(["draw_three", ""])
    table.play(0, "draw_three")
    assert table.told(1)[-1] == table.told(None)[-1] == Drew(0, 3)


def test_a_hand_is_in_the_same_order_however_its_cards_came():
    table = position(["thief red_minus take_one blue_50 red_x2 red_1000 red_200", ""])
    assert table.hand(0) == "red_200 red_1000 red_x2 blue_50 take_one red_minus thief"


def test_a_replay_can_show_every_card():
    hidden = position(["lock", "crash"], draw_pile="stop thief").match.face_up()
    assert (hidden.hands, hidden.draw_pile) == ((("lock",), ("crash",)), ("thief", "stop"))


def test_offers_that_are_kept_from_one_step_to_the_next_equal_fresh_ones():
    for seed in range(6):
        play = Playthrough(GAME, {"rounds": 2}, 4, seed)
        for _ in play.steps():
            for seat in play.seats:
                fresh = offers(play.match.state, seat)
                assert play.match.legal(seat) == fresh.actions
                assert play.match.private(seat) == private(play.match.state.hands[seat], fresh)
