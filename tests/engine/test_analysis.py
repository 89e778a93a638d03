"""What every game's coach is given of a stored match, and what all of them must answer."""

from contextlib import closing
from dataclasses import replace
from string import Formatter

import msgspec
import pytest

from app.storage.database import Database
from app.storage.migrate import migrate
from app.web.languages import catalogue
from engine import games
from engine.analysis import Progress, begin, moments, recall_of, resume
from engine.record import Race, Runner, rules_of
from tests.support.coach import SHORT_MATCH, analyse, briefly
from tests.support.past import played, record_of, store
from tests.support.sqlite import sqlite_url


@pytest.fixture(scope="module", params=[game.name for game in games.EDITIONS if game.coach])
def record(request, tmp_path_factory):
    options = SHORT_MATCH if request.param == "arne" else {"target": 20}
    with closing(Database(sqlite_url(tmp_path_factory.mktemp("coach") / "db"))) as database:
        migrate(database)
        store(database, rows := played(request.param, ("Ana", "Ben"), seed=21, options=options))
        return record_of(database, rows)


def assert_worded(game, remark):
    texts = catalogue(game, "en")
    text = texts.get(f"coach.{remark.key}") or texts[f"coach.{remark.key}.other"]
    needed = {"seat" if name == "name" else name for _, name, _, _ in Formatter().parse(text)}
    assert needed - {None} <= remark.values.keys()


def test_mistakes_are_real_decisions_the_worst_first_whether_analysed_at_once_or_in_steps(record):
    analysis, seen = briefly(analyse, record, 0), list(moments(record, 0))
    losses = [each.loss for each in analysis.decisions]
    assert 1 >= losses[0] >= losses[-1] > 0
    assert losses == sorted(losses, reverse=True)
    for each in analysis.decisions:
        then = seen[each.version]
        assert (then.decided, then.played, then.legal) == (True, each.played, each.legal)
        assert each.best in (*each.legal, None)
        assert each.best != each.played
        assert all(0 <= version < each.version for version in each.lead_up)
    for remark in (*analysis.notes, *(each.reason for each in analysis.decisions)):
        assert_worded(record.game, remark)
    assert recall_of(record, 0) == analysis.recall

    work = briefly(begin, msgspec.json.encode(record), 0)
    while isinstance(work, Progress):
        work = resume(work)
    assert work.encode() == msgspec.json.encode(analysis)


def test_any_legal_move_can_be_explained_in_the_catalogues_words(record):
    game = rules_of(record)
    explainer = game.coach.explainer(msgspec.convert(record.options, game.options), 0)
    keys = set()
    for moment in moments(record, 0):
        explainer.observe(moment.view, moment.events)
        for remark in filter(None, map(explainer.explain, moment.legal)):
            assert_worded(record.game, remark)
            keys.add(remark.key)
    assert len(keys) >= 5


def decided(record):
    return {moment.version for moment in moments(record, 0) if moment.decided}


def test_a_person_is_not_blamed_for_a_stand_in_or_for_a_move_that_came_too_late(record):
    own = {version for version, step in enumerate(record.actions) if step.seat == 0}
    let_close = decided(record) - own
    assert own <= decided(record)
    assert {record.actions[version].seat for version in let_close} == {None}

    steps = [replace(s, source="stand_in") if s.seat == 0 else s for s in record.actions]
    assert all(version < min(own) for version in decided(replace(record, actions=steps)))

    late = Race(min(let_close) + 1, Runner(None, 0, 0, 0), Runner(0, 5, 5, 0), 5, {})
    assert decided(record) - decided(replace(record, races=[late])) == {min(let_close)}


def test_a_record_with_a_flaw_is_coached_up_to_it(record):
    steps = [*record.actions[:9], replace(record.actions[9], seat=1, action={"kind": "cheat"})]
    assert [moment.version for moment in moments(replace(record, actions=steps), 0)][-1] == 9
