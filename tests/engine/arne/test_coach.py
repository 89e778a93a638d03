"""ARNE's coach: which decisions it calls mistakes, and the reasons that it gives."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from engine.arne import GAME
from engine.arne.bots.knowledge import Knowledge
from engine.arne.coach import study
from engine.arne.coach.reasons import merit, why_better
from engine.coach import Chances, Moment, Remark, Study
from tests.engine.arne.position import position
from tests.support.coach import briefly

ROWS = {"red": "red_500", "blue": "blue_1000, blue_100"}


def last_lap(hand="crash", other="blue_50"):
    """Seat 1 has passed. Seat 0 has the last word, and wins only by crashing the 1000."""
    table = position([hand, other], ROWS, draw_pile="")
    table.match.state.phase, table.match.state.lap = "last_lap", [0]
    return table


def moment(table, played):
    return Moment(7, table.match.view(0), [], table.match.legal(0), True, played)


def analysed(*moments, budget=2000):
    work = briefly(GAME.coach.analyse, GAME.options(), 0, moments, budget=budget)
    progress = []
    while isinstance(work, Study):
        progress.append(work.progress)
        work = work.step()
    assert progress == sorted(progress)
    assert len(progress) <= 24
    return work


def test_throwing_away_a_sure_win_loses_everything():
    table = last_lap()
    played = table.aim(0, "crash", on="blue_100")
    (mistake,) = analysed(moment(table, played)).decisions
    assert (mistake.version, mistake.played) == (7, played)
    assert mistake.best == table.aim(0, "crash", on="blue_1000")
    assert (mistake.loss, mistake.chances) == (1, Chances(played=0, best=1))
    assert mistake.reason == Remark("gains_more", {"points": 1000, "played": 100})


def test_the_best_move_is_no_mistake_and_a_forced_move_is_not_judged():
    table, forced = last_lap(), last_lap("red_50")
    best = moment(table, table.aim(0, "crash", on="blue_1000"))
    analysis = analysed(best, replace(moment(forced, forced.aim(0, "pass")), version=8))
    assert (analysis.decisions, analysis.judged) == ([], 1)


def test_a_move_that_the_player_did_not_choose_is_not_judged():
    table = last_lap()
    assert analysed(replace(moment(table, table.aim(0, "pass")), decided=False)).judged == 0


def test_luck_alone_is_almost_never_called_a_mistake():
    """Among 30 decisions between equal moves, some rival always looks better at first."""
    random = Random(0)

    def coin_tosses(_knowledge, moves, deals, _seed):
        return [[random.getrandbits(1) for _ in deals] for _ in moves]

    table = position(["red_50 red_100 red_200 blue_50 blue_100", "blue_50"])
    played = moment(table, table.aim(0, "lay", card="red_50"))
    moments = [replace(played, version=version) for version in range(30)]
    with patch.object(study, "estimate", coin_tosses):
        blamed = [len(analysed(*moments, budget=100_000).decisions) for _ in range(20)]
    assert sum(blamed) <= 2


def knowing(table):
    knowledge = Knowledge(GAME.options(), 0)
    knowledge.observe(table.match.view(0), [])
    return knowledge


@pytest.mark.parametrize(
    ("variant", "kind", "aim", "reason"),
    [
        ("standard", "lay", {"card": "red_200"}, Remark("own_up", {"points": 200, "seat": 0})),
        ("minimum", "lay", {"card": "blue_50"}, Remark("other_up", {"points": 50, "seat": 1})),
        ("minimum", "crash", {"on": "red_500"}, Remark("own_down", {"points": 500, "seat": 0})),
        ("standard", "crash", {"on": "blue_100"}, Remark("other_down", {"points": 100, "seat": 1})),
        ("standard", "crash", {"on": "red_500"}, None),
        ("standard", "change_chairs", {}, Remark("chairs", {"now": 500, "then": 1100})),
        ("minimum", "change_chairs", {}, None),
    ],
)
def test_a_reason_says_what_the_move_really_scores(variant, kind, aim, reason):
    table = position(["red_200 blue_50 crash change_chairs", "blue_50"], ROWS, variant=variant)
    assert merit(knowing(table), table.aim(0, kind, **aim)) == reason


def test_a_reason_names_a_card_that_was_spent_too_soon_or_thrown_away():
    table = position(["red_50 blue_500 blue_50 crash triple", "blue_50"], ROWS)
    small = table.aim(0, "discard", card="blue_50")

    def why(kind, **aim):
        return why_better(knowing(table), small, table.aim(0, kind, **aim))

    assert why("triple", on="red_500") == Remark("keep", {"card": "triple", "count": 12})
    assert why("triple", on="blue_100") == Remark("backfires", {"points": 200})
    assert why("discard", card="blue_500") == Remark("thrown_away", {"card": "blue_500"})
