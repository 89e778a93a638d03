from itertools import pairwise
from random import Random

import pytest

from engine.game import Outcome
from engine.rainbow import GAME
from engine.rainbow.actions import Believe, Bluff, Challenge
from engine.rainbow.cards import COLOURS, RainbowOptions
from engine.rainbow.events import LineShown, Revealed, Shuffled, Swapped, TurnBegan
from engine.rainbow.memory import Attention, Memory
from engine.simulate import standings
from tests.engine.playthrough import play_matches
from tests.engine.rainbow.position import BLUE, GREEN, RED, Position, card, dealt


def memory_of(*events, **lapses):
    perfect = {"notices": 1, "glimpses": 1, "follows": 1, "forgets": 0}
    memory = Memory(Attention(**perfect | lapses), 7, Random(0))
    for event in events:
        memory.take_in(event)
    return memory


def choices(level, table, seat, *seen):
    """What a hundred bots that saw these events do here."""
    bots = [GAME.bot(level, RainbowOptions(), seat, Random(seed)) for seed in range(100)]
    view, legal = table.match.view(seat), table.match.legal(seat)
    for bot in bots:
        bot.observe(view, seen)
    return [bot.choose(view, legal) for bot in bots]


SAW_RED = Revealed(RED, "red", right=False)


def test_a_card_that_was_seen_is_remembered_and_ruled_out_for_other_colours():
    memory = memory_of(SAW_RED)
    assert memory.candidates("red") == [RED]
    assert memory.candidates("blue") == list(range(6))


def test_a_swap_that_was_not_followed_misleads_until_the_card_is_seen_again():
    swap = Swapped(0, (RED, BLUE))
    assert memory_of(SAW_RED, swap).candidates("red") == [BLUE]
    assert memory_of(SAW_RED, swap, follows=0).candidates("red") == [RED]
    corrected = memory_of(SAW_RED, swap, Revealed(RED, "blue", right=False), follows=0)
    assert RED not in corrected.candidates("red")


def test_shuffles_and_time_wipe_the_memory():
    assert memory_of(LineShown(0, COLOURS)).share_known == 1
    assert memory_of(LineShown(0, COLOURS), Shuffled(0)).share_known == 0
    assert memory_of(SAW_RED, TurnBegan(0, card("red 1")), forgets=1).share_known == 0


def test_a_master_challenges_a_lie_and_believes_the_truth():
    for place, answer in ((GREEN, Challenge), (RED, Believe)):
        table = Position("red 1", won={0: "blue 1"}).play(0, Bluff, place)
        assert {type(each) for each in choices("master", table, 1, SAW_RED)} == {answer}


def test_each_level_bluffs_and_the_better_ones_find_the_colour_more_often():
    table = Position("red 1", won={0: "blue 1"})
    found = []
    for level in ("easy", "hard", "master"):
        guesses = choices(level, table, 0, SAW_RED)
        assert any(isinstance(guess, Bluff) for guess in guesses)
        found.append(sum(guess.place == RED for guess in guesses))
    assert found[0] < found[1] < found[2] == 100


def test_stand_ins_with_no_memory_still_finish_a_round():
    match, _ = dealt(3, target=1, bluffing=False)
    for step in range(2000):
        if isinstance(wait := match.waiting(), Outcome):
            break
        if (seat := wait.mover) is None:
            match.expire()
        else:
            stand_in = GAME.bot("normal", match.state.options, seat, Random(step))
            match.apply(seat, stand_in.choose(match.view(seat), match.legal(seat)))
    assert match.rounds()


def test_the_easiest_bot_beats_random_play():
    played = list(play_matches(GAME, RainbowOptions(), ["easy", "random"], 60, seed=1))
    assert standings(played, 2)[0].low > 0.55


@pytest.mark.parametrize(("below", "above"), list(pairwise(GAME.levels)))
def test_each_level_beats_the_one_below_without_being_a_wall(below, above):
    played = list(play_matches(GAME, RainbowOptions(), [above, below], 150, seed=1))
    standing = standings(played, 2)[0]
    assert standing.low > 0.55
    assert standing.high < 0.9
