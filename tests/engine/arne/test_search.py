import pickle
from collections import Counter
from random import Random

import pytest

from engine.arne import GAME, views
from engine.arne.bots.knowledge import Knowledge
from engine.arne.bots.search import candidates, estimate
from engine.arne.bots.searching import EFFORTS, Effort
from engine.arne.bots.tactics import Tactics
from engine.game import told_to
from engine.simulate import best_choice, standings
from tests.engine.arne import kit
from tests.engine.arne.position import position
from tests.engine.playthrough import Playthrough, play_matches


def knowledge_of(table, seat):
    knowledge = Knowledge(GAME.options(), seat)
    knowledge.observe(table.match.view(seat), [])
    return knowledge


@pytest.mark.parametrize(("options", "players"), kit.CASES)
def test_a_seat_knows_only_what_is_true_and_its_redeals_look_the_same(options, players):
    play = Playthrough(GAME, options, players, 7)
    knowledge = Knowledge(play.options, 0)
    for _ in play.steps():
        real = play.match.state
        knowledge.observe(play.match.view(0), told_to(0, play.happenings))
        if real.phase == "scores":
            continue
        for seat, held in knowledge.held.items():
            assert Counter(held) <= Counter(real.hands[seat])
        twin = knowledge.redeal(Random(1))
        assert views.public(twin, play.options.rounds) == play.match.public()
        assert (twin.hands[0], twin.regular) == (real.hands[0], real.regular) or real.lap
        hidden = [Counter(sum(each.hands, each.draw_pile)) for each in (twin, real)]
        assert hidden[0] == hidden[1]


def test_it_remembers_the_hand_that_it_passed_and_the_card_that_was_stolen():
    table = position(["pass_hands thief crash", "lock"])
    knowledge = knowledge_of(table, 0)
    for seat, kind in (0, "pass_hands"), (1, "steal_discard"):
        table.play(seat, kind)
        knowledge.observe(table.match.view(0), table.told(0))
    assert sorted(knowledge.held[1]) == ["crash", "pass_hands"]


def test_a_move_that_takes_the_lead_at_the_end_is_rated_above_passing():
    table = position(["", "crash"], {"red": "red_500, red_50", "blue": "blue_200"}, "", "red_50")
    table.play(0, "end_turn")
    table.expire()
    knowledge = knowledge_of(table, 1)
    moves = [table.aim(1, "crash", on="red_500"), table.aim(1, "pass")]
    crash, nothing = estimate(knowledge, moves, range(20), 0)
    assert sum(crash) > 10
    assert sum(nothing) == 0


def test_more_samples_extend_the_same_estimate():
    table = position(["red_50", "crash thief"], {"red": "red_200"}, "blue_500", "red_50 " * 5)
    knowledge = knowledge_of(table, 1)
    moves = candidates(knowledge, table.match.legal(1))
    assert None in moves
    whole, end = (estimate(knowledge, moves, each, "a") for each in (range(12), range(8, 12)))
    assert [row[8:] for row in whole] == end
    assert len({tuple(row) for row in whole}) > 1


@pytest.mark.parametrize(("options", "players"), kit.CASES[::3])
def test_redealing_what_a_master_cannot_know_changes_none_of_its_choices(
    options, players, monkeypatch
):
    monkeypatch.setitem(EFFORTS, "master", Effort(draw_pile=8, moves=3, deals=(2, 4)))
    play, rng, searches = Playthrough(GAME, options, players, 3), Random(0), 0
    bot = GAME.bot("master", play.options, 0, Random(1))
    for _ in play.steps():
        bot.observe(play.match.view(0), told_to(0, play.happenings))
        if not play.match.legal(0):
            continue
        real, twin = play.match, pickle.loads(pickle.dumps(play.match))
        kit.redeal(twin, 0, rng)
        mover = real.waiting().mover == 0
        first, second = (
            best_choice(pickle.loads(pickle.dumps(bot)), each.view(0), each.legal(0), mover=mover)
            for each in (real, twin)
        )
        assert first == second
        assert first in real.legal(0) or (first is None and not mover)
        # The tactics are handed whole rounds in a playout, and must not peek there either.
        assert Tactics(real.state).choose(0) == Tactics(twin.state).choose(0)
        searches += mover and bot.ponder(real.view(0), real.legal(0)) is not None
    assert searches


@pytest.mark.parametrize("variant", ["standard", "minimum"])
def test_the_tactics_beat_hard_even_without_a_search(variant, monkeypatch):
    monkeypatch.setitem(EFFORTS, "expert", Effort(draw_pile=-1, moves=1, deals=()))
    played = list(play_matches(GAME, GAME.options(variant=variant), ["expert", "hard"], 120, 1))
    assert standings(played, 2)[0].low > 0.5
