"""Each lesson, played to its end, so that a change of rules cannot break one unseen."""

import msgspec
import pytest

from engine import games
from engine.game import Expire, Outcome, told_to
from engine.lesson import LEARNER, play_lesson


@pytest.mark.parametrize("game", [g for g in games.EDITIONS if g.lesson], ids=lambda g: g.name)
def test_a_lesson_is_a_whole_match_that_the_learner_wins(game):
    lesson = game.lesson
    options = msgspec.convert(msgspec.to_builtins(lesson.options), game.options)
    game.check(options, len(lesson.seating.colours))
    for match, _, step in play_lesson(game, lesson):
        assert step is None or step.action in (*match.legal(LEARNER), Expire())
    assert match.waiting() == Outcome((LEARNER,))
    assert all(seat != LEARNER for step in lesson.steps for seat, _ in step.then)


def match_at_the_end(game):
    *_, (match, _, _) = play_lesson(game, game.lesson)
    return match


def test_arne_teaches_laying_each_common_black_card_and_playing_out_of_turn():
    game = games.find("arne")
    movers = {
        step.action.__struct_config__.tag: match.waiting().mover
        for match, _, step in play_lesson(game, game.lesson)
        if step
    }
    assert {"lay", "minus", "chameleon", "steal_discard", "crash", "lock", "stop"} <= set(movers)
    assert movers["expire"] is None
    assert max(row.factor for row in match_at_the_end(game).public().rows) == 2
    assert movers["crash"] not in (LEARNER, None)


def test_rainbow_goes_as_its_words_say():
    game = games.find("rainbow")
    story = [
        f"{event['kind']} {event.get('card', event)['colour']}"
        for _, happenings, _ in play_lesson(game, game.lesson)
        for event in msgspec.to_builtins(told_to(LEARNER, happenings))
        if event["kind"] in ("revealed", "claimed", "won", "missed", "forfeited")
    ]
    assert story == [
        *("revealed blue", "missed yellow"),
        *("revealed yellow", "won yellow"),
        *("revealed blue", "won blue"),
        *("claimed red", "won red"),
        *("claimed green", "revealed blue", "forfeited yellow", "missed green"),
        *("revealed yellow", "won yellow"),
    ]
