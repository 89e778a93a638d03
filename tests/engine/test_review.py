"""A review tells what the match's own scores and events bear out."""

from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from unittest.mock import patch

import pytest

from app.storage.database import Database
from app.storage.migrate import migrate
from engine.game import Match
from engine.rainbow.events import Challenged, Revealed
from engine.record import playback
from engine.review import review
from tests.support.past import played, record_of, store
from tests.support.sqlite import sqlite_url

# These tests need running scores and a long match, which not every game has.
each_game = pytest.mark.parametrize("game", ["arne", "rainbow"])


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("reviews") / "tablee.db"
    with closing(Database(sqlite_url(path))) as database:
        migrate(database)
        made = {}

        def recorded(game, seed=0, **how):
            if (game, seed) not in made:
                store(database, rows := played(game, seed=seed, **how))
                made[game, seed] = record_of(database, rows)
            return made[game, seed]

        yield recorded


@each_game
def test_the_scores_run_from_the_deal_through_each_round_to_the_result(recorded, game):
    record = recorded(game)
    story = review(record)
    assert (story.scores[0].version, story.scores[0].totals) == (0, [0, 0, 0])
    assert (story.scores[-1].version, story.scores[-1].totals) == (record.length, record.scores)
    assert len(story.scores) > 3 * len(story.round_ends) == 3 * len(record.rounds)
    for n, end in enumerate(story.round_ends, 1):
        then = [each for each in story.scores if each.version <= end][-1]
        assert then.totals == [sum(seat) for seat in zip(*record.rounds[:n], strict=True)]


@each_game
def test_the_biggest_swing_and_the_closest_race_are_told_in_order(recorded, game):
    record = recorded(game)
    (race,) = record.races
    first, *_, last = review(replace(record, races=[])).turning_points
    race, closer = (
        replace(race, version=p.version, margin_ms=ms) for p, ms in ((first, 9), (last, 5))
    )
    timer = replace(race, winner=replace(race.winner, seat=None), margin_ms=1)
    for_nothing = replace(race, version=1, margin_ms=0)
    story = review(replace(record, races=[race, closer, timer, for_nothing]))
    steps = [
        [now - then for then, now in zip(before.totals, after.totals, strict=True)]
        for before, after in pairwise(story.scores)
    ]
    points = story.turning_points
    assert max(point.swing for point in points) == max(max(each) - min(each) for each in steps)
    assert [point.race for point in points if point.race] == [closer]
    assert [point.version for point in points] == sorted({point.version for point in points})
    assert 3 <= len(points) <= 6


@pytest.mark.parametrize(("seed", "variant", "best"), [(1, "standard", max), (2, "minimum", min)])
def test_the_lead_is_where_the_winner_went_ahead_for_good(recorded, seed, variant, best):
    record = recorded("arne", seed, options={"variant": variant})
    story, (winner,) = review(record), record.winners
    (lead,) = (point.version for point in story.turning_points if point.kind == "lead")
    ahead = {
        each.version: [n for n, total in enumerate(each.totals) if total == best(each.totals)]
        for each in story.scores
    }
    assert all(seats == [winner] for version, seats in ahead.items() if version >= lead)
    assert ahead[max(version for version in ahead if version < lead)] != [winner]


def test_a_caught_bluff_is_told_with_what_it_cost(recorded):
    points = review(recorded("rainbow")).turning_points
    (caught,) = (point for point in points if point.name == "caught_bluff")
    challenged, revealed = caught.events
    assert (type(challenged), type(revealed), revealed.right) == (Challenged, Revealed, False)
    assert caught.changes[challenged.seat] == -caught.changes[challenged.claimant] > 0
    assert caught.version + 1 not in [point.version for point in points]


def test_a_game_that_gives_no_running_scores_is_reviewed_by_its_rounds(recorded):
    record = recorded("rainbow")
    match, _ = next(playback(record))
    with patch.object(type(match), "round_so_far", Match.round_so_far):
        story = review(record)
    assert [each.version for each in story.scores] == [0, *story.round_ends]
    assert story.scores[-1].totals == record.scores


@each_game
def test_a_match_that_was_ended_at_the_deal_or_is_damaged_still_has_a_review(recorded, game):
    story = review(recorded(game, 9, stop=0))
    assert ([each.version for each in story.scores], story.turning_points) == ([0], [])
    record = recorded(game)
    damaged = [*record.actions[:20], replace(record.actions[20], seat=0, action={})]
    assert review(replace(record, actions=damaged)).scores[-1].version == 20
    assert review(replace(record, rules_version=99)).scores == []
